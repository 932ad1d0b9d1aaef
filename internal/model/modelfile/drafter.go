package modelfile

import (
	"cmp"
	"fmt"
	"path"
	"path/filepath"
	"strings"

	"tokcast/internal/model/purpose"
)

// Drafter is a side file that proposes tokens for a model to check. It cannot run alone,
// so it is the error that comes of opening one.
type Drafter struct {
	// Method is "mtp", "eagle3", "dflash" or "dspark".
	Method string `json:"method"`
	// Of is its model's name, as far as its own names tell. It may be empty.
	Of string `json:"of,omitempty"`
}

func (d *Drafter) Error() string {
	return fmt.Sprintf("it is a drafter (%s) that speeds up %s, not a chat model itself; open that model instead", d.Method, cmp.Or(d.Of, "another model"))
}

func (d *Drafter) Unwrap() error { return purpose.Drafter }

// Serves reports whether a name is that of the drafter's model.
func (d *Drafter) Serves(name string) bool { return key(d.Of) != "" && key(d.Of) == key(name) }

var (
	// llama.cpp's conversion puts the method first. Its older downloads put the repository before that.
	drafterPrefix = pattern(`(?i)(?:^|-GGUF_)(mtp|eagle3|dflash|dspark)[-_.]`)
	// Whole models that hold their own drafter have these words too.
	drafterWord = pattern(`(?i)(?:^|[-_. ])(mtp|eagle3|dflash|dspark|assistant)\d*($|[-_. ])`)
)

// IsDrafter reports whether a file is named as only a drafter is.
func IsDrafter(name string) bool { return drafterPrefix().MatchString(filepath.Base(name)) }

// MayBeDrafter reports whether a file's name speaks of drafting at all.
func MayBeDrafter(name string) bool { return drafterWord().MatchString(Stem(name)) }

// drafter is nil for any other file.
func (w *weights) drafter(name string) *Drafter {
	file, method := Stem(w.first), ""
	switch named := drafterPrefix().FindStringSubmatchIndex(file); {
	case named != nil:
		file, method = file[named[1]:], strings.ToLower(file[named[2]:named[3]])
	case w.hasTensor("markov_w"), w.hasTensor("dspark"), w.architecture == "dspark":
		method = "dspark"
	case strings.HasPrefix(w.architecture, "dflash"):
		method = "dflash"
	case strings.HasPrefix(w.architecture, "eagle"):
		method = "eagle3"
	case purpose.OfArchitecture(w.architecture) == purpose.Drafter, w.own("nextn_predict_layers") > 0 && (w.depth() == 0 || !w.hasTensor("blk.0.")):
		method = "mtp"
	default:
		return nil
	}
	bare := func(name string) string { return drafterWord().ReplaceAllString(name, "$2") }
	c := knownNames{file: bare(file), stated: bare(path.Base(name))}
	if key(c.file) == "" || strings.HasPrefix(c.file, "sha256") {
		c.file = ""
	}
	if key(c.file+c.stated) == "" {
		return &Drafter{Method: method}
	}
	return &Drafter{Method: method, Of: c.title()}
}

// isDrafterAt reads a header only where the name leaves a doubt.
func isDrafterAt(path string) bool {
	if !MayBeDrafter(path) || IsDrafter(path) {
		return IsDrafter(path)
	}
	w, err := readFiles([]string{path})
	return err == nil && w.Header != nil && w.Number("split.count") < 2 && w.drafter("") != nil
}
