package runtimes

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"time"
)

// mostReply limits a reply, or one line of a stream.
const mostReply = 16 << 20

var errUnreachable = errors.New("nothing answers there")

// client talks to one address, with no proxy and no redirects.
type client struct {
	base, key string
	http      http.Client
	now       func() time.Time
}

func newClient(base, key string) *client {
	return &client{base, key, http.Client{
		// Compression would hold tokens back.
		Transport:     &http.Transport{DisableKeepAlives: true, DisableCompression: true},
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	}, time.Now}
}

// open posts the body, or gets the path where there is none.
func (c *client) open(ctx context.Context, path string, body map[string]any) (io.ReadCloser, error) {
	method, data := http.MethodGet, []byte(nil)
	if body != nil {
		method = http.MethodPost
		data, _ = json.Marshal(body) // only plain values
	}
	request, err := http.NewRequestWithContext(ctx, method, c.base+path, bytes.NewReader(data))
	if err != nil {
		return nil, err
	}
	request.Header.Set("Content-Type", "application/json")
	if c.key != "" {
		request.Header.Set("Authorization", "Bearer "+c.key)
	}
	response, err := c.http.Do(request)
	if err != nil {
		return nil, cmp.Or(context.Cause(ctx), unanswered(err))
	}
	if response.StatusCode != http.StatusOK {
		defer response.Body.Close()
		return nil, refusal(response)
	}
	return response.Body, nil
}

func unanswered(err error) error {
	if op, ok := errors.AsType[*net.OpError](err); ok && op.Op == "dial" {
		return fmt.Errorf("%w (%w)", errUnreachable, op.Err)
	}
	if wrapped, ok := errors.AsType[*url.Error](err); ok {
		err = wrapped.Err
	}
	return fmt.Errorf("it broke off before it replied (%w)", err)
}

func refusal(response *http.Response) error {
	var reply struct{ Error complaint }
	_ = json.NewDecoder(io.LimitReader(response.Body, mostReply)).Decode(&reply)
	switch status := response.StatusCode; {
	case status == http.StatusUnauthorized:
		return errors.New("it wants an API key; set TOKCAST_API_KEY, and give the address")
	case status/100 == 3:
		return fmt.Errorf("it redirects to %.80q, which is not followed; give that address if it is the one", response.Header.Get("Location"))
	case reply.Error != "":
		return reply.Error.err()
	}
	return fmt.Errorf("it replies with HTTP status %d", response.StatusCode)
}

// complaint is a server's error: a string from Ollama, and an object from the others.
type complaint string

func (c *complaint) UnmarshalJSON(data []byte) error {
	var object struct{ Message string }
	if json.Unmarshal(data, &object) != nil {
		return json.Unmarshal(data, (*string)(c))
	}
	*c = complaint(object.Message)
	return nil
}

func (c complaint) err() error {
	if c == "" {
		return nil
	}
	return fmt.Errorf("it says %.300q", string(c))
}

func nonsense(data []byte) error { return fmt.Errorf("its reply is not understood: %.60q", data) }

// ask decodes a whole reply.
func ask[T any](ctx context.Context, c *client, path string, body map[string]any) (reply T, err error) {
	r, err := c.open(ctx, path, body)
	if err != nil {
		return reply, err
	}
	defer r.Close()
	data, err := io.ReadAll(io.LimitReader(r, mostReply))
	if err != nil {
		return reply, cmp.Or(context.Cause(ctx), fmt.Errorf("it broke off its reply (%w)", err))
	}
	if json.Unmarshal(data, &reply) != nil {
		return reply, nonsense(data)
	}
	return reply, nil
}
