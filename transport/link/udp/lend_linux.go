package udp

import (
	"errors"
	"unsafe"

	"golang.org/x/sys/unix"

	"github.com/weftmpi/weft/transport/link"
)

// lender passes the pages of a train to the socket through a pipe, which spares the kernel from
// allocating others and copying. MSG_ZEROCOPY would not: it copies whatever crosses a virtual link.
type lender struct {
	pipe    [2]int
	open    bool
	refused bool // by this kernel
}

// Lend implements [link.Lender].
func (s *socket) Lend(to link.Addr, train []byte, size int) error {
	if s.lender.refused || !s.calls.segments {
		return s.Send(to, train, size)
	}
	if s.splice(to, train, size) {
		return nil
	}
	// Either may still hold a part of the train.
	_ = s.lender.close()
	_ = unix.SetsockoptInt(s.fd, unix.SOL_UDP, unix.UDP_CORK, 0)
	err := s.Send(to, train, size)
	s.lender.refused = err == nil
	return err
}

// splice names the destination in an empty start of a datagram, since splice(2) cannot. No call blocks.
func (s *socket) splice(to link.Addr, train []byte, size int) bool {
	l, data := &s.lender, &s.calls.data
	if !l.open {
		if l.open = unix.Pipe2(l.pipe[:], unix.O_CLOEXEC|unix.O_NONBLOCK) == nil; !l.open {
			return false
		}
	}
	data.Base = &train[0]
	data.SetLen(len(train))
	n, _, errno := unix.RawSyscall6(unix.SYS_VMSPLICE, uintptr(l.pipe[1]), uintptr(unsafe.Pointer(data)), 1, unix.SPLICE_F_NONBLOCK, 0, 0)
	if errno != 0 || int(n) != len(train) || s.sendSegments(to, nil, size, unix.MSG_MORE) != 0 {
		return false
	}
	n, _, errno = unix.RawSyscall6(unix.SYS_SPLICE, uintptr(l.pipe[0]), 0, uintptr(s.fd), 0, n, unix.SPLICE_F_NONBLOCK)
	return errno == 0 && int(n) == len(train)
}

func (l *lender) close() error {
	if !l.open {
		return nil
	}
	l.open = false
	return errors.Join(unix.Close(l.pipe[0]), unix.Close(l.pipe[1]))
}
