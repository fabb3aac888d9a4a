package agent

import (
	"syscall"

	"golang.org/x/sys/unix"
)

// Descriptors returns about how many an agent has open while it starts that many ranks.
func Descriptors(ranks int) int { return 24 + 5*ranks }

// reserveDescriptors grows the table of descriptors in one step. In a process with threads, Linux waits
// several milliseconds each time that it doubles.
func reserveDescriptors(ranks int) {
	if fd, err := unix.FcntlInt(uintptr(syscall.Stderr), unix.F_DUPFD_CLOEXEC, Descriptors(ranks)); err == nil {
		syscall.Close(fd)
	}
}
