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

func (*socket) tune()               {}
func (*socket) forbidFragments(int) {}
func (*socket) hangUp()             {}

func (s *socket) Send(to link.Addr, train []byte, size int) error {
	if len(train) > size {
		return s.Haul(to, [][]byte{train}, size)
	}
	return unix.Sendto(s.fd, train, 0, s.sockaddr(to))
}

func (s *socket) Haul(to link.Addr, pieces [][]byte, size int) error {
	return s.sendEach(to, pieces, size)
}

func (s *socket) ReceiveTrain() *link.Train {
	n, sa, err := unix.Recvfrom(s.fd, s.buffer, 0)
	if err != nil || n == 0 {
		return nil
	}
	s.train = link.Train{Data: s.buffer[:n], Size: n, From: addrOf(sa)}
	return &s.train
}
