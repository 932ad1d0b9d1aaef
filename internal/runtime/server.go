package runtime

import (
	"context"
	"errors"
	"fmt"
	"net/netip"
	"net/url"
	"slices"
	"strings"
	"sync"
	"time"

	"tokcast/catalog"
)

// Server is a runtime that answered.
type Server struct {
	Program Program
	// Version is empty where the server does not say.
	Version string
	// Address is a URL without a closing slash.
	Address string
	// Remote says that the address is not on loopback.
	Remote bool
	Models []Model

	Client *Client
	api    API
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

// Finder finds servers. Without Usual, it tries only an address that it is given.
type Finder struct {
	// Runtimes are those that it tells apart. Any other server is taken for one with OpenAI's API.
	Runtimes []Runtime
	// Usual are the addresses tried where none is typed.
	Usual []string
	// Key, if any, is sent to a typed address alone.
	Key string
}

// ErrAddress marks text that is no address.
var ErrAddress = errors.New("is no address; write it like localhost:8080 or http://192.168.1.5:11434")

// Find gives the server at the typed address or, where that is empty, those at
// the usual ones. It gives at least one, or an error.
func (f Finder) Find(ctx context.Context, typed string) ([]*Server, error) {
	typed = strings.TrimSpace(typed)
	if typed != "" {
		s, err := f.connect(ctx, typed, f.Key)
		if err != nil {
			return nil, err
		}
		return []*Server{s}, nil
	}
	servers, errs := make([]*Server, len(f.Usual)), make([]error, len(f.Usual))
	var all sync.WaitGroup
	for i, address := range f.Usual {
		all.Go(func() { servers[i], errs[i] = f.connect(ctx, address, "") })
	}
	all.Wait()
	servers = slices.DeleteFunc(servers, func(s *Server) bool { return s == nil })
	if len(servers) > 0 {
		return servers, nil
	}
	problem := "no runtime answers at the usual addresses (" + strings.Join(f.Usual, ", ") + "); start one, or give an address"
	for _, err := range errs {
		if !errors.Is(err, ErrUnreachable) {
			problem += "; " + err.Error()
		}
	}
	return nil, errors.New(problem)
}

const greetingPatience = 5 * time.Second

func (f Finder) connect(ctx context.Context, address, key string) (*Server, error) {
	base, err := parseAddress(address)
	if err != nil {
		return nil, err
	}
	ctx, cancel := context.WithTimeoutCause(ctx, greetingPatience, fmt.Errorf("it sent no reply in %v", greetingPatience))
	defer cancel()
	c := newClient(base.String(), key)
	// Most runtimes speak OpenAI's API as well, but tell more in their own.
	var servers []*Server
	for _, r := range f.Runtimes {
		servers = append(servers, &Server{Program: Program{Runtime: r.ID()}, api: r})
	}
	for _, s := range append(servers, &Server{api: OpenAI{}}) {
		s.Address, s.Remote, s.Client = c.base, !loopback(base.Hostname()), c
		err = s.api.Greet(ctx, s)
		if err == nil {
			return s, nil
		}
		if errors.Is(err, ErrUnreachable) || ctx.Err() != nil {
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
func (s *Server) Title() string { return strings.TrimSpace(s.Program.String() + " " + s.Version) }
