//go:build !linux

package child

import (
	"os"
	"syscall"
)

// Only Linux can tie a process group to its parent. Elsewhere, a rank ends when its control socket closes.
func tie(*os.File, int)                  {}
func dieWithParent(*syscall.SysProcAttr) {}

// Dying reports whether the leader has begun to exit, which only Linux tells.
func (*Process) Dying() bool { return false }

func socketpair() ([2]int, error) {
	syscall.ForkLock.RLock()
	defer syscall.ForkLock.RUnlock()
	fds, err := syscall.Socketpair(syscall.AF_UNIX, syscall.SOCK_STREAM, 0)
	if err == nil {
		syscall.CloseOnExec(fds[0])
		syscall.CloseOnExec(fds[1])
	}
	return fds, err
}
