package fabric

import (
	"errors"
	"fmt"
	"net"
	"slices"

	"github.com/weftmpi/weft/transport"
	"github.com/weftmpi/weft/transport/link"
	"github.com/weftmpi/weft/transport/link/ether"
	"github.com/weftmpi/weft/transport/link/udp"
)

// System returns the source of this machine's own links, as a configuration's Link and Interfaces
// choose them. Every link gets the same port number, or any free one if that is zero.
func System(port uint16) link.Source {
	return func(cfg transport.Config, etherType uint16) ([]link.Link, error) {
		if !slices.Contains([]transport.Link{"", transport.LinkAuto, transport.LinkEther, transport.LinkUDP}, cfg.Link) {
			return nil, fmt.Errorf("unknown link %q: want auto, ether or udp", cfg.Link)
		}
		interfaces, err := chooseInterfaces(cfg)
		if err != nil {
			return nil, err
		}
		var links []link.Link
		var failures []error
		for _, ifi := range interfaces {
			opened, err := openInterface(&ifi, cfg.Link, etherType, port)
			links, failures = append(links, opened...), append(failures, err)
			if len(opened) == 0 && slices.Contains(cfg.Interfaces, ifi.Name) || errors.Is(err, link.ErrInUse) {
				for _, l := range links {
					l.Close()
				}
				return nil, err
			}
		}
		if len(links) == 0 {
			return nil, errors.Join(failures...)
		}
		return links, nil
	}
}

// openInterface opens the links of the chosen kinds that work. On loopback, raw frames pass the filter
// of every rank, so they are used only when asked for.
func openInterface(ifi *net.Interface, choice transport.Link, etherType, port uint16) (links []link.Link, err error) {
	if ifi.Flags&net.FlagUp == 0 {
		return nil, fmt.Errorf("interface %s is down", ifi.Name)
	}
	add := func(l link.Link, failure error) {
		if err = errors.Join(err, failure); failure == nil {
			links = append(links, l)
		}
	}
	if choice == transport.LinkEther || choice != transport.LinkUDP && !isLoopback(*ifi) {
		add(ether.Open(ifi, etherType, port))
	}
	if choice != transport.LinkEther {
		if ip := InterfaceAddress(ifi); ip.IsValid() {
			add(udp.Open(ifi, ip, port))
		} else {
			add(nil, fmt.Errorf("udp on %s: it has no IP address", ifi.Name))
		}
	}
	return links, err
}
