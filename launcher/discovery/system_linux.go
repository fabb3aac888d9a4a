package discovery

import (
	"errors"
	"net"
	"syscall"

	"golang.org/x/sys/unix"
)

// confineTo keeps a listener from the other interfaces, through which Linux would also reach its address.
func confineTo(ifi *net.Interface) func(network, address string, c syscall.RawConn) error {
	return func(_, _ string, c syscall.RawConn) (err error) {
		controlErr := c.Control(func(fd uintptr) { err = unix.BindToDevice(int(fd), ifi.Name) })
		return errors.Join(controlErr, err)
	}
}

func memory() uint64 {
	var info unix.Sysinfo_t
	_ = unix.Sysinfo(&info)                          // fails only for a bad address
	return uint64(info.Totalram) * uint64(info.Unit) //nolint:unconvert // it has 32 bits on some machines
}
