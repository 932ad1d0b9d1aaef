// Package replay serves a runtime's recorded replies on loopback, for tests.
package replay

import (
	"embed"
	"io"
	"net/http"
	"net/http/httptest"
	"sync"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"
)

// Server gives each path's replies in their order, and then the last again.
type Server struct {
	URL string

	lock     sync.Mutex
	replies  map[string][][]byte
	requests map[string][]string
}

// Serve starts a server for a text archive whose files are named by their paths.
func Serve(t testing.TB, archive string) *Server {
	s := &Server{replies: map[string][][]byte{}, requests: map[string][]string{}}
	for _, file := range txtar.Parse([]byte(archive)).Files {
		s.replies[file.Name] = append(s.replies[file.Name], file.Data)
	}
	server := httptest.NewServer(s)
	t.Cleanup(server.Close)
	s.URL = server.URL
	return s
}

func (s *Server) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	body, _ := io.ReadAll(r.Body)
	s.lock.Lock()
	defer s.lock.Unlock()
	path := r.URL.Path
	replies := s.replies[path]
	if len(replies) == 0 {
		http.NotFound(w, r)
		return
	}
	_, _ = w.Write(replies[min(len(s.requests[path]), len(replies)-1)])
	s.requests[path] = append(s.requests[path], string(body))
}

// Requests lists the bodies that were sent to a path.
func (s *Server) Requests(path string) []string {
	s.lock.Lock()
	defer s.lock.Unlock()
	return s.requests[path]
}

//go:embed recordings
var recordings embed.FS

// Recording is what a real runtime replied. `make e2e PARTS=record` writes these.
func Recording(t testing.TB, name string) string {
	data, err := recordings.ReadFile("recordings/" + name)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}
