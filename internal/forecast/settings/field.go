package settings

import (
	"slices"
	"strings"

	"tokcast/catalog"
	"tokcast/estimator"
)

// Group is a set of settings that commands take or leave together. Groups are
// bits, so that one value can name several.
type Group int

// The groups.
const (
	OfMachine Group = 1 << iota
	OfFile
	OfWork
	OfRuntime

	OfRun = OfWork | OfRuntime
)

// Field describes a setting, and points to its text.
type Field struct {
	// Key names it as a flag, in a batch and in the preferences. Title names it in a form.
	Key, Title string
	Value      *string
	// Help says what it is. A word in backquotes names the flag's value.
	Help string
	// Default is what empty text stands for: a value, a choice or a few words.
	Default string
	// Term is its entry in the glossary, if it has one.
	Term string
	// Choices, where there are any, are the words that it takes. Labels, where there
	// are any, show them in a form.
	Choices, Labels []string
	Group           Group
	// Common puts it at the top of a form.
	Common bool
	// Measured says that it describes a measured run too, where the runtime does not tell.
	Measured bool

	// aliases gives the choice for each other word that people use.
	aliases map[string]string
	// needs reports whether a runtime has the setting. Nil means that all do.
	needs func(*catalog.RuntimeFacts) bool
	// read puts typed text into the options. It is nil for a setting that is read
	// together with others, as the machine's parts and the lengths of a turn are.
	read func(typed, *estimator.Options)
	// write gives the value that a forecast took for empty text, where Default cannot say it.
	write func(*estimator.Estimate, estimator.Workload) string
	// phrase words it in a set-up, or gives nothing.
	phrase func(estimator.Options) string
}

// Find gives the field with that key.
func Find(fields []Field, key string) (f Field, found bool) {
	i := slices.IndexFunc(fields, func(f Field) bool { return f.Key == key })
	if i < 0 {
		return f, false
	}
	return fields[i], true
}

// Field gives the setting with that key, which must be in the table.
func (s *Settings) Field(key string) Field {
	f, found := Find(s.Fields(), key)
	if !found {
		panic("settings: the table lacks " + key)
	}
	return f
}

// Choice gives the choice that was typed for a setting, or "" where none is understood.
func (s *Settings) Choice(key string) string {
	choice, _ := s.Field(key).Choice()
	return choice
}

// In reports whether the setting is in one of the groups.
func (f Field) In(groups Group) bool { return f.Group&groups != 0 }

// IsSwitch reports whether the setting means "on" where its flag stands alone.
func (f Field) IsSwitch() bool { return slices.Contains(f.Choices, "on") }

// AppliesTo reports whether a runtime has the setting.
func (f Field) AppliesTo(runtime *catalog.RuntimeFacts) bool {
	return f.needs == nil || f.needs(runtime)
}

// Choice gives the choice that the text names, or "" for empty text.
func (f Field) Choice() (string, error) {
	for alias, choice := range f.aliases {
		if bare(alias) == bare(*f.Value) {
			return choice, nil
		}
	}
	return Word(f.Key, *f.Value, f.Choices...)
}

// Usage is the help with the choices and the default, as a flag shows it.
func (f Field) Usage() string {
	usage := f.Help
	if f.Choices != nil {
		words := slices.Clone(f.Choices)
		for i, word := range f.Choices {
			if word == "on" && !strings.Contains(f.Help, "`") {
				words[i] = "`on`"
			}
			if word == f.Default {
				words[i] += " (default)"
			}
		}
		usage += ": " + oneOf(words)
	}
	if f.Default != "" && !slices.Contains(f.Choices, f.Default) {
		usage += " (default: " + f.Default + ")"
	}
	return usage
}

// Menu lists what a form offers, with the text that each label stands for. The
// default comes first, and its text is empty.
func (f Field) Menu() (labels, texts []string) {
	labels, texts = []string{f.Default}, []string{""}
	for i, choice := range f.Choices {
		label := choice
		if f.Labels != nil {
			label = f.Labels[i]
		}
		if choice == f.Default {
			labels[0] = label
		} else {
			labels, texts = append(labels, label), append(texts, choice)
		}
	}
	return labels, texts
}

// Placeholder is what empty text stands for in a forecast under that workload.
func (f Field) Placeholder(x *estimator.Estimate, w estimator.Workload) string {
	switch {
	case !f.AppliesTo(x.Runtime):
		return "not in " + x.Runtime.Title
	case f.write != nil:
		return f.write(x, w)
	}
	return f.Default
}

// Without gives the settings with those of some groups left empty.
func (s Settings) Without(groups Group) Settings {
	for _, f := range s.Fields() {
		if f.In(groups) {
			*f.Value = ""
		}
	}
	return s
}

// WithAuto gives the setting with Auto for its default, where that is a choice.
func (f Field) WithAuto() Field {
	if slices.Contains(f.Choices, Auto) {
		f.Default = Auto
	}
	return f
}
