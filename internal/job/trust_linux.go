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
