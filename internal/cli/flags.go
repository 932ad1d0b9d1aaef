package cli

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"tokcast/internal/feature/capacity"
	"tokcast/internal/forecast/settings"
)

// addSettings gives a command the flags of some groups of settings.
func addSettings(cmd *cobra.Command, s *settings.Settings, groups ...settings.Group) {
	cmd.Flags().SortFlags = false
	for _, field := range s.Fields() {
		if slices.ContainsFunc(groups, field.In) {
			addFlag(cmd, field)
		}
	}
}

// addFlag gives a command a field's flag, and has the shell offer its choices.
func addFlag(cmd *cobra.Command, field settings.Field) *pflag.Flag {
	cmd.Flags().StringVar(field.Value, field.Key, "", field.Usage())
	flag := cmd.Flags().Lookup(field.Key)
	if field.IsSwitch() {
		flag.NoOptDefVal = "on"
	}
	if field.Choices != nil {
		complete(cmd, field.Key, func(typed string) []string { return beginningWith(typed, field.Choices) })
	}
	return flag
}

// joinSwitches turns "--flash-attn off" into "--flash-attn=off", since pflag
// takes no separate value for a flag that can stand alone.
func joinSwitches(args []string) []string {
	joined := make([]string, 0, len(args))
	for i, arg := range args {
		if i > 0 && isSwitch(args[i-1]) && settings.SwitchWord(arg) && !slices.Contains(args[:i], "--") {
			joined[len(joined)-1] += "=" + arg
		} else {
			joined = append(joined, arg)
		}
	}
	return joined
}

func isSwitch(arg string) bool {
	key, isFlag := strings.CutPrefix(arg, "--")
	field, _ := settings.Find(slices.Concat(new(settings.Settings).Fields(), new(capacity.Options).Fields()), key)
	return isFlag && field.IsSwitch()
}

// switchValue is how pflag writes the value of a flag that can stand alone.
var switchValue = regexp.MustCompile(`(\w+)\[="on"\]`)

// flagUsages wraps the help to the page, and writes a switch's value plainly.
func flagUsages(flags *pflag.FlagSet) string {
	return switchValue.ReplaceAllStringFunc(flags.FlagUsagesWrapped(pageWidth), func(written string) string {
		name, _, _ := strings.Cut(written, "[")
		if name == "on" {
			name = "on|off"
		}
		return fmt.Sprintf("%-*s", len(written), "["+name+"]")
	})
}

func switchedOn(name, text string) (bool, error) {
	word, err := settings.Word(name, text, "on", "off")
	return word == "on", err
}
