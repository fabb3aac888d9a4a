package udp

import (
	"encoding/binary"
	"net"
	"syscall"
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
	data    [link.MaxPieces]unix.Iovec
	name    [unix.SizeofSockaddrInet6]byte
	control struct {
		header unix.Cmsghdr
		value  [8]byte
	}
	lines    lines
	segments bool // the kernel cuts trains into datagrams
}

func confine(fd int, ifi *net.Interface) error { return unix.BindToDevice(fd, ifi.Name) }

// tune turns on the offloads that the kernel has.
func (s *socket) tune() {
	c := &s.calls
	c.message = unix.Msghdr{Name: &c.name[0], Iov: &c.data[0], Control: (*byte)(unsafe.Pointer(&c.control))}
	s.calls.segments = unix.SetsockoptInt(s.fd, unix.SOL_UDP, unix.UDP_SEGMENT, 0) == nil
	s.info.Offload = unix.SetsockoptInt(s.fd, unix.SOL_UDP, unix.UDP_GRO, 1) == nil && s.calls.segments
}

// forbidFragments has a frame that is too long for the path seen to fail.
func (s *socket) forbidFragments(fd int) {
	if s.info.Addr.Kind == link.UDP4 {
		_ = unix.SetsockoptInt(fd, unix.IPPROTO_IP, unix.IP_MTU_DISCOVER, unix.IP_PMTUDISC_DO)
	} else {
		_ = unix.SetsockoptInt(fd, unix.IPPROTO_IPV6, unix.IPV6_MTU_DISCOVER, unix.IPV6_PMTUDISC_DO)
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

// call makes a sendmsg or recvmsg with room for one control message.
func (s *socket) call(trap uintptr, fd int, pieces [][]byte, nameLen uint32) (int, unix.Errno) {
	c := &s.calls
	for i, piece := range pieces {
		c.data[i].Base = unsafe.SliceData(piece)
		c.data[i].SetLen(len(piece))
	}
	c.message.Namelen = nameLen
	c.message.SetIovlen(len(pieces))
	c.message.SetControllen(int(unsafe.Sizeof(c.control)))
	n, _, errno := syscall.RawSyscall6(trap, uintptr(fd), uintptr(unsafe.Pointer(&c.message)), 0, 0, 0, 0)
	return int(n), errno
}

func (s *socket) Send(to link.Addr, train []byte, size int) error {
	return s.send(s.fd, to, s.address(to), [][]byte{train}, size)
}

func (s *socket) Haul(to link.Addr, pieces [][]byte, size int) error {
	if fd, connected := s.line(to); connected {
		return s.send(fd, to, 0, pieces, size)
	}
	return s.send(s.fd, to, s.address(to), pieces, size)
}

// send sends to the address in name or, if nameLen is zero, to the one that fd is connected to.
func (s *socket) send(fd int, to link.Addr, nameLen uint32, pieces [][]byte, size int) error {
	var errno unix.Errno
	switch c, frame := &s.calls, pieces[0]; {
	case len(pieces) == 1 && len(frame) <= size:
		var name *byte
		if nameLen > 0 {
			name = &c.name[0]
		}
		_, _, errno = syscall.RawSyscall6(unix.SYS_SENDTO, uintptr(fd), uintptr(unsafe.Pointer(&frame[0])),
			uintptr(len(frame)), 0, uintptr(unsafe.Pointer(name)), uintptr(nameLen))
	case !c.segments:
		return s.sendEach(to, pieces, size)
	default:
		c.control.header = unix.Cmsghdr{Level: unix.SOL_UDP, Type: unix.UDP_SEGMENT}
		c.control.header.SetLen(unix.CmsgLen(2))
		binary.NativeEndian.PutUint16(c.control.value[:], uint16(size))
		_, errno = s.call(unix.SYS_SENDMSG, fd, pieces, nameLen)
		if clear(c.data[:len(pieces)]); errno == unix.EIO { // the device cannot compute checksums, which segmentation needs
			c.segments = false
			return s.sendEach(to, pieces, size)
		}
	}
	if errno != 0 {
		return errno
	}
	return nil
}

func (s *socket) ReceiveTrain() *link.Train {
	c, t := &s.calls, &s.train
	n, errno := s.call(unix.SYS_RECVMSG, s.fd, [][]byte{s.buffer}, uint32(len(c.name)))
	if errno != 0 || n == 0 {
		return nil
	}
	t.Data, t.Size = s.buffer[:n], n
	if c.message.Controllen > 0 && c.control.header.Level == unix.SOL_UDP && c.control.header.Type == unix.UDP_GRO {
		t.Size = max(1, int(binary.NativeEndian.Uint32(c.control.value[:])))
	}
	from := &t.From
	from.Kind, from.Port = s.info.Addr.Kind, binary.BigEndian.Uint16(c.name[portAt:])
	if from.Kind == link.UDP4 {
		copy(from.Host[:net.IPv4len], c.name[host4At:])
	} else {
		copy(from.Host[:], c.name[host6At:])
	}
	return t
}
