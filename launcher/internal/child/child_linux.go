package child

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"strconv"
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

// Dying reports whether the leader has begun to exit. Others can notice that long before Wait does, while
// its memory is being freed.
func (p *Process) Dying() bool {
	const flagsField, exiting = 6, 0x4 // after the name in proc_pid_stat(5); PF_EXITING
	stat, err := os.ReadFile(fmt.Sprintf("/proc/%d/stat", p.pid))
	fields := bytes.Fields(stat[bytes.LastIndexByte(stat, ')')+1:])
	if err != nil || len(fields) <= flagsField {
		return errors.Is(syscall.Kill(p.pid, 0), syscall.ESRCH)
	}
	flags, _ := strconv.ParseUint(string(fields[flagsField]), 10, 64)
	return flags&exiting != 0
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
