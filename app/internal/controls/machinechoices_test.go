package controls

import (
	"testing"

	"tokcast/catalog"
	"tokcast/internal/forecast/settings"
)

func TestEveryMachineChoiceWorksAndIsFound(t *testing.T) {
	all := machineChoices()
	for i, choice := range all {
		s := settings.Settings{CPU: "left over", Backend: "cuda", Runtime: "mlx"}
		choice.apply(&s, false)
		if _, err := s.Estimator(settings.Home{This: catalog.Typical}); err != nil {
			t.Errorf("%s: %v", choice.name, err)
		}
		if i%10 > 0 || choice.gpu == "" {
			continue
		}
		if found := matching(all, choice.name); len(found) == 0 || found[0] != choice {
			t.Errorf("searching for %s finds %v", choice.name, found)
		}
	}
}

func TestALaptopGPUComesInAnAssumedLaptop(t *testing.T) {
	const laptop, desktop = "8-core laptop CPU", "8-core desktop CPU"
	for _, c := range []struct {
		typed    string
		keepHost bool
		cpu      string
		gib      catalog.Bytes
	}{
		{"4060 laptop", false, laptop, 16},
		{"780M", false, laptop, 16},
		{"typical laptop", false, laptop, 16},
		{"4060 laptop", true, desktop, 64},
		{"4090", false, desktop, 64},
	} {
		s := settings.Settings{RAM: "128"}
		matching(machineChoices(), c.typed)[0].apply(&s, c.keepHost)
		m, err := s.Hardware(settings.Home{This: catalog.Typical})
		if err != nil || m.CPU.Name != c.cpu || m.RAM.Size != catalog.From(catalog.Assumed, c.gib*catalog.GiB) {
			t.Errorf("%+v gives a %s with %+v, and %v", c, m.CPU.Name, m.RAM.Size, err)
		}
	}
}
