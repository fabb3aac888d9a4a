package fabric

import (
	"net"
	"net/netip"
)

// InterfaceAddress returns the IP address that a rank's UDP link takes on an interface, if there is one.
func InterfaceAddress(ifi *net.Interface) netip.Addr { return bestAddress(ifi) }
