package fabric

import (
	"math"
	"unsafe"

	"golang.org/x/sys/unix"
)

// linkSettings is struct ethtool_cmd of linux/ethtool.h.
type linkSettings struct {
	command   uint32
	_         [8]byte
	speedLow  uint16
	_         [14]byte
	speedHigh uint16
	_         [14]byte
}

// speedOf returns the Mbit/s of an interface, or zero if it does not say. It asks the driver, since
// /sys may show another network namespace.
func speedOf(name string) int {
	fd, err := unix.Socket(unix.AF_UNIX, unix.SOCK_DGRAM|unix.SOCK_CLOEXEC, 0)
	if err != nil {
		return 0
	}
	defer unix.Close(fd)
	request := struct { // struct ifreq
		name     [unix.IFNAMSIZ]byte
		settings *linkSettings
		_        [16]byte
	}{settings: &linkSettings{command: unix.ETHTOOL_GSET}}
	copy(request.name[:unix.IFNAMSIZ-1], name)
	_, _, errno := unix.Syscall(unix.SYS_IOCTL, uintptr(fd), unix.SIOCETHTOOL, uintptr(unsafe.Pointer(&request)))
	speed := uint32(request.settings.speedHigh)<<16 | uint32(request.settings.speedLow)
	if errno != 0 || speed == math.MaxUint32 {
		return 0
	}
	return int(speed)
}
