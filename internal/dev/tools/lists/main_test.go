package main

import (
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"
)

func TestRebuildsTheLists(t *testing.T) {
	table := func(lines ...string) *fstest.MapFile {
		return &fstest.MapFile{Data: []byte(strings.ReplaceAll(strings.Join(lines, "\n"), "@", "Qwen/Qwen3-8B"))}
	}
	in, out := fstest.MapFS{
		"model-files.csv": table("model,format,repo,quant,file,bytes,source",
			"@,gguf,someone/A-GGUF,Q4_K_M,a.Q4_K_M.gguf,50,", "@,gguf,bartowski/A-GGUF,MXFP4_MOE,A-MXFP4_MOE.gguf,40,",
			"@,gguf,Qwen/A-GGUF,Q8_0,A-Q8_0.gguf,,", "@,gguf,unsloth/B-GGUF,Q6_K,B-Q6_K.gguf,60,seen only with forks"),
		"gguf-sizes.csv": table("model,quant,bytes,precision,publisher,note", "@,Q8_0,80,exact,Qwen,", "@,F16,160,exact,unsloth,", "@,Q2_K,20,exact,unsloth,", "@,Q4_0,41,exact,unsloth,QAT"),
		"ollama-tags.csv": table("model,tag,quant,format,bytes,date,same_as,min_ollama,note",
			"@,a:8b-nvfp4,NVFP4,mlx,44,2026-08,,,", "@,a:8b-q4_K_M,Q4_K_M,gguf,99,2026-08,,,", "@,a:8b,Q4_K_M,gguf,51,2026-10,a:8b-q4_K_M,0.30.0,"),
		"model-traits.csv": table("model,maker,mtp_layers,mtp_file,mtp_repo,tools,llama_cpp,llama_cpp_build,llama_cpp_month,successor,source",
			"@,Alibaba,1,in-file,unsloth/A-GGUF,1,merged,b1,2026-01,no/such,llama-arch.cpp (qwen3)"),
		"models.jsonl": table(`{"id": "@", "gguf_repo": "unsloth/A-GGUF"}`),
	}, t.TempDir()
	if err := run(in, out, io.Discard); err != nil {
		t.Fatal(err)
	}
	for name, want := range map[string]string{
		"files.csv": "@,Qwen/A-GGUF,,A-,Q8_0:80::*\n@,bartowski/A-GGUF,,,MXFP4:40:MXFP4_MOE:A-MXFP4_MOE.gguf\n@,someone/A-GGUF,,a.,Q4_K_M:50::*\n" +
			"@,unsloth/A-GGUF,1,,Q2_K:20\n@,,,,F16:160\n",
		"tags.csv":   "@,a:8b-q4_K_M,Q4_K_M,51,,a:8b,0.30.0,\n@,a:8b-nvfp4,MLX-NVFP4,44,,,,\n",
		"traits.csv": "@,Alibaba,qwen3,yes,,b1,2026-01,,1,unsloth/A-GGUF,\n",
	} {
		if got, err := os.ReadFile(filepath.Join(out, name)); err != nil || !strings.Contains(string(got), strings.ReplaceAll(want, "@", "Qwen/Qwen3-8B")) {
			t.Errorf("%s lacks\n%s\nin\n%.900s", name, want, got)
		}
	}
}
