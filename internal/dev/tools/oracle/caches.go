package main

import (
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"

	"tokcast/catalog"
	"tokcast/estimator"
)

var (
	cacheLine = regexp.MustCompile(`llama_kv_cache: size = +(\d+\.\d+) MiB`)
	stateLine = regexp.MustCompile(`llama_memory_recurrent: size = +(\d+\.\d+) MiB`)
)

type setting struct {
	context int
	cache   estimator.CacheType
	slots   int
}

var settings = []setting{
	{600, estimator.CacheF16, 1},
	{4096, estimator.CacheF16, 1},
	{4000, estimator.CacheQ4, 1},
	{32768, estimator.CacheQ8, 1},
	{16384, estimator.CacheF16, 4},
}

// caches gives a row of test data for each setting, and prints the differences.
func (s *subject) caches() (rows []string, err error) {
	for _, at := range settings {
		program, args := s.question(at)
		if program == "" {
			continue
		}
		log, err := ask(program, append(args, "-m", s.path, "-v", "-fa", "on",
			"-c", strconv.Itoa(at.context), "-ctk", string(at.cache), "-ctv", string(at.cache))...)
		if err != nil {
			return nil, err
		}
		kv, state := sum(cacheLine, log), sum(stateLine, log)
		if kv == 0 {
			return nil, fmt.Errorf("the log of %s names no cache", s.model.ID)
		}
		ours, err := s.forecast(at)
		if err != nil {
			return nil, err
		}
		fmt.Printf("  %5d tokens, %-4s, %d slots: cache %s, state %s\n", at.context, at.cache, at.slots, against(ours.KV, kv), against(ours.State, state))
		rows = append(rows, fmt.Sprintf("%s,%d,%s,%d,%.2f,%.2f", s.model.ID, at.context, at.cache, at.slots, kv, state))
	}
	return rows, nil
}

// question picks the program that can answer, if any. llama-fit-params has no
// unified cache, which matters only where slots share a sliding window; the
// program that has one loads the weights, so it is asked of small models only.
func (s *subject) question(at setting) (program string, args []string) {
	sliding := slices.ContainsFunc(s.model.Layers, func(l catalog.Layer) bool { return l.Window > 0 })
	switch params, _ := s.model.Params(); {
	case at.context > s.model.MaxContext:
	case at.slots == 1 || !sliding:
		return "llama-fit-params", []string{"-fitp", "on", "-np", strconv.Itoa(at.slots)}
	case params < 5e8:
		return "llama-batched-bench", []string{"-kvu", "-fit", "off", "-npl", strconv.Itoa(at.slots), "-npp", "1", "-ntg", "1"}
	}
	return "", nil
}

func against(ours catalog.Bytes, theirs float64) string {
	if mib := float64(ours) / float64(catalog.MiB); math.Abs(mib-theirs) > 0.011 {
		return fmt.Sprintf("%.2f MiB but OURS %.2f", theirs, mib)
	}
	return fmt.Sprintf("%.2f MiB", theirs)
}

func (s *subject) forecast(at setting) (estimator.Use, error) {
	e, err := estimator.New(catalog.Typical().WithParts(), estimator.Workload{Context: at.context, Prompt: 1, Answer: 1},
		estimator.Options{CacheType: at.cache, Parallel: at.slots})
	if err != nil {
		return estimator.Use{}, err
	}
	x, err := e.Estimate(s.model, nil)
	if err != nil {
		return estimator.Use{}, err
	}
	return x.Memory.Host, nil
}
