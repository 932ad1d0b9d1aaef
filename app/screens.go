package app

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"tokcast/app/internal/capacity"
	"tokcast/app/internal/compare"
	"tokcast/app/internal/home"
	"tokcast/app/internal/learn"
	"tokcast/app/internal/machine"
	"tokcast/app/internal/models"
	"tokcast/app/internal/state"
	"tokcast/app/internal/widgets"
)

// screen is what the sidebar leads to.
type screen interface {
	View() fyne.CanvasObject
	// Leave is called when another screen takes its place.
	Leave()
}

// searchable is a screen with a search for Ctrl+F to reach.
type searchable interface{ Find() }

// receptive is a screen that takes the files that are dropped on the window.
type receptive interface{ Drop(paths []string) }

// enterable is a screen that is told when it comes into view.
type enterable interface{ Enter() }

// destination is an entry of the sidebar. Its screen is built on the first visit.
type destination struct {
	title string
	icon  fyne.Resource
	build func(*shell) screen
}

const modelsTitle, compareTitle = "Models", "Compare"

// screens lists the sidebar's entries, home first.
func screens(shared *state.State, clock widgets.Clock) []destination {
	return []destination{
		{"Home", theme.HomeIcon(), func(s *shell) screen { return home.New(shared, clock, s.ways()) }},
		{modelsTitle, theme.ListIcon(), func(*shell) screen { return models.New(shared, clock) }},
		{compareTitle, theme.GridIcon(), func(*shell) screen { return compare.New(shared, clock) }},
		{"Capacity", theme.AccountIcon(), func(*shell) screen { return capacity.New(shared) }},
		{"Machine", theme.ComputerIcon(), func(*shell) screen { return machine.New(shared) }},
		{learnTitle, theme.HelpIcon(), func(*shell) screen { return learn.New(shared, clock) }},
	}
}

// ways lead on from Home.
func (s *shell) ways() home.Ways {
	return home.Ways{
		Details: func() { s.visit(modelsTitle).(*models.Screen).ShowChosen() },
		List:    func() { s.visit(modelsTitle).(*models.Screen).ShowList() },
		New:     func() { s.visit(modelsTitle).(*models.Screen).ShowNew() },
		Shop:    func() { s.visit(compareTitle).(*compare.Screen).WhatToBuy() },
	}
}
