// Package runtimes times a model on a running Ollama, llama-server or other
// OpenAI-compatible server, and reads the results of llama-bench.
package runtimes

import (
	"context"
	"errors"
	"fmt"
	"net/netip"
	"net/url"
	"os"
	"slices"
	"strings"
	"sync"
	"time"

	"tokcast/catalog"
)

// Kind is the program that a run was timed on.
type Kind string

// The kinds. Compatible is any other server with OpenAI's API.
const (
	Ollama      Kind = "Ollama"
	LlamaServer Kind = "llama-server"
	LMStudio    Kind = "LM Studio"
	Compatible  Kind = "OpenAI-compatible server"
	LlamaBench  Kind = "llama-bench"
)

// Server is a runtime that answered.
type Server struct {
	Kind Kind
	// Version is empty where the server does not say.
	Version string
	// Address is a URL without a closing slash.
	Address string
	// Remote says that the address is not on loopback.
	Remote bool
	Models []Model

	client  *client
	dialect dialect
}

// Model is one that a server offers. What the server does not say is zero.
type Model struct {
	Name string `json:"name"`
	// Path is the file, on the server's computer.
	Path   string        `json:"path,omitempty"`
	Quant  string        `json:"quant,omitempty"`
	Size   catalog.Bytes `json:"size,omitempty"`
	Params int64         `json:"params,omitempty"`
	MLX    bool          `json:"mlx,omitempty"`
	// Cloud says that the server passes requests on to a service.
	Cloud  bool `json:"cloud,omitempty"`
	Loaded bool `json:"-"`
}

// dialect is what differs between the kinds of server.
type dialect interface {
	// greet fills in the server, or fails if it is of another kind.
	greet(ctx context.Context, s *Server) error
	// request is the path and JSON body that ask for a streamed answer.
	request(model, prompt string, answer int, plan Plan) (path string, body map[string]any)
	decode(line []byte) (event, error)
	// inspect adds what the server tells of a model once it is loaded.
	inspect(ctx context.Context, c *client, r *Result)
}

// Finder finds servers. The zero Finder tries only an address that it is given.
type Finder struct {
	// Usual are the addresses tried where none is typed.
	Usual []string
	// Key, if any, is sent to a typed address alone.
	Key string
}

// Default tries the usual ports of Ollama, llama-server and LM Studio on loopback.
func Default() Finder {
	return Finder{[]string{"127.0.0.1:11434", "127.0.0.1:8080", "127.0.0.1:1234"}, os.Getenv("TOKCAST_API_KEY")}
}

// ErrAddress marks text that is no address.
var ErrAddress = errors.New("is no address; write it like localhost:8080 or http://192.168.1.5:11434")

// Find gives the server at the typed address or, where that is empty, those at
// the usual ones. It gives at least one, or an error.
func (f Finder) Find(ctx context.Context, typed string) ([]*Server, error) {
	if typed = strings.TrimSpace(typed); typed != "" {
		s, err := connect(ctx, typed, f.Key)
		if err != nil {
			return nil, err
		}
		return []*Server{s}, nil
	}
	servers, errs := make([]*Server, len(f.Usual)), make([]error, len(f.Usual))
	var all sync.WaitGroup
	for i, address := range f.Usual {
		all.Go(func() { servers[i], errs[i] = connect(ctx, address, "") })
	}
	all.Wait()
	if servers = slices.DeleteFunc(servers, func(s *Server) bool { return s == nil }); len(servers) > 0 {
		return servers, nil
	}
	problem := "no runtime answers at the usual addresses (" + strings.Join(f.Usual, ", ") + "); start Ollama, llama-server or LM Studio's server, or give an address"
	for _, err := range errs {
		if !errors.Is(err, errUnreachable) {
			problem += "; " + err.Error()
		}
	}
	return nil, errors.New(problem)
}

const greetingPatience = 5 * time.Second

func connect(ctx context.Context, address, key string) (*Server, error) {
	base, err := parseAddress(address)
	if err != nil {
		return nil, err
	}
	ctx, cancel := context.WithTimeoutCause(ctx, greetingPatience, fmt.Errorf("it sent no reply in %v", greetingPatience))
	defer cancel()
	c := newClient(base.String(), key)
	// The first two speak OpenAI's API as well, but tell more in their own.
	for _, d := range []dialect{ollama{}, llamaServer{}, openAI{}} {
		s := &Server{Address: c.base, Remote: !loopback(base.Hostname()), client: c, dialect: d}
		if err = d.greet(ctx, s); err == nil {
			return s, nil
		}
		if errors.Is(err, errUnreachable) || ctx.Err() != nil {
			return nil, fmt.Errorf("%s: %w", c.base, err)
		}
	}
	return nil, fmt.Errorf("%s is no runtime that is ready: %w", c.base, err)
}

// parseAddress takes a port, a host and port, or a URL with or without OpenAI's /v1.
func parseAddress(typed string) (*url.URL, error) {
	text := typed
	if port := strings.TrimPrefix(text, ":"); port != "" && strings.Trim(port, "0123456789") == "" {
		text = "127.0.0.1:" + port
	}
	if !strings.Contains(text, "://") {
		text = "http://" + text
	}
	u, err := url.Parse(text)
	if err == nil && u.User != nil {
		return nil, fmt.Errorf("text with a user or password %w", ErrAddress)
	}
	if err != nil || u.Hostname() == "" || (u.Scheme != "http" && u.Scheme != "https") || u.RawQuery != "" {
		return nil, fmt.Errorf("%.60q %w", typed, ErrAddress)
	}
	path := strings.TrimSuffix(strings.TrimRight(u.Path, "/"), "/chat/completions")
	return &url.URL{Scheme: u.Scheme, Host: strings.ToLower(u.Host), Path: strings.TrimSuffix(path, "/v1")}, nil
}

// loopback includes 0.0.0.0, which servers print as their address.
func loopback(host string) bool {
	ip, err := netip.ParseAddr(host)
	return host == "localhost" || (err == nil && (ip.IsLoopback() || ip.IsUnspecified()))
}

// Title names the server: "Ollama 0.24.0".
func (s *Server) Title() string { return strings.TrimSpace(string(s.Kind) + " " + s.Version) }
