package runtimes

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"tokcast/catalog"
	"tokcast/estimator"
)

// standIns print their arguments in brackets, or a list of devices in another order than the machine's.
var standIns = map[string]string{
	"llama-server": `[ "$1" = --list-devices ] || { printf '[%s]' "$@"; exit; }
cat <<END
Available devices:
  CUDA0: NVIDIA GeForce RTX 3080 Ti (12045 MiB, 11000 MiB free)
  CUDA1: NVIDIA GeForce RTX 3080 (10001 MiB, 9000 MiB free)
  CUDA2: NVIDIA GeForce RTX 3060 (7971 MiB, 7000 MiB free)
  CUDA3: NVIDIA GeForce RTX 3060 (12037 MiB, 7900 MiB free)
  CUDA4: Tesla P40 (24438 MiB, 24000 MiB free)
  CUDA5: Tesla P40 (24438 MiB, 24000 MiB free)
  Vulkan0: AMD Radeon RX 7900 XTX (RADV NAVI31) (24560 MiB, 24000 MiB free)
  Vulkan1: NVIDIA GeForce RTX 3080 (10240 MiB, 9000 MiB free)
END`,
	"nvidia-smi": `printf 'Tesla P40, 24576 MiB, GPU-aa-1\nNVIDIA GeForce RTX 3080, 10240 MiB, GPU-bb-2\n'`,
	"ollama": `[ "$1" != serve ] || exec sleep 60
printf '[%s]' "$@" "$CUDA_VISIBLE_DEVICES" "$OLLAMA_HOST"; [ "$1" != create ] || cat "$4"`,
}

// inShells runs a forecast's command in each shell that is installed, and then asks for a variable.
func inShells(t *testing.T, x estimator.Estimate, want ...string) {
	t.Helper()
	dir := t.TempDir()
	for name, script := range standIns {
		if err := os.WriteFile(filepath.Join(dir, name), []byte("#!/bin/sh\n"+script+"\n"), 0o700); err != nil {
			t.Fatal(err)
		}
	}
	for shell, call := range map[string][]string{
		"posix":      {"sh", "-c", `; echo "<$OLLAMA_HOST>"`},
		"powershell": {"pwsh", "-Command", `; echo "<$env:OLLAMA_HOST>"`},
	} {
		if _, err := exec.LookPath(call[0]); err != nil || os.PathSeparator != '/' {
			t.Logf("%s is not tried", call[0])
			continue
		}
		x.Options.Shell = shell
		cmd := exec.Command(call[0], call[1], Command(&x).Line+call[2])
		cmd.Dir, cmd.Env = dir, append(os.Environ(), "OLLAMA_HOST=mine", "PATH="+dir+":"+os.Getenv("PATH"))
		out, err := cmd.CombinedOutput()
		for _, text := range append(want, "<mine>") {
			if err != nil || !strings.Contains(string(out), text) {
				t.Errorf("%s: want %s from %s, got %s (%v)", shell, text, Command(&x).Line, out, err)
			}
		}
	}
}

func TestANameStaysText(t *testing.T) {
	const path = "it's ‘a’ \"b\" $(echo c); `d` & @e,f %g.gguf"
	x, _ := forecast(t, "qwen3:8b", typed{})
	x.Download = &catalog.Download{Quant: "Q4_K_M", Path: path}
	inShells(t, *x, "[-m]["+path+"][-c]")
}

func TestUnlikeCardsAreFoundByName(t *testing.T) {
	for gpus, want := range map[string]string{
		"2x P40 + 3080 Ti":     "[-dev][CUDA0,CUDA4,CUDA5]",
		"3060 12gb + 3060 8gb": "[-dev][CUDA3,CUDA2]",
		"3080 10gb + 3080 Ti":  "[-dev][CUDA0,CUDA1]",
		"3080 10gb + 7900 XTX": "[-dev][Vulkan0,Vulkan1]",
	} {
		x, _ := forecast(t, "qwen3:14b", typed{GPU: gpus, GPULayers: "all"})
		inShells(t, *x, want)
	}
}

func TestOllamaGetsItsOwnServerAndCard(t *testing.T) {
	x, _ := forecast(t, "qwen3:8b", typed{GPU: "P40 + 3080 10gb", Runtime: "ollama"})
	inShells(t, *x, "[run][tokcast-qwen3-8b-q4_k_m][GPU-bb-2][127.0.0.1:11435]", "FROM qwen3:8b-q4_K_M\nPARAMETER num_ctx 8192\n")
}
