package report

import (
	"fmt"
	"path/filepath"
	"strconv"
	"strings"

	"al.essio.dev/pkg/shellescape"

	"tokcast/catalog"
	"tokcast/estimator"
	"tokcast/internal/base/text"
)

// Command is a shell line that runs the model with the estimate's settings.
type Command struct {
	Line string
	// Notes say what must be filled in, or what the line cannot carry.
	Notes []string
	// Incomplete says that the line has a part to fill in.
	Incomplete bool
}

// CommandFor writes the command for the estimate's runtime, for a POSIX shell.
func CommandFor(x *estimator.Estimate) Command {
	switch x.Options.Runtime {
	case "ollama":
		return ollamaCommand(x)
	case "mlx":
		return mlxCommand(x)
	}
	return llamaCommand(x)
}

// placeholder marks a name that we do not know, and will not guess.
func (c *Command) placeholder(what string, x *estimator.Estimate) string {
	c.Incomplete = true
	c.Notes = append(c.Notes, fmt.Sprintf("Tokcast knows no %s of %s. Search Hugging Face for the model, and replace the part in <angle brackets>.", what, Title(&x.Summary)))
	return fmt.Sprintf("<%s of %s>", what, Title(&x.Summary))
}

// NearestComplete is the quantization nearest in size to x that fits and whose
// command has nothing to fill in, or nil.
func NearestComplete(x *estimator.Estimate, quants []*estimator.Estimate) (nearest *estimator.Estimate) {
	distance := func(q *estimator.Estimate) catalog.Bytes {
		apart := max(q.File, x.File) - min(q.File, x.File)
		if _, seen := q.Model.Files[q.Quant.Name]; !seen {
			apart += x.File / 10 // a file that is sure to be there is worth a tenth of the size
		}
		return apart
	}
	for _, q := range quants {
		if q.Fit != estimator.NoFit && !CommandFor(q).Incomplete && (nearest == nil || distance(q) < distance(nearest)) {
			nearest = q
		}
	}
	return nearest
}

// hubName is "repository:quantization", or "" where the repository is unknown or
// is known to lack the file.
func (c *Command) hubName(x *estimator.Estimate) string {
	m := x.Model
	_, listed := m.Files[x.Quant.Name]
	allListed := m.Source != nil && m.Source.Quant != ""
	if m.GGUFRepo == "" || (!listed && (allListed || !x.Quant.Staple())) {
		return ""
	}
	if !listed {
		c.Notes = append(c.Notes, fmt.Sprintf("We have not seen %s in %s; most repositories have it.", x.Quant.Name, m.GGUFRepo))
	}
	return m.GGUFRepo + ":" + x.Quant.Name
}

type words []string

func (w *words) addIf(applies bool, more ...string) {
	if applies {
		*w = append(*w, more...)
	}
}

func llamaCommand(x *estimator.Estimate) (c Command) {
	o, itoa := x.Options, strconv.Itoa
	args := append(words{"llama-server"}, c.llamaSource(x)...)
	args = append(args, "-c", itoa(x.Context), "-np", itoa(o.Parallel))
	args.addIf(o.Parallel > 1, "-kvu")
	args = append(args, "-ngl", itoa(o.Split.GPULayers))
	args.addIf(o.Split.CPUExperts > 0, "--n-cpu-moe", itoa(o.Split.CPUExperts))
	args = append(args, deviceFlags(x)...)
	args = append(args, "-fa", onOff(!o.NoFlashAttention))
	args.addIf(o.CacheType != estimator.CacheF16, "-ctk", string(o.CacheType), "-ctv", string(o.CacheType))
	args.addIf(o.MicroBatch > 2048, "-b", itoa(o.MicroBatch))
	args.addIf(o.MicroBatch != 512, "-ub", itoa(o.MicroBatch))
	args.addIf(o.Threads > 0, "-t", itoa(o.Threads))
	args.addIf(x.Model.Vision && !o.Vision, "--no-mmproj")
	args.addIf(x.ThinkingOff, "--reasoning", "off")
	c.Line = shellescape.QuoteCommand(args)
	return c
}

// localFile is the path of the estimate's GGUF file, or "". A path that cannot
// stand on one visible line is left for the user to fill in.
func localFile(x *estimator.Estimate) string {
	if s := x.Model.Source; s.Holds(x.Quant) && text.Printable(s.Path+s.Projector) == s.Path+s.Projector {
		return s.Path
	}
	return ""
}

func (c *Command) llamaSource(x *estimator.Estimate) words {
	m := x.Model
	if path := localFile(x); path != "" {
		args := words{"-m", path}
		args.addIf(x.Options.Vision && m.Source.Projector != "", "--mmproj", m.Source.Projector)
		return args
	}
	// A repository may have several files of one quantization.
	if s := m.Source; s.Holds(x.Quant) && s.Path == "" && m.GGUFRepo != "" && text.Printable(s.File) == s.File {
		return words{"-hf", m.GGUFRepo, "-hff", s.File}
	}
	if name := c.hubName(x); name != "" {
		return words{"-hf", name}
	}
	return words{"-m", c.placeholder("GGUF file", x)}
}

