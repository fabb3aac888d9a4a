// Package ether is the link over raw Ethernet: an AF_PACKET socket with a mapped receive ring.
// It needs Linux and CAP_NET_RAW, and reaches one Ethernet segment.
//
// This package imports only packages link and transport.
package ether

import (
	"fmt"
	"net"

	"github.com/weftmpi/weft/transport/link"
)

// Open opens a port for frames of one EtherType on an interface. Port 0 asks for any free one.
// The link also receives what is sent to [Broadcast] with its port.
func Open(ifi *net.Interface, etherType, port uint16) (link.Link, error) {
	l, err := open(ifi, etherType, port)
	if err != nil {
		return nil, fmt.Errorf("ether on %s: %w", ifi.Name, err)
	}
	return l, nil
}

// Broadcast returns the address of a port on every host of the segment.
func Broadcast(port uint16) link.Addr {
	return link.Addr{Kind: link.Ether, Host: [16]byte{0xff, 0xff, 0xff, 0xff, 0xff, 0xff}, Port: port}
}
