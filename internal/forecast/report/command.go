package report

import (
	"fmt"

	"tokcast/catalog"
	"tokcast/estimator"
	"tokcast/internal/base/text"
)

// Command is a launch plan as it is printed.
type Command struct {
	// Shell says where to paste the Line. Link, if there is one, opens the file in the runtime's own window.
	Line, Shell, Link string
	// Notes say what must be filled in, or what the line cannot carry.
	Notes []string
	// Incomplete says that the line has a part to fill in.
	Incomplete bool
}

// Build names the oldest llama.cpp that runs a model, where that is recent: "llama.cpp b9494 (2026-06)".
func Build(m *catalog.Model) string {
	switch t := m.Traits; {
	case t.Build == "":
		return ""
	case t.BuildMonth == "":
		return "llama.cpp " + t.Build
	}
	return "llama.cpp " + m.Traits.Build + " (" + m.Traits.BuildMonth + ")"
}

// Origin says where a forecast's file comes from, in a sentence.
func Origin(s *estimator.Summary) string {
	d := s.Download
	switch {
	case d == nil:
		return "No file of this quantization is known to be published for " + s.Runtime.Title + "."
	case d.OnDisk():
		return "The file is on this computer."
	case d.Tag != "":
		return text.Printable("It downloads " + Download(s.File) + " as " + d.Tag + ".")
	case d.Parts() > 1:
		return text.Printable(fmt.Sprintf("It downloads %s, in %d parts, from %s on Hugging Face.", Download(s.File), d.Parts(), d.Repo))
	}
	return text.Printable("It downloads " + Download(s.File) + " from " + d.Repo + " on Hugging Face.")
}

// NotPublished marks a row whose file the runtime cannot fetch.
const NotPublished = "not published"

// NearestObtainable is the quantization nearest in size to x that fits and can be had, or nil.
func NearestObtainable(x *estimator.Estimate, quants []*estimator.Estimate) (nearest *estimator.Estimate) {
	distance := func(q *estimator.Estimate) catalog.Bytes { return max(q.File, x.File) - min(q.File, x.File) }
	for _, q := range quants {
		if q.Fit != estimator.NoFit && q.Obtainable() && q.Runtime.Format == x.Runtime.Format && (nearest == nil || distance(q) < distance(nearest)) {
			nearest = q
		}
	}
	return nearest
}
