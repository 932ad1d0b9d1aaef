package widgets

import (
	"slices"

	"tokcast/internal/feature/capacity"
	"tokcast/internal/forecast/settings"
)

// FieldTitle is the window's name for a setting, given its key. An error uses it
// as the form does, so that the one can be found from the other.
func FieldTitle(key string) string {
	field, _ := settings.Find(slices.Concat(new(settings.Settings).Fields(), new(capacity.Options).Fields()), key)
	return field.Title
}
