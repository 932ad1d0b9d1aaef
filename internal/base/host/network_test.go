package host

import (
	"net"
	"testing"
)

func TestWhichInterfacesLeadOut(t *testing.T) {
	const up = net.FlagUp | net.FlagRunning
	for _, c := range []struct {
		name, address string
		flags         net.Flags
		want          bool
	}{
		{"wlan0", "192.168.1.20", up, true},
		{"en0", "2001:db8::5", up, true},
		{"eth0", "192.168.1.20", net.FlagUp, false},
		{"lo", "127.0.0.1", up | net.FlagLoopback, false},
		{"Wi-Fi", "169.254.3.4", up, false},
		{"awdl0", "fe80::1", up, false},
		{"docker0", "172.17.0.1", up, false},
	} {
		if got := leadsOut(net.Interface{Name: c.name, Flags: c.flags}, []net.Addr{&net.IPNet{IP: net.ParseIP(c.address)}}); got != c.want {
			t.Errorf("%s at %s leads out: %v", c.name, c.address, got)
		}
	}
}
