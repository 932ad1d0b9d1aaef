package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"tokcast/internal/feature/capacity"
	"tokcast/internal/feature/measure"
)

// More users than slots, who never pause, so that requests queue as well as share steps.
const crowdUsers, crowdSlots, crowdRounds, crowdAnswer = 6, 4, 6, 24

// reply is one answer of Ollama's, and when it was asked for and ended.
type reply struct {
	Prompt     int `json:"prompt_eval_count"`
	Answer     int `json:"eval_count"`
	sent, done time.Time
}

// checkCapacity calibrates on a lone user, and sets a crowd's figures beside the simulation's.
func (l lab) checkCapacity(ctx context.Context) error {
	s, err := l.newSite()
	if err != nil {
		return err
	}
	s.env = append(s.env, "OLLAMA_NUM_PARALLEL="+strconv.Itoa(crowdSlots))
	m := ollamaPair[0]
	return s.withOllama(ctx, []model{m}, func() error {
		// Threads that wait for each other stall where other programs share the cores.
		if err := os.WriteFile(filepath.Join(s.dir, "Modelfile"), []byte("FROM "+m.name+"\nPARAMETER num_thread 1\n"), 0o600); err != nil {
			return err
		}
		if _, err := s.run(ctx, "ollama", "create", m.name); err != nil {
			return err
		}
		for range 2 {
			if _, err := s.run(ctx, "tokcast-cli", "measure", m.name, "--address", s.address, "--prompt", "64", "--answer", strconv.Itoa(crowdAnswer)); err != nil {
				return err
			}
		}
		printLoad("after calibrating")
		replies, err := s.crowd(ctx, m)
		if err != nil {
			return err
		}
		printLoad("after the crowd")
		return s.compareCrowd(ctx, m, replies)
	})
}

func printLoad(when string) {
	if load, err := os.ReadFile("/proc/loadavg"); err == nil {
		fmt.Printf("Load average %s: %s", when, load)
	}
}

// crowd gives the replies in the order in which they ended.
func (s site) crowd(ctx context.Context, m model) ([]reply, error) {
	replies, errs := make([]reply, crowdUsers*crowdRounds), make([]error, crowdUsers)
	var users sync.WaitGroup
	for user := range crowdUsers {
		users.Go(func() {
			for i := user; i < len(replies) && errs[user] == nil; i += crowdUsers {
				// A first letter of its own keeps each prompt out of the cache.
				replies[i], errs[user] = s.generate(ctx, m, string(rune('A'+i))+strings.Repeat(" river", 4))
			}
		})
	}
	users.Wait()
	slices.SortFunc(replies, func(a, b reply) int { return a.done.Compare(b.done) })
	return replies, errors.Join(errs...)
}

func (s site) generate(ctx context.Context, m model, prompt string) (r reply, err error) {
	body := fmt.Sprintf(`{"model": %q, "prompt": %q, "raw": true, "stream": false, "options": {"num_predict": %d}}`, m.name, prompt, crowdAnswer)
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, "http://"+s.address+"/api/generate", strings.NewReader(body))
	if err != nil {
		return r, err
	}
	r.sent = time.Now()
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return r, err
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return r, errors.New("the server answered " + response.Status)
	}
	err = json.NewDecoder(response.Body).Decode(&r)
	r.done = time.Now()
	return r, err
}

func (s site) compareCrowd(ctx context.Context, m model, replies []reply) error {
	// The crowd is not yet spread out at the start, and thins at the end.
	start, steady := replies[2*crowdSlots-1].done, replies[2*crowdSlots:len(replies)-crowdSlots]
	var prompts, answers int
	var waits []float64
	for _, r := range steady {
		prompts, answers, waits = prompts+r.Prompt, answers+r.Answer, append(waits, r.done.Sub(r.sent).Seconds())
	}
	slices.Sort(waits)
	n, elapsed, itoa := len(steady), steady[len(steady)-1].done.Sub(start).Seconds(), strconv.Itoa
	data, err := s.run(ctx, "tokcast-cli", "capacity", s.path(m), "--json", "--runtime", "ollama", "--threads", "1", "--users", itoa(crowdUsers), "--slots", itoa(crowdSlots),
		"--pause", "0", "--spread", "0", "--chunk", "512", "--cached", "0", "--prompt", itoa(prompts/n), "--answer", itoa(answers/n))
	if err != nil {
		return err
	}
	var simulated capacity.Result
	if err := json.Unmarshal(data, &simulated); err != nil {
		return err
	}
	fmt.Printf("%d users on %d slots; %d requests of %d tokens, with answers of %d\n", crowdUsers, crowdSlots, n, prompts/n, answers/n)
	row := func(name string, measured, simulated float64) {
		fmt.Printf("%-18s measured %6.2f  simulated %6.2f  %s\n", name, measured, simulated, measure.Miss(simulated, measured))
	}
	row("RPS", float64(n)/elapsed, simulated.RPS)
	row("Output TPS", float64(answers)/elapsed, float64(simulated.OutputTPS))
	row("End to end P50, s", waits[n/2], float64(simulated.EndToEnd.P50))
	row("End to end P99, s", waits[n*99/100], float64(simulated.EndToEnd.P99))
	return nil
}
