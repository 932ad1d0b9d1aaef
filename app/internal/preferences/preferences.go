// Package preferences keeps how the window was left.
package preferences

import (
	"tokcast/internal/base/store"
	"tokcast/internal/forecast/settings"
)

// Window is how the window was left.
type Window struct {
	// Settings holds the settings that were typed, under their flags' names.
	Settings map[string]string `json:"settings,omitempty"`
	// Model is the chosen model's id.
	Model string `json:"model,omitempty"`
	// DriveOffered says that the user has answered the offer of a test drive.
	DriveOffered bool `json:"drive_offered,omitempty"`
	// Width and Height are the window's, before scaling, or 0 for the default.
	Width  float32 `json:"width,omitempty"`
	Height float32 `json:"height,omitempty"`
	// Theme is "light" or "dark", or empty to follow the system.
	Theme string `json:"theme,omitempty"`
	// Screen is the title of the one in view, or empty for the first.
	Screen string `json:"screen,omitempty"`
}

// Stored is the window's document.
func Stored(s store.Store) store.Document[Window] {
	return store.Document[Window]{Store: s, Format: store.Format[Window]{Topic: "window", Version: 2, MostMB: 1}}
}

// Last gives the settings that Remember was given.
func (p *Window) Last() (s settings.Settings) {
	for _, field := range s.Fields() {
		*field.Value = p.Settings[field.Key]
	}
	return s
}

// Remember keeps the settings, beside any that only a later version knows.
func (p *Window) Remember(s settings.Settings) {
	if p.Settings == nil {
		p.Settings = map[string]string{}
	}
	for _, field := range s.Fields() {
		p.Settings[field.Key] = *field.Value
		if *field.Value == "" {
			delete(p.Settings, field.Key)
		}
	}
}
