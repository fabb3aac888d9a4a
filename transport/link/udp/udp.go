// Package udp is the link over UDP, on IPv4 and IPv6. It needs no privilege. On Linux a whole train
// crosses the kernel as one packet, by segmentation and receive offload.
//
// This package imports only packages link and transport.
package udp

import (
	"errors"
	"fmt"
	"net"
	"net/netip"
	"os"
	"slices"
	"syscall"

	"golang.org/x/sys/unix"

	"github.com/weftmpi/weft/transport"
	"github.com/weftmpi/weft/transport/link"
)

const (
	headers4     = 20 + 8
	headers6     = 40 + 8
	socketBuffer = 4 << 20
)

type socket struct {
	fd     int
	zone   uint32 // the interface, for link-local addresses
	info   link.Info
	buffer []byte
	frames []link.Frame
	train  link.Train // that was last received
	joined []byte
	calls  calls
}

// Open opens a port at one address of an interface. Port 0 asks for any free one.
func Open(ifi *net.Interface, ip netip.Addr, port uint16) (link.Link, error) {
	return open(ifi, ip.Unmap(), port, func(int) error { return nil })
}

// OpenBroadcast opens an IPv4 port that sends and receives through one interface only, and also
// receives what is sent to [Broadcast] with its port. Peers learn its address from its frames.
func OpenBroadcast(ifi *net.Interface, port uint16) (link.Link, error) {
	return open(ifi, netip.IPv4Unspecified(), port, func(fd int) error {
		return errors.Join(confine(fd, ifi), unix.SetsockoptInt(fd, unix.SOL_SOCKET, unix.SO_BROADCAST, 1))
	})
}

// Broadcast returns the address of a port on every host of the segment.
func Broadcast(port uint16) link.Addr {
	return link.Addr{Kind: link.UDP4, Host: [16]byte{255, 255, 255, 255}, Port: port}
}

func open(ifi *net.Interface, ip netip.Addr, port uint16, prepare func(fd int) error) (link.Link, error) {
	s := &socket{zone: uint32(ifi.Index), buffer: make([]byte, 1<<16)}
	s.info = link.Info{
		Name: ifi.Name, Addr: link.Addr{Kind: link.UDP4, Port: port},
		MTU: min(ifi.MTU, link.MaxMTU) - headers4, Loopback: ifi.Flags&net.FlagLoopback != 0,
	}
	copy(s.info.Addr.Host[:], ip.AsSlice())
	if ip.Is6() {
		s.info.Addr.Kind = link.UDP6
		s.info.MTU -= headers6 - headers4
	}
	var err error
	if s.fd, err = s.newSocket(); err == nil {
		if err = prepare(s.fd); err == nil {
			err = s.bind()
		}
		if err != nil {
			s.Close()
		}
	}
	if err != nil {
		return nil, fmt.Errorf("%v on %s: %w", s.info.Addr, ifi.Name, err)
	}
	return s, nil
}

// newSocket returns a socket that is set up for sending.
func (s *socket) newSocket() (int, error) {
	family := unix.AF_INET
	if s.info.Addr.Kind == link.UDP6 {
		family = unix.AF_INET6
	}
	syscall.ForkLock.RLock()
	defer syscall.ForkLock.RUnlock()
	fd, err := unix.Socket(family, unix.SOCK_DGRAM, 0)
	if err != nil {
		return -1, os.NewSyscallError("socket", err)
	}
	unix.CloseOnExec(fd)
	if err := unix.SetNonblock(fd, true); err != nil {
		return -1, errors.Join(err, unix.Close(fd))
	}
	_ = unix.SetsockoptInt(fd, unix.SOL_SOCKET, unix.SO_SNDBUF, socketBuffer) // the kernel grants what it can
	s.forbidFragments(fd)
	return fd, nil
}

func (s *socket) bind() error {
	// The kernel grants what it can, and Capacity reports the outcome.
	_ = unix.SetsockoptInt(s.fd, unix.SOL_SOCKET, unix.SO_RCVBUF, socketBuffer)
	granted, err := unix.GetsockoptInt(s.fd, unix.SOL_SOCKET, unix.SO_RCVBUF)
	if err != nil {
		return os.NewSyscallError("getsockopt", err)
	}
	s.info.Capacity = granted / 2 // the rest is the kernel's bookkeeping; see socket(7)
	s.tune()
	if err := unix.Bind(s.fd, s.sockaddr(s.info.Addr)); errors.Is(err, unix.EADDRINUSE) {
		return link.ErrInUse
	} else if err != nil {
		return os.NewSyscallError("bind", err)
	}
	bound, err := unix.Getsockname(s.fd)
	s.info.Addr = addrOf(bound)
	return os.NewSyscallError("getsockname", err)
}

func (s *socket) sockaddr(a link.Addr) unix.Sockaddr {
	if a.Kind == link.UDP4 {
		return &unix.SockaddrInet4{Addr: [4]byte(a.Host[:]), Port: int(a.Port)}
	}
	return &unix.SockaddrInet6{Addr: a.Host, Port: int(a.Port), ZoneId: s.zone}
}

func addrOf(sa unix.Sockaddr) (a link.Addr) {
	switch sa := sa.(type) {
	case *unix.SockaddrInet4:
		a = link.Addr{Kind: link.UDP4, Port: uint16(sa.Port)}
		copy(a.Host[:], sa.Addr[:])
	case *unix.SockaddrInet6:
		a = link.Addr{Kind: link.UDP6, Host: sa.Addr, Port: uint16(sa.Port)}
	}
	return a
}

func (s *socket) Info() link.Info { return s.info }

// sendEach sends a train as separate datagrams.
func (s *socket) sendEach(to link.Addr, pieces [][]byte, size int) error {
	s.joined = s.joined[:0]
	for _, piece := range pieces {
		s.joined = append(s.joined, piece...)
	}
	for frame := range slices.Chunk(s.joined, size) {
		if err := s.Send(to, frame, size); err != nil {
			return err
		}
	}
	return nil
}

func (s *socket) Receive() []link.Frame {
	s.frames = s.frames[:0]
	if t := s.ReceiveTrain(); t != nil {
		for frame := range slices.Chunk(t.Data, t.Size) {
			s.frames = append(s.frames, link.Frame{Data: frame, From: t.From})
		}
	}
	return s.frames
}

func (s *socket) Arm(sleep *transport.Sleep) bool {
	sleep.Readable = append(sleep.Readable, s.fd)
	return true
}

func (s *socket) Close() error {
	fd := s.fd
	if s.fd = -1; fd < 0 {
		return nil
	}
	s.hangUp()
	return unix.Close(fd)
}
