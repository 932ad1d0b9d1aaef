package runtime

import (
	"bufio"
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

// ErrUnreachable marks an address at which nothing listens.
var ErrUnreachable = errors.New("nothing answers there")

// Client talks to one address, with no proxy and no redirects.
type Client struct {
	base, key string
	http      http.Client
	// Now times the tokens.
	Now func() time.Time
}

func newClient(base, key string) *Client {
	return &Client{base, key, http.Client{
		// Compression would hold tokens back.
		Transport:     &http.Transport{DisableKeepAlives: true, DisableCompression: true},
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	}, time.Now}
}

// open posts the body, or gets the path where there is none.
func (c *Client) open(ctx context.Context, path string, body map[string]any) (io.ReadCloser, error) {
	method, data := http.MethodGet, []byte(nil)
	if body != nil {
		method = http.MethodPost
		data, _ = json.Marshal(body) // only plain values
	}
	return c.Send(ctx, method, path, bytes.NewReader(data))
}

// Send makes any request, and gives the body of a reply that is a success.
func (c *Client) Send(ctx context.Context, method, path string, body io.Reader) (io.ReadCloser, error) {
	request, err := http.NewRequestWithContext(ctx, method, c.base+path, body)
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
	if response.StatusCode/100 != 2 {
		defer response.Body.Close()
		return nil, refusal(response)
	}
	return response.Body, nil
}

func unanswered(err error) error {
	if op, ok := errors.AsType[*net.OpError](err); ok && op.Op == "dial" {
		return fmt.Errorf("%w (%w)", ErrUnreachable, op.Err)
	}
	if wrapped, ok := errors.AsType[*url.Error](err); ok {
		err = wrapped.Err
	}
	return fmt.Errorf("it broke off before it replied (%w)", err)
}

func refusal(response *http.Response) error {
	var reply struct{ Error Complaint }
	_ = json.NewDecoder(io.LimitReader(response.Body, mostReply)).Decode(&reply)
	switch status := response.StatusCode; {
	case status == http.StatusUnauthorized:
		return errors.New("it wants an API key; set TOKCAST_API_KEY, and give the address")
	case status/100 == 3:
		return fmt.Errorf("it redirects to %.80q, which is not followed; give that address if it is the one", response.Header.Get("Location"))
	case reply.Error != "":
		return reply.Error.Err()
	}
	return fmt.Errorf("it replies with HTTP status %d", response.StatusCode)
}

// Complaint is a server's error: a string from Ollama, and an object from the others.
type Complaint string

// UnmarshalJSON implements json.Unmarshaler.
func (c *Complaint) UnmarshalJSON(data []byte) error {
	var object struct{ Message string }
	if json.Unmarshal(data, &object) != nil {
		return json.Unmarshal(data, (*string)(c))
	}
	*c = Complaint(object.Message)
	return nil
}

// Err is nil where there is no complaint.
func (c Complaint) Err() error {
	if c == "" {
		return nil
	}
	return fmt.Errorf("it says %.300q", string(c))
}

// Nonsense is the error for a reply that cannot be read.
func Nonsense(data []byte) error { return fmt.Errorf("its reply is not understood: %.60q", data) }

// Ask decodes a whole reply.
func Ask[T any](ctx context.Context, c *Client, path string, body map[string]any) (reply T, err error) {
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
		return reply, Nonsense(data)
	}
	return reply, nil
}

// Stream posts the body, and decodes each line of the reply until visit gives an error.
func Stream[T any](ctx context.Context, c *Client, path string, body map[string]any, visit func(T) error) error {
	return c.lines(ctx, path, body, func(line []byte) error {
		var value T
		if json.Unmarshal(line, &value) != nil {
			return Nonsense(line)
		}
		return visit(value)
	})
}

func (c *Client) lines(ctx context.Context, path string, body map[string]any, visit func([]byte) error) error {
	r, err := c.open(ctx, path, body)
	if err != nil {
		return err
	}
	defer r.Close()
	lines := bufio.NewScanner(r)
	lines.Buffer(nil, mostReply)
	for err == nil && lines.Scan() {
		if line := payload(lines.Bytes()); len(line) > 0 {
			err = visit(line)
		}
	}
	return cmp.Or(err, context.Cause(ctx), lines.Err())
}
