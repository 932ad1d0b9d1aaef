// Package measure keeps the runs that the user timed, sets them beside their
// forecasts, and calibrates this computer on those that count.
package measure

import (
	"fmt"
	"slices"
	"sync"
	"time"

	"tokcast/catalog"
	"tokcast/estimator"
	"tokcast/internal/base/store"
	"tokcast/internal/forecast/settings"
	"tokcast/internal/model/modelfile"
	"tokcast/internal/runtime"
)

// Run is a timed run, with all that it takes to forecast it again.
type Run struct {
	// ID is never given to another run.
	ID   int       `json:"id"`
	When time.Time `json:"when"`
	runtime.Result
	// Subject is nil until the model is known.
	Subject *Subject `json:"subject,omitempty"`
	// Machine is the hardware as it was then, or nil where it is unknown.
	Machine *catalog.Machine `json:"machine,omitempty"`
	// Elsewhere says how the run is known to be from another computer.
	Elsewhere string `json:"elsewhere,omitempty"`
	OnBattery bool   `json:"on_battery,omitempty"`
	// Pasted marks a run that was imported, and not timed by Tokcast.
	Pasted bool `json:"pasted,omitempty"`
	// Evidence marks the runs of a test drive, which have Margins, and a Build where the runtime's program was at hand.
	Evidence estimator.Evidence `json:"evidence,omitempty"`
	Margins  estimator.Margins  `json:"margins,omitzero"`
	Build    *Build             `json:"build,omitempty"`
}

// Subject is the model of a run.
type Subject struct {
	Model *catalog.Model `json:"-"`
	// Listed is its id in the catalog. Any other model is kept as a Copy, which outlives its file.
	Listed string            `json:"listed,omitempty"`
	Copy   *modelfile.Stored `json:"model,omitempty"`
	Quant  string            `json:"quant"`
	// FileSize is 0 where the model's own sizes hold.
	FileSize catalog.Bytes `json:"file_size,omitempty"`
	// Assumed says what had to be taken on trust in naming it.
	Assumed string `json:"assumed,omitempty"`
}

type contents struct {
	LastID int   `json:"last_id"`
	Runs   []Run `json:"runs"`
}

const mostRuns = 1000

var format = store.Format[contents]{Topic: "runs", Version: 2, MostMB: 64, Check: func(c *contents) error {
	for i := range c.Runs {
		r := &c.Runs[i]
		if err := r.restore(); err != nil {
			return fmt.Errorf("in run %d, %w", r.ID, err)
		}
	}
	return nil
}}

// restore checks a stored run, and finds its model.
func (r *Run) restore() error {
	s := r.Subject
	if err := r.Timing.Check(); err != nil || s == nil {
		return err
	}
	s.Model = (*catalog.Model)(s.Copy)
	if s.Model != nil && s.Model.Source != nil {
		return modelfile.Restore(s.Model)
	}
	if s.Model != nil {
		return s.Model.Validate()
	}
	if s.Model = catalog.ModelWithID(s.Listed); s.Model == nil {
		r.Subject = nil // the catalog has dropped it, and it can be named again
	}
	return nil
}

// Book holds the runs. Every change is written at once, on top of whatever
// another program has written. It is safe for concurrent use.
type Book struct {
	document store.Document[contents]
	home     settings.Home

	lock    sync.Mutex
	loaded  *contents
	problem error
	lessons *lessons
}

// Open gives the runs in a store, which is read on first use. Home gives this
// computer, and the models that runs can name.
func Open(s store.Store, home settings.Home) *Book {
	home.Calibration = nil
	return &Book{document: store.Document[contents]{Store: s, Format: format}, home: home}
}

// Home is the one that Open was given, with the calibration. It follows every later change.
func (b *Book) Home() settings.Home {
	home := b.home
	home.Calibration = b.Calibration
	return home
}

// Reload reads the store again, to see what another program has changed.
func (b *Book) Reload() {
	b.lock.Lock()
	defer b.lock.Unlock()
	b.loaded = nil
}

// Problem says why the stored file, once it was read, cannot be used. The book
// is then empty, and refuses changes.
func (b *Book) Problem() error {
	b.lock.Lock()
	defer b.lock.Unlock()
	return b.problem
}

func (b *Book) current() *contents {
	b.lock.Lock()
	defer b.lock.Unlock()
	if b.loaded == nil {
		c, err := b.document.Load()
		b.loaded, b.problem = &c, err
	}
	return b.loaded
}

func (b *Book) update(change func(*contents) error) error {
	b.lock.Lock()
	defer b.lock.Unlock()
	c, err := b.document.Update(change)
	if err == nil {
		b.loaded, b.problem = &c, nil
	}
	return err
}

func (c *contents) add(r Run) (Run, error) {
	if len(c.Runs) >= mostRuns {
		return r, fmt.Errorf("the limit of %d runs is reached; forget some first", mostRuns)
	}
	c.LastID++
	r.ID, r.When = c.LastID, time.Now().Truncate(time.Second)
	c.Runs = append(c.Runs, r)
	return r, nil
}

func (c *contents) find(id int) (int, error) {
	i := slices.IndexFunc(c.Runs, func(r Run) bool { return r.ID == id })
	if i < 0 {
		return 0, fmt.Errorf("there is no run %d", id)
	}
	return i, nil
}

// Forget deletes runs, and with them their part in the calibration. With an error it deletes none.
func (b *Book) Forget(ids ...int) error {
	return b.update(func(c *contents) error {
		for _, id := range ids {
			if _, err := c.find(id); err != nil {
				return err
			}
		}
		c.Runs = slices.DeleteFunc(c.Runs, func(r Run) bool { return slices.Contains(ids, r.ID) })
		return nil
	})
}

// ForgetAll deletes every run, which undoes the calibration, and counts them.
func (b *Book) ForgetAll() (forgotten int, err error) {
	err = b.update(func(c *contents) error {
		forgotten, c.Runs = len(c.Runs), nil
		return nil
	})
	return forgotten, err
}

// Entries lists the runs, the latest first.
func (b *Book) Entries() (entries []Entry) {
	c := b.current()
	for _, r := range slices.Backward(c.Runs) {
		entries = append(entries, b.entry(r, b.learn(c)))
	}
	return entries
}

// Entry gives one run.
func (b *Book) Entry(id int) (Entry, error) {
	c := b.current()
	i, err := c.find(id)
	if err != nil {
		return Entry{}, err
	}
	return b.entry(c.Runs[i], b.learn(c)), nil
}

// Calibration is what the runs that count say of this computer, or nil where there are none.
func (b *Book) Calibration() *estimator.Calibration {
	if c := b.current(); len(c.Runs) > 0 {
		return b.learn(c).calibration
	}
	return nil
}
