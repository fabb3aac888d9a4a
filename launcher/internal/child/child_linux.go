package child

import (
	"os"
	"syscall"

	"golang.org/x/sys/unix"
)

// tie has the kernel kill a process group when the write end of a pipe closes: see F_SETSIG in
// fcntl(2). Nothing is ever written, so no other event raises the signal.
func tie(readEnd *os.File, group int) {
	fd := readEnd.Fd()
	// These fail only if the group is already gone.
	_, _ = unix.FcntlInt(fd, unix.F_SETSIG, int(unix.SIGKILL))
	_, _ = unix.FcntlInt(fd, unix.F_SETOWN, -group)
	_, _ = unix.FcntlInt(fd, unix.F_SETFL, unix.O_ASYNC)
}

// dieWithParent covers a program that closes the descriptors it inherits, as ssh does.
func dieWithParent(sys *syscall.SysProcAttr) { sys.Pdeathsig = syscall.SIGKILL }

func socketpair() ([2]int, error) {
	return syscall.Socketpair(syscall.AF_UNIX, syscall.SOCK_STREAM|syscall.SOCK_CLOEXEC, 0)
}

// Permitted reports whether this process has a capability.
func Permitted(capability uint) bool {
	var sets [2]unix.CapUserData
	err := unix.Capget(&unix.CapUserHeader{Version: unix.LINUX_CAPABILITY_VERSION_3}, &sets[0])
	return err == nil && sets[capability/32].Permitted&(1<<(capability%32)) != 0
}
