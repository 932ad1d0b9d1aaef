package widgets

// FieldTitle is the window's name for a setting, given its flag's. A form and an
// error both use it, so that the one can be found from the other.
func FieldTitle(flag string) string { return fieldTitles[flag] }

var fieldTitles = map[string]string{
	// Models
	"gpu": "GPUs", "cpu": "CPU", "threads": "Threads", "ram": "RAM size",
	"ram-type": "RAM type", "ram-bus": "RAM bus (bits)", "ram-bandwidth": "RAM GB/s", "backend": "Backend",
	"context": "Context", "cached": "Already cached", "prompt": "New prompt", "answer": "Answer",
	"parallel": "Parallel", "thinking": "Thinking", "vision": "Vision", "quant": "Quantization",
	"runtime": "Runtime", "kv-type": "KV cache type", "flash-attn": "Flash attention", "ubatch": "Micro-batch",
	"gpu-layers": "GPU layers", "cpu-moe": "Experts in RAM", "file-size": "File size",
	// Capacity
	"rate": "Requests a second", "users": "Users", "pause": "Pause", "max-ttft": "TTFT at most",
	"min-tps": "tok/s at least", "max-e2e": "End to end at most", "slots": "Slots", "replicas": "Replicas",
	"round-trip": "Round trip", "spread": "Lengths vary by",
}
