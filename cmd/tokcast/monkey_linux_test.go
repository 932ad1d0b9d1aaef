package main

import (
	"math/rand/v2"
	"strconv"
	"strings"
	"time"
)

// screenTitles are the sidebar's entries, from the top.
var screenTitles = []string{"Home", "Models", "Compare", "Capacity", "Machine", "Learn"}

var (
	monkeyKeys = strings.Fields(`Tab Tab Tab shift+Tab space space Return Return Escape Up Down Down Left Right
		Home End Prior Next BackSpace Delete ctrl+a ctrl+c ctrl+v ctrl+x ctrl+z ctrl+f ctrl+1 ctrl+2 ctrl+3 ctrl+4 ctrl+5 ctrl+6`)
	monkeyWords = []string{
		"0", "1", "2", "12", "64", "-1", "0.001", "2500", "32k", "1e309", "NaN", "99999999999999999999", "1,5", "24 GB", "$900",
		"qwen", "llama 8b", "gpt-oss", "4090", "2x 3090", "m4 max", "none", "DDR5-6000", "Q4_K_M", "all",
		" ", "a/b", "a.json", "%s%d", `"<*_[\`, strings.Repeat("wide ", 12),
	}
)

// monkey gives a window random input. The seed fixes what it does, though what
// a click meets depends on what has been drawn by then.
type monkey struct {
	*sandboxed
	random        *rand.Rand
	width, height int
	visits, acts  int
}

func newMonkey(window *sandboxed, seed uint64) *monkey {
	m := &monkey{sandboxed: window, random: rand.New(rand.NewPCG(seed, 0)), width: 1340, height: 700}
	m.await("its advice", m.advised)
	return m
}

// play visits every screen in turn, at least once, with so many acts on each.
func (m *monkey) play(length time.Duration, acts int) {
	for start := time.Now(); time.Since(start) < length || m.visits < len(screenTitles); m.visits++ {
		m.open(m.visits % len(screenTitles))
		for range acts {
			m.act()
			time.Sleep(30 * time.Millisecond) // lets frames be drawn between acts
			if m.acts++; m.acts%5 == 0 {
				m.resize(m.width, m.height)
			}
		}
	}
	m.resize(m.width, m.height)
}

// open closes what pop-ups it can, with keys and with clicks on the sidebar, and then opens a screen.
func (s *sandboxed) open(screen int) {
	s.do("key Escape Escape mousemove 34 78 click 1 click 1 key ctrl+%d", screen+1)
}

func (m *monkey) act() {
	x, y := m.target()
	switch roll := m.random.IntN(100); {
	case roll < 45:
		m.do("mousemove %d %d click --delay 0 1", x, y)
	case roll < 49:
		m.do("mousemove %d %d click --delay 10 --repeat 2 %d", x, y, 1+m.random.IntN(3))
	case roll < 66:
		m.xdotool("key", "--repeat", strconv.Itoa(1+m.random.IntN(3)), m.oneOf(monkeyKeys), m.oneOf(monkeyKeys))
	case roll < 78:
		m.xdotool("key", m.oneOf([]string{"ctrl+a", "Tab", "End"}), "type", "--delay", "2", "--", m.oneOf(monkeyWords))
	case roll < 86:
		toX, toY := m.target()
		m.do("mousemove %d %d mousedown 1 mousemove %d %d sleep 0.03 mousemove %d %d sleep 0.03 mouseup 1", x, y, (x+toX)/2, y, toX, toY)
	case roll < 97:
		m.do("mousemove %d %d click --delay 1 --repeat %d %d", x, y, 1+m.random.IntN(20), 4+min(1, m.random.IntN(3)))
	default:
		m.width, m.height = min(1340, 670+m.random.IntN(1000)), min(760, 370+m.random.IntN(600))
		m.resize(m.width, m.height)
	}
}

func (m *monkey) oneOf(choices []string) string { return choices[m.random.IntN(len(choices))] }

// target is a point beside the screens' entries, at an edge in the picture where
// it finds one, since most of a window is empty.
func (m *monkey) target() (x, y int) {
	const tries, sidebarWidth, entriesEnd = 12, 68, 354
	for try := range tries {
		atX, atY := m.random.IntN(m.width-3), m.random.IntN(m.height)
		if atX < sidebarWidth && atY < entriesEnd {
			atX += sidebarWidth
		}
		if try == 0 || m.colour(atX, atY) != m.colour(atX+3, atY) {
			x, y = atX, atY
		}
	}
	return x, y
}
