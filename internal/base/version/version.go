// Package version says which Tokcast this is.
package version

import "tokcast/catalog"

// Number is the release. FyneApp.toml repeats it for the packages.
const Number = "0.2.0"

// Line is what --version prints.
const Line = "Tokcast " + Number + ", catalog of " + catalog.Date
