package apptest

import "time"

// Clock is a widgets.Clock that moves only when it is told to.
type Clock struct {
	now  time.Time
	tick func()
}

// Now implements widgets.Clock.
func (c *Clock) Now() time.Time { return c.now }

// Every implements widgets.Clock, for one ticker at a time.
func (c *Clock) Every(_ time.Duration, tick func()) (stop func()) {
	c.tick = tick
	return func() { c.tick = nil }
}

// Running reports whether anything waits for a tick.
func (c *Clock) Running() bool { return c.tick != nil }

// Advance lets seconds pass, and ticks once.
func (c *Clock) Advance(seconds float64) {
	c.now = c.now.Add(time.Duration(seconds * float64(time.Second)))
	if c.tick != nil {
		c.tick()
	}
}
