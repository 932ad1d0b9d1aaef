// E2e runs tokcast-cli against the real Ollama and llama.cpp, on models without
// weights. It calibrates on one model and forecasts another, and checks that the
// runtimes accept the commands that Tokcast offers. Run it with "make e2e".
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"os/signal"
	"path/filepath"
	"slices"
	"syscall"

	"tokcast/catalog"
	"tokcast/internal/model/synthetic"
)

// Zero weights send every token to the same experts, so the models are dense.
// conda-forge's llama.cpp uses SSE3 alone, so it gets the smaller pair.
var (
	ollamaPair = [2]model{{"Qwen/Qwen2.5-0.5B-Instruct", "qwen2", "small"}, {"meta-llama/Llama-3.2-1B-Instruct", "llama", "large"}}
	llamaPair  = [2]model{{"google/gemma-3-270m-it", "gemma3", "tiny"}, ollamaPair[0]}
)

const quant = "Q4_K_M"

// model is a catalog's model under a name that tells nothing, so that only its file does.
type model struct{ id, architecture, name string }

// lab is a private folder for the models, the runtimes and Tokcast's store.
type lab struct{ dir string }

func (l lab) path(m model) string { return filepath.Join(l.dir, m.name+".gguf") }

func main() {
	flag.Usage = func() {
		log.Print("e2e [ollama] [llama.cpp] [commands] [plans] [hub] [run] [window] [testdrive] [capacity] [record]; the default is all but record")
	}
	flag.Parse()
	if err := run(flag.Args()); err != nil {
		log.Fatal(err)
	}
}

func run(wanted []string) (err error) {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	var l lab
	l.dir, err = os.MkdirTemp("", "e2e")
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(l.dir)) }()
	if err := errors.Join(l.write(llamaPair[0]), l.write(ollamaPair[0]), l.write(ollamaPair[1])); err != nil {
		return err
	}
	if len(wanted) == 0 {
		wanted = []string{"ollama", "llama.cpp", "commands", "plans", "hub", "run", "window", "testdrive", "capacity"}
	}
	parts := map[string]func(context.Context) error{
		"ollama": l.calibrateOllama, "llama.cpp": l.calibrateLlama, "commands": l.checkCommands,
		"plans": l.checkPlans, "hub": l.checkHub, "run": l.checkJourney, "window": l.checkWindow, "testdrive": l.checkDrives, "capacity": l.checkCapacity, "record": l.record,
	}
	if slices.ContainsFunc(wanted, func(name string) bool { return parts[name] == nil }) {
		flag.Usage()
		return errors.New("no such part")
	}
	for _, name := range wanted {
		fmt.Println("==", name)
		err = errors.Join(err, parts[name](ctx))
	}
	return err
}

func (l lab) write(m model) error {
	listed, err := catalog.FindModel(m.id)
	if err != nil {
		return err
	}
	q, err := catalog.FindQuant(quant)
	if err != nil {
		return err
	}
	return synthetic.Write(l.path(m), listed, synthetic.Options{Architecture: m.architecture, Quant: q, Tokenizer: true})
}
