package ollama

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"os"
	"strings"

	"tokcast/catalog"
	"tokcast/internal/runtime"
)

// fetch brings the file to the server, and gives what names it in /api/create.
func fetch(ctx context.Context, s *runtime.Session) (map[string]any, error) {
	d := s.File()
	if name := heldAs(s.Server, d); name != "" {
		return map[string]any{"from": name}, nil
	}
	if d.OnDisk() {
		digest, err := upload(ctx, s, d.Path)
		return map[string]any{"files": map[string]string{"model.gguf": digest}}, err
	}
	name, request := pullName(d), map[string]any{}
	// A mirror of Hugging Face serves Ollama too.
	if mirror, err := url.Parse(s.Computer.PathIn("HF_ENDPOINT")); err == nil && mirror.Host != "" && d.Tag == "" {
		name, request["insecure"] = mirror.Host+strings.TrimPrefix(name, "hf.co"), mirror.Scheme == "http"
	}
	request["model"] = name
	layers := map[string]progress{}
	return map[string]any{"from": name}, follow(ctx, s, "/api/pull", request, func(p progress) {
		if p.Total == 0 && len(layers) > 0 {
			s.Report(runtime.Stage{Name: runtime.Loading}) // it verifies the file, for as long as a load takes
		}
		if p.Total == 0 {
			return
		}
		layers[p.Digest] = p
		stage := runtime.Stage{Name: runtime.Downloading}
		for _, layer := range layers {
			stage.Done, stage.Total = stage.Done+layer.Completed, stage.Total+layer.Total
		}
		s.Report(stage)
	})
}

// progress is a line of a pull or a creation.
type progress struct {
	Error            runtime.Complaint
	Status, Digest   string
	Total, Completed catalog.Bytes
}

func follow(ctx context.Context, s *runtime.Session, path string, body map[string]any, visit func(progress)) error {
	last := ""
	err := runtime.Stream(ctx, s.Server.Client, path, body, func(p progress) error {
		last = p.Status
		visit(p)
		return p.Error.Err()
	})
	if err == nil && last != "success" {
		return errors.New("it broke off before it had finished")
	}
	return err
}

// upload copies a file to the server, unless that has it. It is read twice, since its digest comes first.
func upload(ctx context.Context, s *runtime.Session, path string) (digest string, err error) {
	file, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer file.Close()
	hash, counted := sha256.New(), &copying{ctx: ctx, file: file, session: s}
	if _, err := io.Copy(hash, counted); err != nil {
		return "", err
	}
	digest = fmt.Sprintf("sha256:%x", hash.Sum(nil))
	reply, err := s.Server.Client.Send(ctx, http.MethodHead, "/api/blobs/"+digest, nil)
	if err != nil {
		_, _ = file.Seek(0, io.SeekStart) // the server checks the digest
		reply, err = s.Server.Client.Send(ctx, http.MethodPost, "/api/blobs/"+digest, counted)
	}
	if err != nil {
		return "", err
	}
	return digest, reply.Close()
}

// copying reports the progress of both readings, a megabyte at a time.
type copying struct {
	ctx     context.Context
	file    io.Reader
	session *runtime.Session
	read    catalog.Bytes
}

func (c *copying) Read(into []byte) (int, error) {
	if err := c.ctx.Err(); err != nil {
		return 0, err
	}
	n, err := c.file.Read(into)
	c.read += catalog.Bytes(n)
	c.session.Report(runtime.Stage{Name: runtime.Copying, Done: c.read / 2 / catalog.MiB * catalog.MiB, Total: c.session.Summary.File})
	return n, err
}
