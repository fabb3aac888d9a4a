package ether

import (
	"syscall"
	"unsafe"

	"golang.org/x/sys/unix"

	"github.com/weftmpi/weft/transport/link"
)

// copyLimit is the length up to which copying a frame behind its header beats gathering the two.
const copyLimit = 1500

// mmsghdr is the structure of sendmmsg(2).
type mmsghdr struct {
	header unix.Msghdr
	_      uint32 // the length that was sent
}

// batch holds the arguments of a send. The calls never block, so they bypass the scheduler.
type batch struct {
	frame    [headerLen + copyLimit]byte // starts with the header of every frame
	messages [link.MaxTrainFrames]mmsghdr
	pieces   [link.MaxTrainFrames][2]unix.Iovec
}

func (b *batch) send(fd int, train []byte, size int) error {
	var errno unix.Errno
	if len(train) <= min(size, copyLimit) {
		n := headerLen + copy(b.frame[headerLen:], train)
		_, _, errno = syscall.RawSyscall6(unix.SYS_SENDTO, uintptr(fd),
			uintptr(unsafe.Pointer(&b.frame)), uintptr(n), unix.MSG_DONTWAIT, 0, 0)
	} else {
		n := b.gather(train, size)
		_, _, errno = syscall.RawSyscall6(unix.SYS_SENDMMSG, uintptr(fd),
			uintptr(unsafe.Pointer(&b.messages)), uintptr(n), unix.MSG_DONTWAIT, 0, 0)
	}
	if errno != 0 {
		return errno
	}
	return nil
}

func (b *batch) gather(train []byte, size int) (frames int) {
	for at := 0; at < len(train); at += size {
		pieces, header := &b.pieces[frames], &b.messages[frames].header
		pieces[0].Base, pieces[1].Base = &b.frame[0], &train[at]
		pieces[0].SetLen(headerLen)
		pieces[1].SetLen(min(size, len(train)-at))
		header.Iov = &pieces[0]
		header.SetIovlen(len(pieces))
		frames++
	}
	return frames
}
