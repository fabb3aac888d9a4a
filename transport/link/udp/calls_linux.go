package udp

import (
	"encoding/binary"
	"net"
	"unsafe"

	"golang.org/x/sys/unix"

	"github.com/weftmpi/weft/transport/link"
)

// The places of fields in sockaddr_in and sockaddr_in6.
const (
	portAt  = 2
	host4At = 4
	host6At = 8
	zoneAt  = 24
)

// calls holds the arguments of system calls, which x/sys would allocate. The socket does not block,
// so the calls bypass the scheduler. Every pointer given to the kernel is into the socket or a train.
type calls struct {
	message unix.Msghdr
	data    unix.Iovec
	name    [unix.SizeofSockaddrInet6]byte
	control struct {
		header unix.Cmsghdr
		value  [8]byte
	}
	segments bool // the kernel cuts trains into datagrams
}

func confine(fd int, ifi *net.Interface) error { return unix.BindToDevice(fd, ifi.Name) }

// tune turns on the offloads that the kernel has. It also forbids fragmentation, so that a frame too
// long for the path is seen to fail.
func (s *socket) tune() {
	s.calls.segments = unix.SetsockoptInt(s.fd, unix.SOL_UDP, unix.UDP_SEGMENT, 0) == nil
	s.info.Offload = unix.SetsockoptInt(s.fd, unix.SOL_UDP, unix.UDP_GRO, 1) == nil && s.calls.segments
	if s.info.Addr.Kind == link.UDP4 {
		_ = unix.SetsockoptInt(s.fd, unix.IPPROTO_IP, unix.IP_MTU_DISCOVER, unix.IP_PMTUDISC_DO)
	} else {
		_ = unix.SetsockoptInt(s.fd, unix.IPPROTO_IPV6, unix.IPV6_MTU_DISCOVER, unix.IPV6_PMTUDISC_DO)
	}
}

// address writes a socket address into name, and returns its length.
func (s *socket) address(to link.Addr) uint32 {
	name := &s.calls.name
	clear(name[:])
	binary.BigEndian.PutUint16(name[portAt:], to.Port)
	if to.Kind == link.UDP4 {
		binary.NativeEndian.PutUint16(name[:], unix.AF_INET)
		copy(name[host4At:], to.Host[:net.IPv4len])
		return unix.SizeofSockaddrInet4
	}
	binary.NativeEndian.PutUint16(name[:], unix.AF_INET6)
	copy(name[host6At:], to.Host[:])
	binary.NativeEndian.PutUint32(name[zoneAt:], s.zone)
	return unix.SizeofSockaddrInet6
}

// call makes a sendmsg or recvmsg with one buffer and room for one control message.
func (s *socket) call(trap uintptr, buf []byte, nameLen uint32, flags uintptr) (int, unix.Errno) {
	c := &s.calls
	c.data.Base = unsafe.SliceData(buf)
	c.data.SetLen(len(buf))
	c.message = unix.Msghdr{Name: &c.name[0], Namelen: nameLen, Iov: &c.data, Control: (*byte)(unsafe.Pointer(&c.control))}
	c.message.SetIovlen(1)
	c.message.SetControllen(int(unsafe.Sizeof(c.control)))
	n, _, errno := unix.RawSyscall(trap, uintptr(s.fd), uintptr(unsafe.Pointer(&c.message)), flags)
	return int(n), errno
}

func (s *socket) Send(to link.Addr, train []byte, size int) error {
	if len(train) <= size || !s.calls.segments {
		return s.sendEach(to, train, size)
	}
	switch errno := s.sendSegments(to, train, size, 0); errno {
	case 0:
		return nil
	case unix.EIO: // the device cannot compute checksums, which segmentation needs
		s.calls.segments = false
		return s.sendEach(to, train, size)
	default:
		return errno
	}
}

func (s *socket) sendSegments(to link.Addr, train []byte, size int, flags uintptr) unix.Errno {
	control := &s.calls.control
	control.header = unix.Cmsghdr{Level: unix.SOL_UDP, Type: unix.UDP_SEGMENT}
	control.header.SetLen(unix.CmsgLen(2))
	binary.NativeEndian.PutUint16(control.value[:], uint16(size))
	_, errno := s.call(unix.SYS_SENDMSG, train, s.address(to), flags)
	return errno
}

func (s *socket) sendOne(to link.Addr, frame []byte) error {
	nameLen := s.address(to)
	_, _, errno := unix.RawSyscall6(unix.SYS_SENDTO, uintptr(s.fd), uintptr(unsafe.Pointer(&frame[0])),
		uintptr(len(frame)), 0, uintptr(unsafe.Pointer(&s.calls.name)), uintptr(nameLen))
	if errno != 0 {
		return errno
	}
	return nil
}

// receive reads n bytes, which are frames of size bytes.
func (s *socket) receive() (n, size int) {
	c := &s.calls
	n, errno := s.call(unix.SYS_RECVMSG, s.buffer, uint32(len(c.name)), 0)
	if errno != 0 {
		return 0, 0
	}
	size = n
	if c.message.Controllen > 0 && c.control.header.Level == unix.SOL_UDP && c.control.header.Type == unix.UDP_GRO {
		size = max(1, int(binary.NativeEndian.Uint32(c.control.value[:])))
	}
	from := &s.sender
	from.Kind, from.Port = s.info.Addr.Kind, binary.BigEndian.Uint16(c.name[portAt:])
	if from.Kind == link.UDP4 {
		copy(from.Host[:net.IPv4len], c.name[host4At:])
	} else {
		copy(from.Host[:], c.name[host6At:])
	}
	return n, size
}
