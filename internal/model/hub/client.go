package hub

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"strings"
	"testing"
	"time"
)

// Client asks one Hub. The zero Client has no endpoint, and asks nobody.
type Client struct {
	Endpoint string
	// Timeout limits each request with its answer. It is 30 s where it is 0.
	Timeout time.Duration
	// token is a function so that it cannot be printed or encoded with the client.
	token func() token
}

const (
	defaultEndpoint = "https://huggingface.co"
	defaultTimeout  = 30 * time.Second
	mostRedirects   = 10
	// A rate limit that ends within longestWait is waited out, mostWaits times.
	longestWait, mostWaits = 5 * time.Second, 2
)

// FromEnv is the client that HF_ENDPOINT and the user's token ask for.
func FromEnv(getenv func(string) string) *Client {
	return &Client{
		Endpoint: cmp.Or(strings.TrimSpace(getenv("HF_ENDPOINT")), defaultEndpoint),
		token:    func() token { return findToken(getenv) },
	}
}

func (c *Client) secret() token {
	if c.token == nil {
		return token{}
	}
	return c.token()
}

func (c *Client) endpoint() (*url.URL, error) {
	text := c.Endpoint
	if !strings.Contains(text, "://") {
		text = "https://" + text
	}
	u, err := url.Parse(strings.TrimRight(text, "/"))
	if err != nil || u.Host == "" || (u.Scheme != "http" && u.Scheme != "https") || u.RawQuery != "" || u.Fragment != "" {
		return nil, errors.New("HF_ENDPOINT is no web address; write it like " + defaultEndpoint)
	}
	return u, nil
}

// address puts an escaped path after the endpoint.
func (c *Client) address(path string) (*url.URL, error) {
	endpoint, err := c.endpoint()
	if err != nil {
		return nil, err
	}
	return url.Parse(endpoint.String() + path)
}

// isEndpoint is stricter than net/http, which hands credentials on to
// subdomains and other ports. The Hub keeps its files on subdomains.
func (c *Client) isEndpoint(u *url.URL) bool {
	endpoint, err := c.endpoint()
	return err == nil && u.Scheme == endpoint.Scheme && strings.EqualFold(u.Host, endpoint.Host)
}

func isLoopback(u *url.URL) bool { return net.ParseIP(u.Hostname()).IsLoopback() }

// transport adds the token to each request that is for the endpoint, so that
// neither a redirect nor a link can carry it elsewhere.
type transport struct{ *Client }

func (t transport) RoundTrip(r *http.Request) (*http.Response, error) {
	if testing.Testing() && !isLoopback(r.URL) {
		return nil, errors.New("tests reach loopback only")
	}
	if token := t.secret().value; token != "" && t.isEndpoint(r.URL) {
		r = r.Clone(r.Context())
		r.Header.Set("Authorization", "Bearer "+token)
	}
	return http.DefaultTransport.RoundTrip(r)
}

func checkRedirect(r *http.Request, via []*http.Request) error {
	r.Header.Del("Referer")
	switch {
	case len(via) > mostRedirects:
		return fmt.Errorf("it redirects more than %d times", mostRedirects)
	case via[0].URL.Scheme == "https" && r.URL.Scheme != "https":
		return errors.New("it redirects to an address without encryption")
	}
	return nil
}

func (c *Client) timeout() time.Duration { return cmp.Or(c.Timeout, defaultTimeout) }

// get gives a successful answer, whose body the caller closes. A byteRange may be empty.
func (c *Client) get(ctx context.Context, u *url.URL, byteRange string) (*http.Response, error) {
	if !c.secret().wellFormed() {
		return nil, errors.New("HF_TOKEN holds characters that no token has; copy it again")
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, u.String(), nil)
	if err != nil {
		return nil, err
	}
	request.Header.Set("User-Agent", "tokcast")
	if byteRange != "" {
		request.Header.Set("Range", byteRange)
	}
	client := http.Client{Transport: transport{c}, CheckRedirect: checkRedirect, Timeout: c.timeout()}
	for waits := 0; ; waits++ {
		response, err := client.Do(request)
		if err != nil {
			return nil, c.unreachable(ctx, u, err)
		}
		if response.StatusCode == http.StatusOK || response.StatusCode == http.StatusPartialContent {
			return response, nil
		}
		response.Body.Close()
		if response.StatusCode == http.StatusUnauthorized && c.secret().saved {
			// A saved token expires unnoticed, and must not shut the user out of what is public.
			stranger := Client{Endpoint: c.Endpoint, Timeout: c.Timeout}
			if public, err := stranger.get(ctx, u, byteRange); err == nil {
				return public, nil
			}
		}
		wait, told := retryAfter(response.Header)
		if response.StatusCode != http.StatusTooManyRequests || !told || wait > longestWait || waits == mostWaits {
			return nil, c.refusal(response)
		}
		select {
		case <-time.After(wait):
		case <-ctx.Done():
			return nil, ctx.Err()
		}
	}
}

// getAll reads a whole answer of limited size.
func (c *Client) getAll(ctx context.Context, u *url.URL, mostMB int64) ([]byte, http.Header, error) {
	response, err := c.get(ctx, u, "")
	if err != nil {
		return nil, nil, err
	}
	defer response.Body.Close()
	body, err := io.ReadAll(io.LimitReader(response.Body, mostMB*megabyte+1))
	if err != nil {
		return nil, nil, c.unreachable(ctx, u, err)
	}
	if int64(len(body)) > mostMB*megabyte {
		return nil, nil, fmt.Errorf("the answer from %s is over the limit of %d MB", u.Host, mostMB)
	}
	return body, response.Header, nil
}

const megabyte = 1_000_000
