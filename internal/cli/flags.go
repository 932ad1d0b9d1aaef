package cli

import (
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"tokcast/internal/forecast/settings"
)

// switches are the settings that mean "on" where they stand alone.
var switches = []string{"flash-attn", "vision", "thinking"}

// addSettings gives a command the flags of some groups of settings.
func addSettings(cmd *cobra.Command, s *settings.Settings, groups ...settings.Group) {
	flags := cmd.Flags()
	flags.SortFlags = false
	for _, field := range s.Fields() {
		if slices.Contains(groups, field.Group) {
			flags.StringVar(field.Value, field.Name, "", field.Usage)
		}
	}
	for _, name := range switches {
		if flag := flags.Lookup(name); flag != nil {
			flag.NoOptDefVal = "on"
		}
	}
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
	name, isFlag := strings.CutPrefix(arg, "--")
	return isFlag && slices.Contains(switches, name)
}

// flagUsages wraps the help to the page, and writes a switch's value plainly.
func flagUsages(flags *pflag.FlagSet) string {
	return strings.NewReplacer(`on[="on"]`, "[on|off] ", `mode[="on"]`, "[mode]     ").Replace(flags.FlagUsagesWrapped(pageWidth))
}

func switchedOn(name, text string) (bool, error) {
	word, err := settings.Word(name, text, "on", "off")
	return word == "on", err
}
