package measure

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"reflect"
	"slices"
	"strings"

	"tokcast/internal/runtime/pasted"
)

// Imported is what came of pasted output.
type Imported struct {
	Entries []Entry
	// Known counts the tests that were kept before, and Blends those that mix
	// reading and writing. Both are left out.
	Known, Blends int
}

// Import keeps each test in the output of llama-bench or of `ollama run --verbose` as a run.
// It is this computer's only where it shows itself to be, or the user says so.
func (b *Book) Import(output io.Reader, told Told) (imported Imported, err error) {
	fresh, blends, err := b.readRuns(output, told)
	if err != nil {
		return imported, err
	}
	var ids []int
	if err := b.update(func(c *contents) error {
		for _, r := range fresh {
			id, err := c.addOnce(r)
			if err != nil {
				return err
			}
			if id > 0 {
				ids = append(ids, id)
			}
		}
		return nil
	}); err != nil {
		return imported, err
	}
	return Imported{Entries: b.entriesOf(ids), Known: len(fresh) - len(ids), Blends: blends}, nil
}

func (b *Book) readRuns(output io.Reader, told Told) (runs []Run, blends int, err error) {
	s, err := b.read(told)
	if err != nil {
		return nil, 0, err
	}
	here := told.Settings.OnThisComputerUnchanged()
	if told.Here && !here {
		return nil, 0, WrongError{errors.New("it is said to be this computer's, and is given other hardware too")}
	}
	tests, blends, err := pasted.Read(output)
	if err != nil {
		return nil, 0, WrongError{err}
	}
	// To name this computer as the machine is to vouch for it too.
	vouched, this := told.Here || (here && strings.TrimSpace(told.Settings.Machine) != ""), b.home.This()
	for _, test := range tests {
		why := foreign(&test, &this)
		if vouched {
			why = ""
		} else if here {
			why = stranger(&test, &this)
		}
		r := b.newRun(test.Result, s, why)
		r.Pasted = true
		runs = append(runs, r)
	}
	return runs, blends, nil
}

// addOnce gives 0 for a run that is kept already, unless it now comes with the hardware that it lacked.
func (c *contents) addOnce(r Run) (id int, err error) {
	i := slices.IndexFunc(c.Runs, func(old Run) bool { return reflect.DeepEqual(old.Result, r.Result) })
	if i < 0 {
		r, err = c.add(r)
		return r.ID, err
	}
	old := &c.Runs[i]
	if old.Machine != nil || r.Machine == nil {
		return 0, nil
	}
	old.Machine, old.Elsewhere, old.Subject = r.Machine, r.Elsewhere, cmp.Or(r.Subject, old.Subject)
	return old.ID, nil
}

func (b *Book) entriesOf(ids []int) (entries []Entry) {
	for _, id := range ids {
		if e, err := b.Entry(id); err == nil {
			entries = append(entries, e)
		}
	}
	return entries
}

// isPasted holds for llama-bench's runs of format 1 too, which lack the mark.
func (r *Run) isPasted() bool { return r.Pasted || r.Program.Bench }

// Unclaimed reports whether it is a pasted run whose hardware nobody has given.
func (r *Run) Unclaimed() bool { return r.isPasted() && r.Machine == nil && !r.Model.Cloud }

// Claim takes the user's word that pasted runs are this computer's. With an error it changes none.
func (b *Book) Claim(ids ...int) ([]Entry, error) {
	this := b.home.This()
	err := b.update(func(c *contents) error {
		for _, id := range ids {
			i, err := c.find(id)
			if err != nil {
				return err
			}
			switch r := &c.Runs[i]; {
			case r.Unclaimed():
				r.Machine, r.Elsewhere = &this, ""
			case !r.ranOn(&this):
				return fmt.Errorf("run %d cannot be claimed: %s", id, r.excluded(&this))
			}
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	return b.entriesOf(ids), nil
}
