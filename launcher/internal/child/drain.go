package child

import (
	"errors"
	"os"
	"syscall"
)

const (
	// A buffer starts small, since most processes print little, and grows to a pipe's usual size.
	firstBuffer = 512
	fullBuffer  = 64 << 10
	// maxPipe is the most that an unprivileged process can make a pipe hold.
	maxPipe = 1 << 20
)

// Drain passes on what is written to a pipe, until the pipe ends or, after its deadline, is empty.
func Drain(pipe *os.File, take func(data []byte)) {
	buffer := make([]byte, firstBuffer)
	for late := 0; late <= maxPipe; {
		n, err := pipe.Read(buffer)
		if errors.Is(err, os.ErrDeadlineExceeded) {
			n = readWaiting(pipe, buffer)
			late += n
		}
		if n <= 0 {
			return
		}
		if take(buffer[:n]); n == firstBuffer && len(buffer) == firstBuffer {
			buffer = make([]byte, fullBuffer)
		}
	}
}

// readWaiting reads what a non-blocking pipe holds, whatever its deadline. An error reads as nothing.
func readWaiting(pipe *os.File, buffer []byte) (n int) {
	if raw, err := pipe.SyscallConn(); err == nil {
		_ = raw.Control(func(fd uintptr) { n, _ = syscall.Read(int(fd), buffer) })
	}
	return n
}
