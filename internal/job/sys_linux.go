package job

import "golang.org/x/sys/unix"

// trustSiblings lets the launcher at the other end of a socket, and so the ranks that it has started, use
// cross-memory attach on this process where Yama allows that only to ancestors; see PR_SET_PTRACER(2const).
// Without Yama the call fails and is not needed. If it fails otherwise, ships copies through its ring.
func trustSiblings(socket int) {
	if launcher, err := unix.GetsockoptUcred(socket, unix.SOL_SOCKET, unix.SO_PEERCRED); err == nil && launcher.Pid > 1 {
		_ = unix.Prctl(unix.PR_SET_PTRACER, uintptr(launcher.Pid), 0, 0, 0)
	}
}

// errorOutputPending reports whether standard error is a pipe or a socket that has not been read to its end.
func errorOutputPending() bool {
	var info unix.Stat_t
	request := uint(unix.TIOCOUTQ)
	if unix.Fstat(unix.Stderr, &info) == nil && info.Mode&unix.S_IFMT == unix.S_IFIFO {
		request = unix.TIOCINQ
	}
	n, err := unix.IoctlGetUint32(unix.Stderr, request)
	return err == nil && n > 0
}
