package fabric

import (
	"errors"
	"fmt"
	"net"
	"net/netip"
	"slices"
	"strings"

	"github.com/weftmpi/weft/internal/reliable"
	"github.com/weftmpi/weft/transport"
)

// maxInterfaces leaves room for two links on each, and for loopback.
const maxInterfaces = reliable.MaxLanes/2 - 1

func isLoopback(ifi net.Interface) bool { return ifi.Flags&net.FlagLoopback != 0 }

// chooseInterfaces returns those that are named, or else those that lead to other hosts if there are
// any; and loopback, if it is needed for the ranks of this host or there is nothing else.
func chooseInterfaces(cfg transport.Config) ([]net.Interface, error) {
	all, err := net.Interfaces()
	if err != nil {
		return nil, err
	}
	var chosen []net.Interface
	for _, name := range cfg.Interfaces {
		named := func(ifi net.Interface) bool { return ifi.Name == name }
		if i := slices.IndexFunc(all, named); i < 0 {
			return nil, unknownInterface(name, all)
		} else if !slices.ContainsFunc(chosen, named) {
			chosen = append(chosen, all[i])
		}
	}
	if len(chosen) > maxInterfaces {
		return nil, fmt.Errorf("%d interfaces are named, and at most %d can be used", len(chosen), maxInterfaces)
	}
	here := 0
	for _, host := range cfg.Hosts {
		if host == cfg.Hosts[cfg.Self] {
			here++
		}
	}
	if len(chosen) == 0 && here < len(cfg.Hosts) {
		chosen = outward(all)
	}
	if (here > 1 || len(chosen) == 0) && !slices.ContainsFunc(chosen, isLoopback) {
		if i := slices.IndexFunc(all, isLoopback); i >= 0 {
			chosen = append(chosen, all[i])
		}
	}
	if len(chosen) == 0 {
		return nil, errors.New("this host has no network interface")
	}
	return chosen, nil
}

// InterfaceByName is net.InterfaceByName with an error that lists the host's interfaces.
func InterfaceByName(name string) (*net.Interface, error) {
	all, err := net.Interfaces()
	if err != nil {
		return nil, err
	}
	if i := slices.IndexFunc(all, func(ifi net.Interface) bool { return ifi.Name == name }); i >= 0 {
		return &all[i], nil
	}
	return nil, unknownInterface(name, all)
}

func unknownInterface(name string, all []net.Interface) error {
	names := make([]string, len(all))
	for i, ifi := range all {
		names[i] = ifi.Name
	}
	return fmt.Errorf("this host has no interface %q: it has %s", name, strings.Join(names, ", "))
}

// outward returns the interfaces that are up. If some have been given an address, the others are left
// out: they are the ports of bridges and bonds.
func outward(all []net.Interface) []net.Interface {
	var up, addressed []net.Interface
	for _, ifi := range all {
		if ifi.Flags&net.FlagUp != 0 && !isLoopback(ifi) {
			up = append(up, ifi)
			if ip := InterfaceAddress(&ifi); ip.Is4() || ip.IsGlobalUnicast() {
				addressed = append(addressed, ifi)
			}
		}
	}
	if len(addressed) > 0 {
		up = addressed
	}
	return up[:min(len(up), maxInterfaces)]
}

// InterfaceAddress returns the IP address that a UDP link takes on an interface: the first
// IPv4 one, or else an IPv6 one, link-local last.
func InterfaceAddress(ifi *net.Interface) (best netip.Addr) {
	addrs, _ := ifi.Addrs() // an interface that has just gone has none
	for _, a := range addrs {
		prefix, err := netip.ParsePrefix(a.String())
		switch ip := prefix.Addr(); {
		case err != nil:
		case ip.Is4():
			return ip
		case !best.IsValid() || best.IsLinkLocalUnicast():
			best = ip
		}
	}
	return best
}
