package machines

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"tokcast/catalog"
	"tokcast/internal/forecast/settings"
)

// ErrNameTaken marks a name that a saved machine already has.
var ErrNameTaken = errors.New("a saved machine has that name")

func (c *contents) index(name string) int {
	return slices.IndexFunc(c.Saved, func(s saved) bool { return settings.SameName(s.Machine.Name, name) })
}

func (c *contents) find(name string) (int, error) {
	if i := c.index(name); i >= 0 {
		return i, nil
	}
	if len(c.Saved) == 0 {
		return 0, fmt.Errorf("%.60q is no saved machine; none is saved yet", name)
	}
	var names []string
	for _, s := range c.Saved {
		names = append(names, s.Machine.Name)
	}
	return 0, fmt.Errorf("%.60q is no saved machine; use one of: %.300s", name, strings.Join(names, ", "))
}

func taken(name string) error { return fmt.Errorf("%q: %w; choose another", name, ErrNameTaken) }

// Saved lists the saved machines with their corrections, in the order of their names.
func (l *Library) Saved() (machines []catalog.Machine) {
	for _, s := range l.current().Saved {
		m, _ := s.subject().corrected() // checked on reading
		machines = append(machines, m)
	}
	slices.SortFunc(machines, func(a, b catalog.Machine) int {
		return strings.Compare(strings.ToLower(a.Name), strings.ToLower(b.Name))
	})
	return machines
}

// FreeName gives the name, or with a number the first like it that can be saved under.
func (l *Library) FreeName(name string) string {
	free := fmt.Sprintf("%.*s", longestName, name)
	for n := 2; l.Editable(free) || builtIn(free); n++ {
		free = fmt.Sprintf("%.*s %d", longestName-6, name, n)
	}
	return free
}

// Save keeps a machine under a new name.
func (l *Library) Save(name string, m catalog.Machine) error {
	return l.put(name, saved{Machine: m}, false)
}

// Replace keeps a machine, in place of any that has the name.
func (l *Library) Replace(name string, m catalog.Machine) error {
	return l.put(name, saved{Machine: m}, true)
}

func (l *Library) put(name string, s saved, replace bool) (err error) {
	s.Machine = s.Machine.Clone()
	s.Machine.Warnings = nil
	s.Machine.Name, err = cleanName(name)
	if err != nil {
		return err
	}
	if err := check(&s.Machine); err != nil {
		return err
	}
	return l.update(func(c *contents) error {
		switch i := c.index(name); {
		case i < 0:
			c.Saved = append(c.Saved, s)
		case replace:
			c.Saved[i] = s
		default:
			return taken(c.Saved[i].Machine.Name)
		}
		return nil
	})
}

// Copy saves under a new name any machine that the settings can name.
func (l *Library) Copy(from, to string) error {
	if c := l.current(); c.index(from) >= 0 {
		return l.put(to, c.Saved[c.index(from)], false)
	}
	m, err := settings.Settings{Machine: from}.Hardware(l.Home())
	if err != nil {
		return err
	}
	return l.Save(to, m)
}

// Rename gives a saved machine another name.
func (l *Library) Rename(from, to string) error {
	to, err := cleanName(to)
	if err != nil {
		return err
	}
	return l.update(func(c *contents) error {
		i, err := c.find(from)
		if err != nil {
			return err
		}
		if other := c.index(to); other >= 0 && other != i {
			return taken(c.Saved[other].Machine.Name)
		}
		c.Saved[i].Machine.Name = to
		return nil
	})
}

// Delete removes a saved machine.
func (l *Library) Delete(name string) error {
	return l.update(func(c *contents) error {
		i, err := c.find(name)
		if err == nil {
			c.Saved = slices.Delete(c.Saved, i, i+1)
		}
		return err
	})
}
