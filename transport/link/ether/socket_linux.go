package ether

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math/rand/v2"
	"net"
	"os"

	"github.com/mdlayher/packet"
	"golang.org/x/net/bpf"
	"golang.org/x/sys/unix"

	"github.com/weftmpi/weft/transport"
	"github.com/weftmpi/weft/transport/link"
)

// The Ethernet header is followed by two port numbers.
const (
	sourceAt     = 6
	typeAt       = 12
	portAt       = 14
	sourcePortAt = 16
	headerLen    = 18
)

const (
	firstAssignedPort = 1024
	sendBuffer        = 4 << 20
)

type socket struct {
	fd    int
	claim int // holds the port's name
	info  link.Info
	ring  ring
	batch batch
}

func open(ifi *net.Interface, etherType, port uint16) (_ link.Link, err error) {
	loopback := ifi.Flags&net.FlagLoopback != 0
	if len(ifi.HardwareAddr) != sourceAt && !loopback {
		return nil, errors.New("not an Ethernet interface")
	}
	s := &socket{fd: -1, claim: -1}
	defer func() {
		if err != nil {
			s.Close()
		}
	}()
	if port, err = s.claimPort(ifi, etherType, port); err != nil {
		return nil, err
	}
	if s.fd, err = listen(ifi, etherType, port); errors.Is(err, os.ErrPermission) {
		return nil, fmt.Errorf("raw sockets need CAP_NET_RAW, which --link udp does not: %w", err)
	} else if err != nil {
		return nil, err
	}
	// These two only affect speed, so a refusal is no reason to fail.
	_ = unix.SetsockoptInt(s.fd, unix.SOL_PACKET, unix.PACKET_QDISC_BYPASS, 1)
	_ = unix.SetsockoptInt(s.fd, unix.SOL_SOCKET, unix.SO_SNDBUF, sendBuffer)

	mtu := min(ifi.MTU, link.MaxMTU) - (headerLen - portAt)
	if err := s.ring.attach(s.fd, headerLen+mtu); err != nil {
		return nil, err
	}
	s.info = link.Info{
		Name: ifi.Name, Addr: link.Addr{Kind: link.Ether, Port: port},
		MTU: mtu, Capacity: (len(s.ring.slots) - maxHeld) * mtu, Loopback: loopback, Mapped: true,
	}
	copy(s.info.Addr.Host[:], ifi.HardwareAddr)
	header := s.batch.frame[:]
	copy(header[sourceAt:], ifi.HardwareAddr)
	binary.BigEndian.PutUint16(header[typeAt:], etherType)
	binary.BigEndian.PutUint16(header[sourcePortAt:], port)
	return s, nil
}

// claimPort takes a name in the abstract socket namespace, which is private to the network
// namespace and is freed when the process ends. The kernel knows nothing else of these ports.
func (s *socket) claimPort(ifi *net.Interface, etherType, wanted uint16) (port uint16, err error) {
	if s.claim, err = unix.Socket(unix.AF_UNIX, unix.SOCK_STREAM|unix.SOCK_CLOEXEC, 0); err != nil {
		return 0, os.NewSyscallError("socket", err)
	}
	for range 100 {
		if port = wanted; wanted == 0 {
			port = firstAssignedPort + rand.N[uint16](1<<16-firstAssignedPort)
		}
		name := fmt.Sprintf("@weft/ether/%d/%x/%d", ifi.Index, etherType, port)
		if err := unix.Bind(s.claim, &unix.SockaddrUnix{Name: name}); !errors.Is(err, unix.EADDRINUSE) {
			return port, os.NewSyscallError("bind", err)
		}
		if wanted != 0 {
			break
		}
	}
	return 0, fmt.Errorf("port %d is %w", port, link.ErrInUse)
}

// listen returns a socket that sees only the frames for one port. It is outside Go's poller, which
// would otherwise be woken by every frame.
func listen(ifi *net.Interface, etherType, port uint16) (int, error) {
	filter, err := bpf.Assemble([]bpf.Instruction{
		bpf.LoadAbsolute{Off: portAt, Size: 2},
		bpf.JumpIf{Cond: bpf.JumpNotEqual, Val: uint32(port), SkipTrue: 3},
		bpf.LoadExtension{Num: bpf.ExtType},
		bpf.JumpIf{Cond: bpf.JumpGreaterThan, Val: unix.PACKET_BROADCAST, SkipTrue: 1},
		bpf.RetConstant{Val: headerLen + link.MaxMTU},
		bpf.RetConstant{Val: 0},
	})
	if err != nil {
		return -1, err
	}
	conn, err := packet.Listen(ifi, packet.Raw, int(etherType), &packet.Config{Filter: filter})
	if err != nil {
		return -1, err
	}
	defer conn.Close()
	raw, err := conn.SyscallConn()
	if err != nil {
		return -1, err
	}
	fd := -1
	controlErr := raw.Control(func(polled uintptr) { fd, err = unix.FcntlInt(polled, unix.F_DUPFD_CLOEXEC, 0) })
	return fd, errors.Join(controlErr, err)
}

func (s *socket) Info() link.Info { return s.info }

func (s *socket) Send(to link.Addr, train []byte, size int) error {
	copy(s.batch.frame[:sourceAt], to.Host[:])
	binary.BigEndian.PutUint16(s.batch.frame[portAt:], to.Port)
	return s.batch.send(s.fd, train, size)
}

func (s *socket) Receive() []link.Frame { return s.ring.receive() }

func (s *socket) Arm(sleep *transport.Sleep) bool {
	s.ring.release()
	// An interface that goes down leaves an error, which keeps the socket ready until it is read.
	_, _ = unix.GetsockoptInt(s.fd, unix.SOL_SOCKET, unix.SO_ERROR)
	sleep.Readable = append(sleep.Readable, s.fd)
	return !s.ring.ready()
}

func (s *socket) Close() error {
	err := s.ring.detach()
	for _, fd := range []*int{&s.fd, &s.claim} {
		if *fd >= 0 {
			err = errors.Join(err, unix.Close(*fd))
			*fd = -1
		}
	}
	return err
}
