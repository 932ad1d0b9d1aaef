package host

import (
	"net"
	"slices"
	"strings"
)

// virtual are the prefixes of the interfaces that containers and virtual machines add, which lead nowhere by themselves.
var virtual = []string{"docker", "br-", "veth", "virbr", "vmnet", "vboxnet", "lxcbr", "lxdbr", "podman"}

// Offline reports whether no network interface leads out of this computer. It sends nothing,
// so a network with no way to the internet counts as online, as does one that cannot be read.
func Offline() bool {
	interfaces, err := net.Interfaces()
	return err == nil && !slices.ContainsFunc(interfaces, func(i net.Interface) bool {
		addresses, err := i.Addrs()
		return err != nil || leadsOut(i, addresses)
	})
}

func leadsOut(i net.Interface, addresses []net.Addr) bool {
	if i.Flags&net.FlagRunning == 0 || i.Flags&net.FlagLoopback != 0 || slices.ContainsFunc(virtual, func(p string) bool { return strings.HasPrefix(i.Name, p) }) {
		return false
	}
	return slices.ContainsFunc(addresses, func(a net.Addr) bool {
		network, ok := a.(*net.IPNet)
		return ok && network.IP.IsGlobalUnicast()
	})
}
