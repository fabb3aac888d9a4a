package udp

import (
	"golang.org/x/sys/unix"

	"github.com/weftmpi/weft/transport/link"
)

const (
	// An address gets a socket of its own after dialAfter trains, if there are fewer than maxLines.
	dialAfter = 32
	maxLines  = 16
)

// lines are sockets that only send, each connected to one address. The kernel then keeps the route
// and the packets' numbering in the socket, and need not look them up for every train.
type lines struct {
	open []line
	uses map[link.Addr]int
}

type line struct {
	to link.Addr
	fd int
}

// line returns the socket that is connected to an address, if there is one.
func (s *socket) line(to link.Addr) (fd int, connected bool) {
	l := &s.calls.lines
	for i := range l.open {
		if l.open[i].to == to {
			return l.open[i].fd, true
		}
	}
	if l.uses == nil {
		l.uses = map[link.Addr]int{}
	}
	if len(l.open) < maxLines {
		if l.uses[to]++; l.uses[to] == dialAfter {
			s.dial(to)
		}
	}
	return s.fd, false
}

// dial opens a line. Without it, trains are only slower.
func (s *socket) dial(to link.Addr) {
	fd, err := s.newSocket()
	if err != nil {
		return
	}
	from := s.info.Addr
	if from.Port = 0; namespace(fd) != namespace(s.fd) || unix.Bind(fd, s.sockaddr(from)) != nil || unix.Connect(fd, s.sockaddr(to)) != nil {
		_ = unix.Close(fd)
		return
	}
	s.calls.lines.open = append(s.calls.lines.open, line{to, fd})
}

// namespace tells apart the network namespaces of sockets. A thread may be in another than the one
// that opened the link.
func namespace(fd int) uint64 {
	cookie, _ := unix.GetsockoptUint64(fd, unix.SOL_SOCKET, unix.SO_NETNS_COOKIE) // before Linux 5.14, all look alike
	return cookie
}

func (s *socket) hangUp() {
	for _, l := range s.calls.lines.open {
		_ = unix.Close(l.fd) // nothing waits in a datagram socket to be reported
	}
	s.calls.lines = lines{}
}
