package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"strings"

	"al.essio.dev/pkg/shellescape"

	"tokcast/internal/forecast/report"
)

// forecasts bring out every flag and variable that a command can have. FILE is the local file.
var forecasts = []string{
	"FILE",
	"qwen3:8b --gpu 4090 --thinking off --parallel 2 --kv-type q8_0 --ubatch 4096 --threads 2",
	"gemma3:4b --gpu 3090+3090 --gpu-layers 20 --flash-attn off --backend vulkan",
	"gemma3:4b --gpu 3090+3060ti",
	"gpt-oss:20b --gpu 4060",
	"gemma3:4b --gpu 4090 --backend cpu",
	"FILE --speculate ngram --draft-max 16",
	"FILE --speculate draft --draft-model FILE",
	"qwen3.8-27b --gpu 4090",
	"qwen3-30b-a3b --gpu 4060 --workload coding --cached 1000 --answer 100",
	"qwen3:32b --gpu 3090+3090",
	"FILE --runtime ollama",
	"qwen3:8b --runtime ollama --gpu 4090 --thinking off --threads 2",
	"qwen3:8b --runtime ollama --gpu 4090 --parallel 2 --kv-type q8_0",
	"gemma3:4b --runtime ollama --gpu 3090 --flash-attn off --backend vulkan",
}

var (
	llamaDownload  = regexp.MustCompile(`-hf \S+( -hff \S+)?`)
	ollamaDownload = regexp.MustCompile(`'FROM [^"'][^']*'`)
)

func (l lab) checkCommands(ctx context.Context) (all error) {
	for _, forecast := range forecasts {
		line, err := l.checkCommand(ctx, forecast)
		line = strings.ReplaceAll(line, l.dir, ".")
		switch {
		case err == nil:
			fmt.Println("accepted:", line)
		case strings.Contains(line, "-dev ") && strings.Contains(err.Error(), `handling argument "-dev"`):
			fmt.Println("parsed, but loads only on a GPU:", line)
		case strings.Contains(line, "draft-mtp") && strings.Contains(err.Error(), "MTP"), strings.Contains(line, "-sm tensor") && strings.Contains(err.Error(), "SPLIT_MODE_TENSOR"):
			fmt.Println("parsed, but needs a head or a GPU that is not here:", line)
		default:
			all = errors.Join(all, err)
		}
	}
	return all
}

func (l lab) checkCommand(ctx context.Context, forecast string) (line string, err error) {
	s, err := l.newSite()
	if err != nil {
		return "", err
	}
	file, args := l.path(ollamaPair[0]), strings.Fields("tokcast-cli estimate --json --machine typical --context 4k "+forecast)
	for i := range args {
		args[i] = strings.ReplaceAll(args[i], "FILE", file)
	}
	data, err := s.run(ctx, args...)
	if err != nil {
		return "", err
	}
	var x report.EstimateJSON
	if err := json.Unmarshal(data, &x); err != nil {
		return "", err
	}
	line = llamaDownload.ReplaceAllLiteralString(x.Command, "-m "+shellescape.Quote(file))
	line = ollamaDownload.ReplaceAllLiteralString(line, shellescape.Quote("FROM "+file))
	// With no input, `ollama run` loads the model and ends.
	script := func() error {
		_, err := s.run(ctx, "bash", "-c", s.onOwnPort(line))
		return err
	}
	switch {
	case strings.HasPrefix(line, "llama-server"):
		return line, s.serve(ctx, func() error { return nil }, "bash", "-c", "exec "+line)
	case strings.Contains(line, "ollama serve"):
		return line, script()
	}
	return line, s.withOllama(ctx, nil, script)
}
