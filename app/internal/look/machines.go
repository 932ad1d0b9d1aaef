package look

import (
	"strconv"

	"tokcast/internal/forecast/report"
)

// Machine is the colour of a compared machine, by its index in report.MachineColors.
func Machine(index int) Color { return Color("machine" + strconv.Itoa(index)) }

func withMachines(palette map[Color][2]uint32) map[Color][2]uint32 {
	for i, pair := range report.MachineColors {
		palette[Machine(i)] = pair
	}
	return palette
}
