// Package controls holds the widgets that several screens share, and that follow
// the window's state or change it.
package controls