func deviceFlags(x *estimator.Estimate) []string {
	cards, present := x.Memory.Cards, len(x.Machine.Accelerators())
	switch {
	case len(cards) == 0 && len(x.Machine.GPUs) > 0:
		return []string{"-dev", "none"}
	case len(cards) == 1 && present > 1:
		return []string{"-sm", "none", "-mg", strconv.Itoa(cards[0].Index)}
	case len(cards) > 1 && x.Options.Split.GPULayers > 0:
		layers := make([]string, len(cards))
		for i, card := range cards {
			layers[i] = strconv.Itoa(card.Layers)
		}
		return []string{"-ts", strings.Join(layers, ",")}
	}
	return nil
}

func onOff(on bool) string {
	if on {
		return "on"
	}
	return "off"
}

// ollamaCommand saves the settings under a new name, since `ollama run` takes no
// context of its own. Some settings belong to the server, and become a note.
func ollamaCommand(x *estimator.Estimate) (c Command) {
	o := x.Options
	modelfile := words{"FROM " + c.ollamaSource(x), fmt.Sprintf("PARAMETER num_ctx %d", x.Context/o.Parallel), fmt.Sprintf("PARAMETER num_batch %d", o.MicroBatch)}
	modelfile.addIf(o.Split.CPUExperts == 0, fmt.Sprintf("PARAMETER num_gpu %d", o.Split.GPULayers))
	modelfile.addIf(o.Threads > 0, fmt.Sprintf("PARAMETER num_thread %d", o.Threads))
	name := "tokcast-" + slug(Title(&x.Summary))
	run := words{"ollama", "run", name}
	run.addIf(x.ThinkingOff, "--think=false")
	c.Line = fmt.Sprintf(`printf '%%s\n' %s > %[2]s.Modelfile && ollama create %[2]s -f %[2]s.Modelfile && %s`,
		shellescape.QuoteCommand(modelfile), name, shellescape.QuoteCommand(run))

	var server words
	server.addIf(o.Parallel > 1, fmt.Sprintf("OLLAMA_NUM_PARALLEL=%d", o.Parallel))
	server.addIf(o.NoFlashAttention, "OLLAMA_FLASH_ATTENTION=0")
	server.addIf(o.CacheType != estimator.CacheF16, "OLLAMA_KV_CACHE_TYPE="+string(o.CacheType))
	server.addIf(o.Backend == catalog.Vulkan, "OLLAMA_VULKAN=1")
	if len(server) > 0 {
		c.Line = fmt.Sprintf("%s ollama serve & sleep 3 && %s", strings.Join(server, " "), c.Line)
		c.Notes = append(c.Notes, "Stop a running Ollama first: some of these settings belong to its server.")
	}
	if o.Split.CPUExperts > 0 {
		c.Notes = append(c.Notes, "Ollama decides for itself which experts stay in RAM.")
	}
	return c
}

func (c *Command) ollamaSource(x *estimator.Estimate) string {
	if tag := x.Model.OllamaTags[x.Quant.Name]; tag != "" {
		return tag
	}
	// A Modelfile has no way to escape a quote.
	if path := localFile(x); path != "" && !strings.Contains(path, `"`) {
		if strings.Contains(strings.ToLower(filepath.Base(path)), "-00001-of-") {
			c.Notes = append(c.Notes, "Ollama cannot load a file in parts. Join them with llama-gguf-split --merge, and put the joined file after FROM.")
		}
		return `"` + path + `"`
	}
	if name := c.hubName(x); name != "" {
		return "hf.co/" + name
	}
	return c.placeholder("Ollama tag", x)
}

func slug(text string) string {
	pieces := strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return (r < 'a' || r > 'z') && (r < '0' || r > '9') && r != '.' && r != '_' })
	const longest = 70 // Ollama takes names of up to 80 characters
	return fmt.Sprintf("%.*s", longest, strings.Join(pieces, "-"))
}

func mlxCommand(x *estimator.Estimate) (c Command) {
	w := x.Workload
	args := words{
		"mlx_lm.chat", "--model", c.placeholder("MLX repository", x),
		"--max-kv-size", strconv.Itoa(x.Context / x.Options.Parallel), "--max-tokens", strconv.Itoa(x.ThinkingTokens + w.Answer),
	}
	if x.ThinkingOff || x.Options.Parallel > 1 || x.Options.CacheType != estimator.CacheF16 {
		c.Notes = append(c.Notes, "mlx_lm.chat has no flags for thinking, parallel conversations or a quantized cache.")
	}
	c.Line = shellescape.QuoteCommand(args)
	return c
}
