package cli

import (
	"strings"
	"testing"

	"tokcast/internal/feature/capacity"
)

func TestCapacityJSON(t *testing.T) {
	type answer struct {
		RPS, Goodput float64
		Input        float64       `json:"input_tps"`
		Output       float64       `json:"output_tps"`
		TTFT         capacity.Stat `json:"ttft_s"`
		TPOT         capacity.Stat `json:"tpot_s"`
		ITL          capacity.Stat `json:"itl_s"`
		EndToEnd     capacity.Stat `json:"e2e_s"`
	}
	ask := func(users, replicas string) answer {
		return runJSON[answer](t, "capacity", "llama 3.1 8b", "--gpu", "4090", "--users", users, "--replicas", replicas)
	}
	one, ten := ask("400", "1"), ask("4000", "10")
	if ratio := ten.Output / one.Output; ratio < 9.5 || ratio > 10.5 {
		t.Errorf("ten replicas give %.1f times the throughput", ratio)
	}
	team := ask("12", "1")
	if team.Goodput <= 0 || team.Goodput > team.RPS || team.Input <= 0 {
		t.Errorf("%+v", team)
	}
	for _, wait := range []capacity.Stat{team.TTFT, team.TPOT, team.ITL, team.EndToEnd} {
		if wait.Mean <= 0 || wait.P50 <= 0 || wait.P99 < wait.P50 {
			t.Errorf("%+v", wait)
		}
	}
}

func TestCapacityText(t *testing.T) {
	for flags, want := range map[string]string{
		"":                          "This machine serves about",
		"--rate 100":                "grows without end",
		"--replicas 3":              "These 3 replicas serve",
		"--scheduler one-at-a-time": " -np 1 ",
		"--runtime ollama":          "OLLAMA_NUM_PARALLEL=",
		"--help":                    "--max-ttft",
	} {
		if out, errOut, status := runWith("", strings.Fields("capacity llama3.1:8b "+flags)...); status != 0 || errOut != "" || !strings.Contains(out, want) {
			t.Errorf("%s: status %d, %s%s", flags, status, errOut, out)
		}
	}
}

func TestCapacityNamesAModelThatServes(t *testing.T) {
	type answer struct {
		Good       float64 `json:"within_targets"`
		Substitute *capacity.SubstituteJSON
	}
	other := runJSON[answer](t, "capacity", "qwen3:32b", "--gpu", "4090").Substitute
	if other == nil {
		t.Fatal("no model is offered")
	}
	if taken := runJSON[answer](t, "capacity", other.Model, "--quant", other.Quant, "--gpu", "4090"); taken.Good != other.Good || taken.Substitute != nil {
		t.Errorf("%+v was offered, and gives %+v", other, taken)
	}
	for _, model := range []string{"qwen3:32b", "kimi-k3"} {
		if out, errOut, _ := runWith("", "capacity", model, "--gpu", "4090"); !strings.Contains(out+errOut, "best-rated model that serves 12 users") {
			t.Error(out + errOut)
		}
	}
}

func TestCapacityRefusals(t *testing.T) {
	for line, want := range map[string]string{
		"llama3.1:8b --users 100001":     "from 1 to 100000",
		"llama3.1:8b --users 0":          "from 1 to 100000",
		"llama3.1:8b --users many":       "not understood",
		"llama3.1:8b --replicas 1001":    "from 1 to 1000",
		"llama3.1:8b --users 3 --rate 2": "leave one out",
		"llama3.1:8b --pause -1":         "out of range",
		"llama3.1:8b --balancer random":  "least-busy",
		"llama3.1:8b --prompt 500k":      "can never fit",
		"llama3.1:405b":                  "can never fit",
		"llama2:7b --workload documents": "can never fit",
	} {
		if out, errOut, status := runWith("", strings.Fields("capacity "+line)...); status != wrongCall || out != "" || !strings.Contains(errOut, want) {
			t.Errorf("%s: status %d, %s", line, status, errOut)
		}
	}
}
