package fitting

import (
	"fmt"
	"math"
	"strings"

	"tokcast/estimator/internal/speed"
	"tokcast/internal/forecast/measured"
)

var groupTitles = map[string]string{
	"all": "All", "everyday": "**Everyday machines**", "everyday-cpu": "CPUs", "everyday-igpu": "Integrated graphics", "everyday-apple": "Macs",
	"everyday-laptop": "Laptop GPUs", "everyday-offload": "Small cards with RAM", "everyday-lowbit": "Low-bit files",
	"fast": "**Fast machines**", "gpu-dense": "Dense, on GPUs", "gpu-moe": "MoE, on GPUs", "deep": "8K or more in the context", "cpu": "CPU alone",
	"offload": "Partly in RAM", "batched": "Batches", "ollama": "Ollama", "mlx": "MLX", "split": "**Tensor and layer splits**",
}

// toolVersions names the releases whose formulas made the other tools' predictions.
var toolVersions = map[string]string{"llmfit": " 1.1.10", "whichllm": " 0.5.14"}

// Tables gives the study's figures as Markdown.
func (s *Study) Tables() string {
	var text strings.Builder
	for _, prefill := range []bool{false, true} {
		s.writeErrors(&text, prefill)
	}
	text.WriteString("\n### Other formulas, on the same generation rows\n\n")
	text.WriteString("| Formula | Rows | Its error | Tokcast, fitted | Tokcast, new device |\n|---|--:|--:|--:|--:|\n")
	for _, tool := range measured.Tools {
		seen, errors := answeredBy(tool, s.Seen)
		unseen, _ := answeredBy(tool, s.NewDevice)
		fmt.Fprintf(&text, "| %s | %d | %.0f / %.0f | %s | %s |\n", tool+toolVersions[tool], len(seen), Percentile(errors, 0.5), Percentile(errors, 0.9),
			errorCell(seen, s.Table), errorCell(unseen, s.Table))
	}
	s.writeCalibration(&text)
	return text.String()
}

func (s *Study) writeErrors(text *strings.Builder, prefill bool) {
	columns := [][]Result{s.Seen, OfKnownBuilds(s.NewDevice), s.NewDevice, s.NewContributor, s.NewModel}
	line := func(title, group string, cell func([]Result) string) {
		fmt.Fprintf(text, "| %s |", title)
		for _, results := range columns {
			fmt.Fprintf(text, " %s |", cell(Select(results, prefill, group)))
		}
		text.WriteString("\n")
	}
	fmt.Fprintf(text, "\n### %s\n\n", map[bool]string{false: "Generation", true: "Prefill"}[prefill])
	text.WriteString("| Runs (rows) | Fitted | New device, known generation | Any new device | New contributor | New model |\n|---|--:|--:|--:|--:|--:|\n")
	for _, group := range Groups {
		if rows := len(Select(s.Seen, prefill, group)); rows > 0 {
			line(rowTitle(group, rows), group, func(results []Result) string { return errorCell(results, s.Table) })
		}
	}
	line("Rows in the column", "all", func(results []Result) string { return fmt.Sprint(len(results)) })
	line("Inside the range", "all", func(results []Result) string { return fmt.Sprintf("%.0f%%", ScoreOf(results, s.Table).Inside) })
	line("Median width of the range", "all", func(results []Result) string { return fmt.Sprintf("%.0f%%", ScoreOf(results, s.Table).Width) })
}

func rowTitle(group string, rows int) string { return fmt.Sprintf("%s (%d)", groupTitles[group], rows) }

// errorCell gives the median error and its 90th percentile, in percent.
func errorCell(results []Result, table *speed.Table) string {
	if len(results) == 0 {
		return "–"
	}
	score := ScoreOf(results, table)
	return fmt.Sprintf("%.1f / %.0f", score.Median, score.P90)
}

// answeredBy keeps the generation results that a tool predicted too, and gives its errors.
func answeredBy(tool string, results []Result) (shared []Result, errors []float64) {
	for _, r := range Select(results, false, "all") {
		if predicted, ok := r.Rivals[tool]; ok {
			shared, errors = append(shared, r), append(errors, math.Abs(float64(predicted/r.Speed)-1))
		}
	}
	return shared, errors
}
