package main

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"time"

	"tokcast/catalog"
	"tokcast/internal/dev/fakehub"
	"tokcast/internal/model/synthetic"
)

// journeyModel stands in for whichever file is asked for. Ollama's own library has no tag in
// journeyQuant, so it too goes to the Hub.
var journeyModel = model{"HuggingFaceTB/SmolLM2-360M-Instruct", "llama", "journey"}

const journeyQuant = "IQ4_XS"

// journeySite has a new home, in which one runtime is installed and holds nothing.
func (l lab) journeySite(hub, program string) (site, error) {
	s, err := l.newSite()
	home, homeErr := os.MkdirTemp(l.dir, "home")
	if err = cmp.Or(err, homeErr, os.Symlink(onPath(program), filepath.Join(home, program))); err != nil {
		return s, err
	}
	s.env = []string{"PATH=" + home, "HOME=" + home, "TOKCAST_HOME=" + home, "HF_ENDPOINT=" + hub, "OLLAMA_NO_CLOUD=1"}
	s.dir = home
	return s, nil
}

func (l lab) journeyHub(ctx context.Context) (*fakehub.Hub, int64, error) {
	quant, err := catalog.FindQuant(journeyQuant)
	listed := *catalog.ModelWithID(journeyModel.id)
	listed.Order, listed.Vocab = listed.Order[:3], 4096
	if err = cmp.Or(err, synthetic.WriteRandom(ctx, l.path(journeyModel), &listed, synthetic.Options{Architecture: journeyModel.architecture, Quant: quant})); err != nil {
		return nil, 0, err
	}
	hub := &fakehub.Hub{Repos: catalogRepos(), BytesPerSecond: 2e6}
	for _, files := range hub.Repos {
		for i := range files {
			files[i].Local = l.path(journeyModel)
		}
	}
	info, err := os.Stat(l.path(journeyModel))
	if err != nil {
		return nil, 0, err
	}
	return hub, info.Size(), nil
}

// checkJourney goes from an empty runtime to an answer, and cancels the download once on the way.
func (l lab) checkJourney(ctx context.Context) (all error) {
	hub, size, err := l.journeyHub(ctx)
	if err != nil {
		return err
	}
	server := httptest.NewServer(hub)
	defer server.Close()
	for _, program := range []string{"ollama", "llama-server"} {
		s, err := l.journeySite(server.URL, program)
		if err == nil {
			err = s.journey(ctx, hub, size)
		}
		if err != nil {
			all = errors.Join(all, fmt.Errorf("%s: %w", program, err))
		}
	}
	return all
}

func (s site) journey(ctx context.Context, hub *fakehub.Hub, size int64) error {
	call := []string{"tokcast-cli", "run", journeyModel.id, "--quant", journeyQuant, "--gpu", "none", "--yes", "--json", "--keep"}
	start := hub.Sent()
	halfWay, cancel := context.WithCancel(ctx)
	defer cancel()
	go func() {
		_ = await(halfWay, func() bool { return hub.Sent()-start > size/2 })
		cancel()
	}()
	if _, err := s.run(halfWay, call...); err == nil || !strings.Contains(err.Error(), "it was cancelled") {
		return errors.Join(errors.New("it was not cancelled"), err)
	}
	first := hub.Sent() - start
	data, err := s.run(ctx, call...)
	var got struct {
		Runtime, Answer string
		URL             string `json:"api_url"`
		Differences     []string
		Measured        struct {
			Decode float64 `json:"decode_tps"`
		}
	}
	if err == nil {
		err = json.Unmarshal(data, &got)
	}
	if err = errors.Join(err, s.stopAll(ctx, got.URL)); err != nil {
		return err
	}
	second := hub.Sent() - start - first
	fmt.Printf("%s: cancelled at %d%%, fetched %d%% more, and wrote %d characters at %.0f tok/s\n", got.Runtime, 100*first/size, 100*second/size, len([]rune(got.Answer)), got.Measured.Decode)
	if second > size*3/4 || len(got.Answer) < 100 || got.Measured.Decode == 0 || len(got.Differences) > 0 {
		return fmt.Errorf("it did not resume, answer or load as planned: %q", got.Differences)
	}
	return nil
}

// stopAll stops the server that was kept, which must then be gone.
func (s site) stopAll(ctx context.Context, url string) error {
	listed, err := s.run(ctx, "tokcast-cli", "run", "--list", "--json")
	_, stopErr := s.run(ctx, "tokcast-cli", "run", "--stop", "all")
	if err = cmp.Or(err, stopErr); err != nil || url == "" {
		return err
	}
	if !bytes.Contains(listed, []byte(url)) || listens(url) {
		return errors.New("its server was not listed, or lives on")
	}
	return nil
}

func listens(url string) bool {
	conn, err := net.Dial("tcp", strings.TrimSuffix(strings.TrimPrefix(url, "http://"), "/v1"))
	return err == nil && conn.Close() == nil
}

func await(ctx context.Context, done func() bool) error {
	ctx, cancel := context.WithTimeout(ctx, 6*time.Minute) // random weights never end an answer by themselves
	defer cancel()
	for !done() && ctx.Err() == nil {
		time.Sleep(50 * time.Millisecond)
	}
	return ctx.Err()
}
