// Oracle asks llama.cpp what it would allocate for models without weights,
// prints where Tokcast differs, and keeps the answers as the estimator's test
// data. Run it with "make oracle".
package main

import (
	"errors"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"strings"

	"tokcast/catalog"
	"tokcast/internal/model/synthetic"
)

// subjects cover each kind of layer, and each condition of the quantizer's rules.
var subjects = []struct{ id, architecture string }{
	{"meta-llama/Llama-2-7b-chat-hf", "llama"},
	{"meta-llama/Llama-3.1-8B-Instruct", "llama"},
	{"meta-llama/Llama-3.2-1B-Instruct", "llama"},
	{"meta-llama/Llama-3.3-70B-Instruct", "llama"},
	{"Qwen/Qwen2.5-0.5B-Instruct", "qwen2"},
	{"mistralai/Mixtral-8x7B-Instruct-v0.1", "llama"},
	{"Qwen/Qwen3-30B-A3B", "qwen3moe"},
	{"openai/gpt-oss-20b", "gpt-oss"},
	{"google/gemma-3-270m-it", "gemma3"},
	{"google/gemma-3-4b-it", "gemma3"},
	{"google/gemma-4-E2B-it", "gemma4"},
	{"google/gemma-4-E4B-it", "gemma4"},
	{"zai-org/GLM-4.7-Flash", "deepseek2"},
	{"Qwen/Qwen3.5-9B", "qwen35"},
	{"Qwen/Qwen3.5-35B-A3B", "qwen35moe"},
	{"ibm-granite/granite-4.0-h-micro", "granitehybrid"},
	{"LiquidAI/LFM2.5-1.2B-Instruct", "lfm2"},
}

// subject is a model and its synthetic file.
type subject struct {
	model              *catalog.Model
	architecture, path string
}

func main() {
	if err := run(); err != nil {
		log.Fatal(err)
	}
}

func run() (err error) {
	dir, err := os.MkdirTemp("", "oracle")
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(dir)) }()
	build, err := askBuild()
	if err != nil {
		return err
	}
	sizes := []string{"model,architecture,quant,mib,matrices"}
	caches := []string{"model,context,cache,slots,kv_mib,state_mib"}
	for _, each := range subjects {
		s, subjectErr := newSubject(dir, each.id, each.architecture)
		if subjectErr != nil {
			return subjectErr
		}
		fmt.Println(each.id)
		sizeRows, sizeErr := s.sizes()
		cacheRows, cacheErr := s.caches()
		sizes, caches = append(sizes, sizeRows...), append(caches, cacheRows...)
		err = errors.Join(err, sizeErr, cacheErr)
	}
	if err != nil {
		return err
	}
	return errors.Join(keep("oracle-sizes.csv", build, sizes), keep("oracle-caches.csv", build, caches))
}

func newSubject(dir, id, architecture string) (*subject, error) {
	model, err := catalog.FindModel(id)
	if err != nil {
		return nil, err
	}
	f16, err := catalog.FindQuant("F16")
	if err != nil {
		return nil, err
	}
	computed := *model
	computed.Downloads = nil
	source := computed
	source.ExpertEncoding = "" // the quantizer starts from 16 bits
	s := &subject{&computed, architecture, filepath.Join(dir, "model.gguf")}
	// Only Gemma 3 is run, which takes a tokenizer.
	return s, synthetic.Write(s.path, &source, synthetic.Options{Architecture: architecture, Quant: f16, Tokenizer: architecture == "gemma3"})
}

func keep(name, build string, rows []string) error {
	text := fmt.Sprintf("# The answers of a llama.cpp whose --version says %q. Written by \"make oracle\".\n%s\n", build, strings.Join(rows, "\n"))
	return os.WriteFile(filepath.Join("estimator", "testdata", name), []byte(text), 0o600)
}
