package report

import (
	"fmt"
	"math"
	"strings"

	"tokcast/catalog"
	"tokcast/estimator"
	"tokcast/internal/base/text"
)

// The words in this file are for someone who has never heard of a token.

const (
	// readingSpeed is about how fast people read.
	readingSpeed estimator.TokensPerSecond = 10
	// pageTokens is a page of 500 words.
	pageTokens = 660
)

// PlainComputer names a machine by its graphics and its memory: "RTX 4060 Laptop, 16 GB of memory".
func PlainComputer(m *catalog.Machine) string {
	ram, gpus := m.RAM.Size.Value, m.Accelerators()
	if len(gpus) == 0 {
		return fmt.Sprintf("%.0f GB of memory, no graphics card in use", ram.GiB())
	}
	if gpus[0].Unified() {
		ram += gpus[0].Memory.Value
	}
	return text.Printable(fmt.Sprintf("%s, %.0f GB of memory", gpuNames(gpus), ram.GiB()))
}

// Task is a kind of work: its name, the name after "for", and what it covers.
type Task struct{ Title, Purpose, Example string }

// TaskOf describes one of the standard workloads.
func TaskOf(w estimator.Workload) Task {
	example := map[string]string{
		"chat":      "Ask questions, get things explained, and talk ideas through.",
		"documents": "Give it a long text, and ask for a summary or for answers from it.",
		"coding":    "Let a coding agent read and change the files of a project.",
		"writing":   "Have it draft long texts, such as articles and stories.",
	}[w.Name]
	return Task{capital(w.Name), w.Name, example}
}

// Byline says who makes a model, or nothing where that is unknown.
func Byline(m *catalog.Model) string {
	if m.Traits.Maker == "" {
		return ""
	}
	return "by " + text.Printable(m.Traits.Maker)
}

// GoodFor says what a model is good for, from its rating and its traits alone.
func GoodFor(x *estimator.Estimate) string {
	m := x.Model
	sentences := []string{"No test results are known for it."}
	if m.Quality.Known {
		sentences[0] = ratingInWords(&x.Summary, x.Workload)
	}
	if m.Specialty != "" {
		sentences = append(sentences, "It was made for "+text.Printable(m.Specialty)+".")
	}
	var can []string
	if x.ThinkingTokens > 0 {
		can = append(can, "thinks before it answers")
	}
	if m.CallsTools() && x.Workload.Coding {
		can = append(can, "can use an agent's tools")
	}
	if x.Options.Vision {
		can = append(can, "reads pictures")
	}
	if len(can) > 0 {
		sentences = append(sentences, "It "+strings.Join(can, ", and ")+".")
	}
	return strings.Join(sentences, " ")
}

func ratingInWords(s *estimator.Summary, w estimator.Workload) string {
	skill, basis := "knowledge and reasoning", "from public tests"
	if w.Coding {
		skill = "programming"
	}
	if s.Model.Quality.Inferred {
		basis = "a guess from similar models"
	}
	grade := "Weak"
	switch rating := math.Round(s.Quality); {
	case rating >= 80:
		grade = "Very good"
	case rating >= 60:
		grade = "Good"
	case rating >= 40:
		grade = "Fair"
	}
	return fmt.Sprintf("%s at %s: rated %.0f out of 100, %s.", grade, skill, s.Quality, basis)
}

// Fact is a figure with the words that follow it.
type Fact struct{ Value, Words string }

// PlainFacts say how a model that runs will feel, and what it takes to get it.
func PlainFacts(s *estimator.Summary, w estimator.Workload) []Fact {
	wait := Fact{capital(plainTime(s.Wait())), "until it answers"}
	if pages := w.Prompt / pageTokens; pages >= 10 {
		wait.Words = fmt.Sprintf("to read %d pages and answer", pages)
	}
	if s.ThinkingTokens > 0 {
		wait.Words += ", thinking included"
	}
	size := Fact{Download(s.File), "to download, once"}
	if s.Download.OnDisk() {
		size = Fact{"No download", "it is on this computer already"}
	}
	return []Fact{wait, plainPace(s.Decode), size}
}

// plainPace sets the speed of writing against that of reading.
func plainPace(speed estimator.TokensPerSecond) Fact {
	switch times := float64(speed / readingSpeed); {
	case times >= 1.5:
		return Fact{fmt.Sprintf("%.0f× as fast", math.Round(times)), "as you read, when it writes"}
	case times >= 0.8:
		return Fact{"About as fast", "as you read, when it writes"}
	}
	return Fact{"Slower", "than you read, when it writes"}
}

// plainTime rounds a wait as people would say it.
func plainTime(wait estimator.Seconds) string {
	switch seconds := float64(wait); {
	case seconds < 1:
		return "under a second"
	case seconds < 1.5:
		return "about a second"
	case seconds < 15:
		return fmt.Sprintf("about %.0f seconds", math.Round(seconds))
	case seconds < 92:
		return fmt.Sprintf("about %.0f seconds", 5*math.Round(seconds/5))
	case seconds < 2*3600:
		return fmt.Sprintf("about %.0f minutes", math.Round(seconds/60))
	}
	return fmt.Sprintf("about %.0f hours", math.Round(float64(wait)/3600))
}

// PlainCaveat says how a model misses the work's goal, or nothing.
func PlainCaveat(s *estimator.Summary, w estimator.Workload) string {
	switch {
	case s.TooShort:
		return "It cannot keep so much text in mind at once."
	case s.FastEnough():
		return ""
	case s.NearlyFastEnough():
		return "It is a little slower than we would like for " + TaskOf(w).Purpose + "."
	}
	return "It is slow for " + TaskOf(w).Purpose + ", so expect to wait."
}

// PlainEngine names the engine made for this kind of machine, where the model uses it or would be clearly faster with it.
func PlainEngine(r *estimator.Ranking, s *estimator.Summary) string {
	const clearly = 1.15
	about := func(s *estimator.Summary) string {
		own := s.Runtime.Format.Runtime()
		return own.Title + ", an engine made for " + own.Needs
	}
	if s.Runtime.Format.Runtime().Needs != "" {
		return "It runs on " + about(s) + "."
	}
	if other := r.OtherFormat; other != nil && other.Model == s.Model && other.Decode >= clearly*s.Decode {
		return "It would write faster on " + about(other) + "."
	}
	return ""
}

// PlainShortage says that a machine is not up to the work, or nothing.
func PlainShortage(r *estimator.Ranking, w estimator.Workload) string {
	switch {
	case r.Best == nil:
		return "No model can do this on this computer. It would take more memory."
	case r.Usable:
		return ""
	case w.Coding:
		return "No model makes a usable coding agent here: the able ones are too slow, and the quick ones too weak. " +
			"The nearest is below. Asking about code in a chat takes far less."
	}
	return "No model worth using is quick at " + TaskOf(w).Purpose + " here. The nearest is below."
}

// PlainOffline says what follows from having no network.
func PlainOffline(r *estimator.Ranking) string {
	if r.OnlyInstalled {
		return "You are offline, so these are models that you already have."
	}
	return "You are offline. This advice holds, but a download needs a connection."
}
