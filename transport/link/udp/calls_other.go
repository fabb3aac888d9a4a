//go:build !linux

package udp

import (
	"errors"
	"net"

	"golang.org/x/sys/unix"

	"github.com/weftmpi/weft/transport/link"
)

type calls struct{}

func confine(int, *net.Interface) error { return errors.New("broadcast needs Linux") }

func (s *socket) tune() {}

func (s *socket) Send(to link.Addr, train []byte, size int) error { return s.sendEach(to, train, size) }

func (s *socket) sendOne(to link.Addr, frame []byte) error {
	return unix.Sendto(s.fd, frame, 0, s.sockaddr(to))
}

func (s *socket) receive() (n, size int) {
	n, sa, err := unix.Recvfrom(s.fd, s.buffer, 0)
	if err != nil {
		return 0, 0
	}
	s.sender = addrOf(sa)
	return n, n
}

type lender struct{}

func (lender) close() error { return nil }
