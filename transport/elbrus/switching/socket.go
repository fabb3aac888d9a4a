package switching

import (
	"errors"
	"net"
	"time"

	"golang.org/x/sys/unix"

	"github.com/weftmpi/weft/transport"
)

const (
	batchBytes = 96 << 10
	sendBuffer = 512 << 10
	// A rank can sleep only until a descriptor is readable, so a full socket is tried again after a pause.
	minPause = 100 * time.Microsecond
	maxPause = 5 * time.Millisecond
)

// socket is either end of the connection between a switch and an endpoint. Each message is a batch of packets.
type socket struct {
	*outlet
	fd        int
	batch     []byte    // taken from the outlet, and not yet written
	fullSince time.Time // zero unless the kernel has refused the batch
}

// newSocket takes a connection out of Go's poller, which every message would wake.
func newSocket(conn *net.UnixConn, p *pool) (*socket, error) {
	defer conn.Close()
	_ = conn.SetWriteBuffer(sendBuffer) // it only affects speed
	raw, err := conn.SyscallConn()
	if err != nil {
		return nil, err
	}
	s := &socket{outlet: newOutlet(p)}
	controlErr := raw.Control(func(fd uintptr) { s.fd, err = unix.FcntlInt(fd, unix.F_DUPFD_CLOEXEC, 0) })
	return s, errors.Join(controlErr, err)
}

// read returns a batch if there is one, and false once the other end has closed.
func (s *socket) read(buf []byte) (batch []byte, open bool) {
	n, err := unix.Read(s.fd, buf)
	return buf[:max(n, 0)], n > 0 || err != nil
}

// write sends a batch, and reports whether one left.
func (s *socket) write() bool {
	for p, via := s.front(); p != nil && len(s.batch)+len(p) <= batchBytes; p, via = s.front() {
		s.batch = append(s.batch, p...)
		s.drop(via)
	}
	if len(s.batch) == 0 {
		return false
	}
	if _, err := unix.Write(s.fd, s.batch); errors.Is(err, unix.EAGAIN) {
		if s.fullSince.IsZero() {
			s.fullSince = time.Now()
		}
		return false
	}
	s.batch, s.fullSince = s.batch[:0], time.Time{}
	return true
}

// arm returns false if there is something to write.
func (s *socket) arm(sleep *transport.Sleep) bool {
	sleep.Readable = append(sleep.Readable, s.fd)
	if !s.fullSince.IsZero() {
		sleep.Until(time.Now().Add(min(max(time.Since(s.fullSince), minPause), maxPause)))
		return true
	}
	p, _ := s.front()
	return p == nil
}

func (s *socket) close() error {
	fd := s.fd
	if s.fd = -1; fd < 0 {
		return nil
	}
	return unix.Close(fd)
}
