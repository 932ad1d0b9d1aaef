package hub

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"regexp"
	"strconv"
	"time"

	"tokcast/internal/base/text"
)

// ErrNotFound marks a repository, revision, file or quantization that is not
// there, as opposed to a failure of the network or the Hub.
var ErrNotFound = errors.New("not found")

// ErrGated marks a repository whose terms the user has not accepted.
var ErrGated = errors.New("the repository is gated")

// Unusable says why a file holds no model that can be forecast.
type Unusable string

func (e Unusable) Error() string { return string(e) }

type notFound string

func (e notFound) Error() string        { return string(e) }
func (e notFound) Is(target error) bool { return target == ErrNotFound }

// failed quotes the repository, whose case a sentence must not change.
func (r Ref) failed(err error) error { return fmt.Errorf("%q: %w", r.Repo, err) }

// refusal explains a status. X-Error-Code is read as huggingface_hub's
// hf_raise_for_status reads it. The server's own words are never repeated.
func (c *Client) refusal(r *http.Response) error {
	host, status, code := r.Request.URL.Host, r.StatusCode, r.Header.Get("X-Error-Code")
	token := c.secret()
	hasToken := token.value != ""
	switch {
	case status == http.StatusTooManyRequests:
		return rateLimited(r.Header, host, hasToken)
	case code == "GatedRepo" && hasToken:
		return fmt.Errorf("%w, and %s has no access: accept the terms on its page, and let the token read gated repositories", ErrGated, token.title())
	case code == "GatedRepo":
		return fmt.Errorf("%w: accept the terms on its page, and set HF_TOKEN to your access token or run hf auth login", ErrGated)
	case code == "RevisionNotFound":
		return notFound("the repository has no such branch, tag or commit")
	case code == "EntryNotFound":
		return notFound("the repository has no such file")
	case status == http.StatusUnauthorized && hasToken && code != "RepoNotFound" && c.isEndpoint(r.Request.URL):
		return fmt.Errorf("%s does not accept %s; renew it, or remove it", host, token.title())
	case status == http.StatusUnauthorized, status == http.StatusNotFound:
		// To strangers the Hub answers 401 for missing and private repositories alike.
		return notFound(host + " has no such repository, or it is private; check the name, and HF_TOKEN for a private one")
	case status == http.StatusRequestedRangeNotSatisfiable:
		return errors.New("the file is shorter than its listing says; try again")
	case status >= http.StatusInternalServerError:
		return fmt.Errorf("%s is failing (%d %s); try again later", host, status, http.StatusText(status))
	}
	return fmt.Errorf("%s refuses the request (%d %s)", host, status, http.StatusText(status))
}

func rateLimited(header http.Header, host string, hasToken bool) error {
	when, tip := "a few minutes", ", or set HF_TOKEN for a higher limit"
	if wait, told := retryAfter(header); told {
		when = fmt.Sprintf("%.0f s", max(wait.Seconds(), 1))
	}
	if hasToken {
		tip = ""
	}
	return fmt.Errorf("%s has had too many requests; try again in %s%s", host, when, tip)
}

// The Hub writes `RateLimit: "api";r=0;t=55`, where t is the seconds left
// (huggingface.co/docs/hub/rate-limits).
var resetIn = regexp.MustCompile(`;\s*t=(\d+)`)

func retryAfter(header http.Header) (wait time.Duration, told bool) {
	text := header.Get("Retry-After")
	if match := resetIn.FindStringSubmatch(header.Get("RateLimit")); match != nil {
		text = match[1]
	}
	seconds, err := strconv.ParseUint(text, 10, 20)
	return time.Duration(seconds) * time.Second, err == nil
}

// unreachable explains a failure of the network. It leaves out the address,
// which after a redirect holds a signature.
func (c *Client) unreachable(ctx context.Context, u *url.URL, err error) error {
	if ctx.Err() != nil {
		return ctx.Err()
	}
	if timeout, ok := errors.AsType[net.Error](err); ok && timeout.Timeout() {
		return fmt.Errorf("%s did not answer within %v; check the network, and try again", u.Host, c.timeout())
	}
	if errors.Is(err, io.ErrUnexpectedEOF) || errors.Is(err, io.EOF) {
		return fmt.Errorf("%s broke off its answer; try again", u.Host)
	}
	if failed, ok := errors.AsType[*url.Error](err); ok {
		err = failed.Err
	}
	advice := ""
	if _, ok := errors.AsType[*net.OpError](err); ok {
		advice = "; check the network, or open a downloaded file, which needs none"
	}
	return fmt.Errorf("%s cannot be reached: %.200s%s", u.Host, text.Printable(err.Error()), advice)
}
