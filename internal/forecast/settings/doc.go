// Package settings is the one path from what a user types or picks to a
// forecast. The window and the terminal both take it, so they cannot disagree.
//
// To add a setting, give it a string in [Settings] and an entry in the table
// below that, both in table.go. It is then a flag with its help and completions,
// a key of estimate --batch, a field of the window's More form and a remembered
// preference, and a word outside its Choices is refused. The entry's read puts it
// into the estimator's options, and its phrase names it wherever a set-up is
// described. Code that needs a choice but no forecast calls [Settings.Choice].
package settings
