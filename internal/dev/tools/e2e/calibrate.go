package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math"

	"tokcast/internal/feature/measure"
)

func (l lab) calibrateOllama(ctx context.Context) error {
	s, err := l.newSite()
	if err != nil {
		return err
	}
	return s.withOllama(ctx, ollamaPair[:], func() error {
		for _, m := range ollamaPair {
			if _, err := s.run(ctx, "tokcast-cli", "measure", m.name, "--address", s.address, "--prompt", "256", "--answer", "64"); err != nil {
				return err
			}
		}
		return s.score(ctx)
	})
}

func (l lab) calibrateLlama(ctx context.Context) error {
	s, err := l.newSite()
	if err != nil {
		return err
	}
	for _, m := range llamaPair {
		if err := s.withLlama(ctx, m, func() error {
			_, err := s.run(ctx, "tokcast-cli", "measure", "--address", s.address, "--prompt", "32", "--answer", "16")
			return err
		}); err != nil {
			return err
		}
	}
	// This build is so slow that one run of it is taken for a wild one.
	bench, err := s.run(ctx, "bash", "-o", "pipefail", "-c", "llama-bench -m tiny.gguf -p 32 -n 16 -r 2 -fa 1 -o json | tokcast-cli measure import")
	if err != nil {
		return err
	}
	fmt.Printf("%s\n", bench)
	return s.score(ctx)
}

// score prints how the first model's runs change the forecast for run 2, of the second model.
func (s site) score(ctx context.Context) error {
	text, err := s.run(ctx, "tokcast-cli", "measure", "show", "2")
	if err != nil {
		return err
	}
	fmt.Printf("%s\n", text)
	data, err := s.run(ctx, "tokcast-cli", "measure", "show", "2", "--json")
	if err != nil {
		return err
	}
	var run measure.EntryJSON
	if err := json.Unmarshal(data, &run); err != nil {
		return err
	}
	if run.Forecast == nil || run.Calibrated == nil || run.Measured.Prefill == nil || run.Measured.Gaps == nil {
		return errors.New("the run lacks a figure, its forecast or its calibration")
	}
	decode, prefill := float64(*run.Measured.Decode), float64(*run.Measured.Prefill)
	before, after := float64(run.Forecast.Decode.Value), float64(run.Calibrated.Decode.Value)
	fmt.Printf("Generation: %.1f tok/s; error %s before calibration, %s after\n", decode, measure.Miss(before, decode), measure.Miss(after, decode))
	fmt.Printf("Prefill: %.1f tok/s; error %s before calibration, %s after\n\n", prefill,
		measure.Miss(float64(run.Forecast.Prefill.Value), prefill), measure.Miss(float64(run.Calibrated.Prefill.Value), prefill))
	// Other programs disturb a run by as much, so a smaller loss says nothing.
	const noise = 0.2
	if math.Abs(math.Log(after/decode)) > math.Abs(math.Log(before/decode))+noise {
		return errors.New("calibration made the forecast worse; was the computer busy?")
	}
	return nil
}
