// Package link defines how Weft's fabrics move frames: unreliably, unordered and unchecked.
// Its subpackages are raw Ethernet, UDP and a simulated network.
//
// This package imports only package transport.
package link

import (
	"errors"
	"fmt"
	"net"
	"net/netip"

	"github.com/weftmpi/weft/transport"
)

// Link is one port on one network. It is used by one goroutine at a time, and no method blocks.
type Link interface {
	// Info is constant.
	Info() Info

	// Send sends a train: frames of size bytes laid end to end, of which the last may be shorter.
	// A train has at most [MaxTrainFrames] frames and [MaxTrainBytes] bytes. An error only explains
	// a loss; frames may also be lost without one. The train is left as it was.
	Send(to Addr, train []byte, size int) error

	// Receive returns some of the frames that have arrived, after at most one system call.
	// They may be changed in place, and are valid until the next Receive or Arm.
	Receive() []Frame

	// Arm adds to s what signals an arrival. It returns false if it knows of one already.
	Arm(s *transport.Sleep) bool

	// Close releases the port.
	Close() error
}

// Hauler is a Link that can move a train in one piece, whatever its datagrams hold.
type Hauler interface {
	// Haul is Send for a train that lies in up to [MaxPieces] pieces, which may end anywhere.
	// The frames may leave from another port of the same host, at which nothing is received.
	Haul(to Addr, pieces [][]byte, size int) error
	// ReceiveTrain is Receive for frames that arrived together, or returns nil.
	ReceiveTrain() *Train
}

// Train is frames from one sender, of Size bytes and laid end to end. The last may be shorter.
type Train struct {
	Data []byte
	Size int
	From Addr
}

// Source opens the links of one rank, for a fabric with the given EtherType.
type Source func(cfg transport.Config, etherType uint16) ([]Link, error)

// Limits that hold on every link.
const (
	MaxMTU         = 9000
	MaxTrainFrames = 64
	MaxTrainBytes  = 65000
	MaxPieces      = 2*MaxTrainFrames + 1
)

// ErrInUse reports that a port which was asked for by number is taken.
var ErrInUse = errors.New("already open")

// Frame is a received frame. The network may have padded it.
type Frame struct {
	Data []byte
	From Addr
}

// Info describes a link.
type Info struct {
	Name     string // of the interface
	Addr     Addr
	MTU      int  // bytes in the largest frame
	Capacity int  // bytes of full frames that can wait for Receive
	Loopback bool // reaches this host and no other
	Mapped   bool // Receive makes no system call
	Offload  bool // a train costs little more than a frame
}

// Kind says which links can talk to each other.
type Kind uint8

// The kinds of link. Virtual is for links that are not the kernel's: simulated, or routed by a backend.
const (
	Ether Kind = iota + 1
	UDP4
	UDP6
	Virtual
)

// Addr is the address of a port.
type Addr struct {
	Host [16]byte // a MAC or IP address, or whatever a virtual link chooses, from the first byte
	Port uint16
	Kind Kind
}

// String names the kind of link and the address.
func (a Addr) String() string {
	switch a.Kind {
	case Ether:
		return fmt.Sprintf("ether %s port %d", net.HardwareAddr(a.Host[:6]), a.Port)
	case UDP4:
		return "udp " + netip.AddrPortFrom(netip.AddrFrom4([4]byte(a.Host[:])), a.Port).String()
	case UDP6:
		return "udp " + netip.AddrPortFrom(netip.AddrFrom16(a.Host), a.Port).String()
	default:
		return fmt.Sprintf("virtual %x port %d", a.Host[:8], a.Port)
	}
}
