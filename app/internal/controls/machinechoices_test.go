package controls

import (
	"fmt"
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

func TestThePickerLeadsWithWhatANameMeans(t *testing.T) {
	all := machineChoices()
	for typed, want := range map[string]string{
		"3060": "NVIDIA RTX 3060 12GB, 64", "geforce rtx 3060ti": "NVIDIA RTX 3060 Ti 8GB, 64", "2x 3090": "2x NVIDIA RTX 3090 24GB, 64",
		"macbook m4 pro": "MacBook Pro 14 M4 Pro 16-core 24GB, 24", "macbook pro m4": "MacBook Pro 14 M4 10-core 16GB, 16",
		"macbook air m2 16gb": "MacBook Air 13 M2 8-core 16GB, 16", "m1 16gb": "Apple M1 7-core, 16", "m4": "Apple M4 8-core, 16",
		"ryzen 5 5600g": "AMD Ryzen 5 5600G, 32", "n100": "Intel N100, 16", "q6600": "q6600, 16", "7600": "AMD RX 7600 8GB, 64",
		"i7-7700": "Intel Core i7-7700, 32", "i7-2600": "i7-2600, 16", "2x xeon gold 6138": "2x Intel Xeon Gold 6138, 192",
	} {
		var s settings.Settings
		matching(all, typed)[0].apply(&s, false)
		if m, err := s.Hardware(settings.Home{}); err != nil || fmt.Sprint(m.Name, ", ", m.RAM.Size.Value.GiB()) != want {
			t.Errorf("%q gives the %s with %v GiB, and %v", typed, m.Name, m.RAM.Size.Value.GiB(), err)
		}
	}
	if found := matching(all, "GeForce 840M"); len(found) > 0 {
		t.Errorf("a GeForce finds %v", found)
	}
}
