package probe

import (
	"io/fs"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"

	"tokcast/catalog"
)

func system(files map[string]string) linux {
	root := fstest.MapFS{}
	for name, text := range files {
		root[name] = &fstest.MapFile{Data: []byte(text + "\n")}
	}
	return linux{root}
}

func TestLinuxLaptop(t *testing.T) {
	const (
		cpus  = "sys/devices/system/cpu/"
		apu   = "sys/bus/pci/devices/0000:c5:00.0/"
		card  = "sys/bus/pci/devices/0000:01:00.0/"
		user  = "sys/fs/cgroup/user.slice/"
		power = "sys/class/power_supply/"
	)
	root := system(map[string]string{
		"proc/sys/kernel/osrelease": "6.17.0",
		"proc/cpuinfo":              "processor\t: 0\nmodel\t\t: 116\nmodel name\t: A CPU\ncpu MHz\t\t: 400.0",
		"proc/self/status":          "Name:\ttokcast\nCpus_allowed_list:\t0-2",
		"proc/self/cgroup":          "0::/user.slice/someone.scope",

		cpus + "cpu0/cpufreq/cpuinfo_max_freq":      "5100000",
		cpus + "cpu0/topology/thread_siblings_list": "0-1",
		cpus + "cpu1/topology/thread_siblings_list": "0-1",
		cpus + "cpu2/topology/thread_siblings_list": "2",
		cpus + "cpu3/online":                        "0",
		"sys/devices/cpu_atom/cpus":                 "2",

		user + "someone.scope/memory.max": "max",
		user + "memory.max":               "1000",
		user + "memory.current":           "600",
		user + "memory.stat":              "anon 100\ninactive_file 300\nactive_file 200",

		"run/udev/data/+dmi:id": "E:MEMORY_DEVICE_0_PRESENT=0\nE:MEMORY_DEVICE_0_LOCATOR=ChannelA-DIMM0\n" +
			"E:MEMORY_DEVICE_1_SIZE=8589934592\nE:MEMORY_DEVICE_1_TYPE=DDR4\nE:MEMORY_DEVICE_1_LOCATOR=ChannelB-DIMM0\n" +
			"E:MEMORY_DEVICE_1_SERIAL_NUMBER=1234\nE:MEMORY_DEVICE_1_SPEED_MTS=2667\nE:MEMORY_DEVICE_1_CONFIGURED_SPEED_MTS=2400",

		"sys/bus/pci/devices/0000:00:00.0/class": "0x060000",
		card + "class":                           "0x030200", card + "vendor": "0x10de", card + "device": "0x28a0",
		apu + "class": "0x038000", apu + "vendor": "0x1002", apu + "device": "0x15bf", apu + "revision": "0xc1",
		apu + "mem_info_vram_total": "4096", apu + "mem_info_vram_used": "96", apu + "mem_info_gtt_total": "8192",
		apu + "hwmon/hwmon3/in1_input": "", apu + "drm/renderD129/dev": "", "dev/dri/renderD129": "",
		"usr/share/libdrm/amdgpu.ids": "15BF,\tC0,\tAnother\n15BF,\tC1,\tAMD Radeon 780M Graphics",

		power + "AC/online": "0", power + "BAT0/type": "Battery", power + "BAT0/status": "Discharging",
		power + "mouse/scope": "Device", power + "mouse/online": "1",
	})
	root.FS.(fstest.MapFS)[apu+"driver"] = &fstest.MapFile{Mode: fs.ModeSymlink, Data: []byte("../../drivers/amdgpu")}

	var got Capture
	root.read(&got)
	want := Capture{
		Kernel:  "6.17.0",
		CPU:     CPU{Brand: "A CPU", MaxMHz: 5100, Allowed: "0-2", IntelAtom: "2", Topology: []Core{{Threads: "0-1"}, {Threads: "2"}}},
		Modules: []Module{{Type: "DDR4", Locator: "ChannelB-DIMM0", Rated: 2667, Configured: 2400}},
		Cgroups: []Cgroup{{"memory.max": "max"}, {"memory.max": "1000", "memory.current": "600", "memory.stat": "inactive_file 300\nactive_file 200"}},
		Displays: []Display{
			{ID: "10de:28a0", Bus: "0000:01:00.0"},
			{
				ID: "1002:15bf", Bus: "0000:c5:00.0", Name: "AMD Radeon 780M Graphics", Driver: "amdgpu", Northbridge: true,
				VRAM: Memory{Total: 4096, Free: new(catalog.Bytes(4000))}, GTT: Memory{Total: 8192},
			},
		},
		OnBattery: new(true),
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestEmptyLinux(t *testing.T) {
	var got Capture
	system(nil).read(&got)
	if !cmp.Equal(got, Capture{}) {
		t.Errorf("got %+v", got)
	}
}

// Docker with version 1 names the host's path, and mounts that group as the root.
func TestCgroupV1InAContainer(t *testing.T) {
	got := system(map[string]string{
		"proc/self/cgroup":                           "4:memory:/docker/abc\n2:cpu,cpuacct:/docker/abc\n1:name=systemd:/\nnonsense",
		"sys/fs/cgroup/memory/memory.limit_in_bytes": "1000",
		"sys/fs/cgroup/cpu/cpu.cfs_quota_us":         "200000",
	}).cgroups()
	if diff := cmp.Diff([]Cgroup{{"memory.limit_in_bytes": "1000"}, {"cpu.cfs_quota_us": "200000"}}, got); diff != "" {
		t.Error(diff)
	}
}

func TestNVMLLibrary(t *testing.T) {
	const name = "libnvidia-ml.so.1"
	for want, files := range map[string]map[string]string{
		"":                               {"etc/ld.so.cache": "libc.so.6"},
		name:                             {"etc/ld.so.cache": "libc.so.6\x00" + name},
		"/usr/lib/wsl/lib/" + name:       {"usr/lib/wsl/lib/" + name: "", "usr/lib/" + name: "", "opt/" + name: "", "etc/ld.so.cache": name},
		"/opt/" + name:                   {"opt/" + name: "", "etc/ld.so.cache": name},
		"/run/opengl-driver/lib/" + name: {"run/opengl-driver/lib/" + name: ""},
	} {
		if got := system(files).nvmlLibrary("/nowhere:/opt"); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
