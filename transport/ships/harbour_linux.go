package ships

import (
	"errors"
	"fmt"
	"os"
	"time"
	"unsafe"

	"golang.org/x/sys/unix"

	"github.com/weftmpi/weft/transport"
)

// segmentHarbour is a sparse memfd(2): the commons, the berths, the boards,
// the rings in the order of their receivers, and then the blocks. It has no name, so it vanishes with
// its last process, and only pages that were touched take memory.
type segmentHarbour struct {
	geometry
	key      transport.JobKey
	self     local
	file     int
	memory   []byte
	listener int // of the first rank, until all have joined
	socket   int // the bell
	names    [][]byte
	nonce    *[8]byte
}

const berthSpan = int(unsafe.Sizeof(berth{}))

func (g geometry) boardsAt() int { return page + g.ranks*berthSpan }
func (g geometry) ringsAt() int  { return g.boardsAt() + g.ranks*boardsPerRank*g.boardSpan() }
func (g geometry) blocksAt() int { return roundUp(g.ringsAt()+g.ranks*g.ranks*g.ringSpan(), page) }

func newHarbour(key transport.JobKey, self local, g geometry) (_ harbour, err error) {
	h := &segmentHarbour{geometry: g, key: key, self: self, file: -1, listener: -1}
	defer func() {
		if err != nil {
			h.close()
		}
	}()
	if h.socket, err = boundSocket(unix.SOCK_DGRAM | unix.SOCK_NONBLOCK); err != nil || self != 0 {
		return h, err
	}
	if h.listener, err = boundSocket(unix.SOCK_SEQPACKET); err != nil {
		return nil, err
	}
	if h.file, err = unix.MemfdCreate("weft", unix.MFD_CLOEXEC); err != nil {
		return nil, fmt.Errorf("memfd_create: %w", err)
	}
	if err := errors.Join(unix.Listen(h.listener, maxLocal), unix.Ftruncate(h.file, int64(g.blocksAt()))); err != nil {
		return nil, fmt.Errorf("making %d bytes of sparse shared memory: %w", g.blocksAt(), err)
	}
	return h, h.attach()
}

func (h *segmentHarbour) attach() (err error) {
	if h.memory, err = h.mapBlock(Block{Size: uint64(h.blocksAt())}); err != nil {
		return err
	}
	// A core dump would fill in the holes.
	_ = unix.Madvise(h.memory, unix.MADV_DONTDUMP)
	h.showNonce()
	return nil
}

func (h *segmentHarbour) address() []byte {
	if h.self == 0 {
		return append(socketName(h.socket), socketName(h.listener)...)
	}
	return socketName(h.socket)
}

func (h *segmentHarbour) join(addresses [][]byte, timeout time.Duration) (err error) {
	h.names = addresses
	if h.self == 0 {
		err = h.handOut(timeout)
		unix.Close(h.listener)
		h.listener = -1
		return err
	}
	if len(addresses[0]) != 2*nameBytes {
		return errors.New("the first rank of this host has no shared memory to offer")
	}
	if h.file, err = h.fetchSegment(addresses[0][nameBytes:], timeout); err != nil {
		return err
	}
	return h.attach()
}

func (h *segmentHarbour) commons() *commons { return overlay[commons](h.memory[:page]) }

func (h *segmentHarbour) populate(memory []byte) {
	// Kernels before 5.14 refuse, and take the faults instead.
	if skip := int(-addressOf(memory) % uint64(os.Getpagesize())); skip < len(memory) {
		_ = unix.Madvise(memory[skip:], unix.MADV_POPULATE_WRITE)
	}
}

func (h *segmentHarbour) berth(of local) *berth {
	return overlay[berth](h.memory[page+int(of)*berthSpan:])
}

func (h *segmentHarbour) ring(from, to local) []byte {
	return h.memory[h.ringsAt()+(int(to)*h.ranks+int(from))*h.ringSpan():][:h.ringSpan()]
}

func (h *segmentHarbour) board(of local, slot BoardSlot) []byte {
	return h.memory[h.boardsAt()+(int(slot)*h.ranks+int(of))*h.boardSpan():][:h.boardSpan()]
}

func (h *segmentHarbour) bell() int { return h.socket }

func (h *segmentHarbour) wake(rank local) {
	name := [nameBytes]byte(h.names[rank])
	if ringBell(h.socket, name) != unix.EAGAIN {
		return
	}
	// Unread datagrams count against their sender, so some hundred sleepers exhaust one socket.
	if fresh, err := unix.Socket(unix.AF_UNIX, unix.SOCK_DGRAM|unix.SOCK_CLOEXEC, 0); err == nil {
		_ = ringBell(fresh, name) // if this fails too, the rank's own queue is full and wakes it
		unix.Close(fresh)
	}
}

// ringBell sends one byte to an abstract name; see unix(7). The call is raw because x/sys would allocate
// its address, and it does not block.
func ringBell(from int, name [nameBytes]byte) unix.Errno {
	to := struct {
		family   uint16
		abstract byte
		name     [nameBytes]byte
	}{family: unix.AF_UNIX, name: name}
	_, _, errno := unix.RawSyscall6(unix.SYS_SENDTO, uintptr(from), uintptr(unsafe.Pointer(&to.abstract)), 1,
		unix.MSG_DONTWAIT, uintptr(unsafe.Pointer(&to)), unsafe.Offsetof(to.name)+nameBytes)
	return errno
}

func (h *segmentHarbour) hush() {
	var ring [1]byte
	_, _ = unix.Read(h.socket, ring[:])
}

func (h *segmentHarbour) allocate(size int) (Block, error) {
	span := uint64(roundUp(size, page))
	end := uint64(h.blocksAt()) + h.commons().allocated.Add(span)
	// Unlike ftruncate, this never shrinks a file that another rank has just extended.
	if err := unix.Fallocate(h.file, 0, int64(end)-1, 1); err != nil {
		return Block{}, fmt.Errorf("allocating %d bytes of shared memory: %w", size, err)
	}
	return Block{Offset: end - span, Size: uint64(size)}, nil
}

func (h *segmentHarbour) mapBlock(b Block) ([]byte, error) {
	memory, err := unix.Mmap(h.file, int64(b.Offset), int(b.Size), unix.PROT_READ|unix.PROT_WRITE, unix.MAP_SHARED)
	if err != nil {
		return nil, fmt.Errorf("mapping %d bytes of shared memory: %w", b.Size, err)
	}
	return memory, nil
}

func (*segmentHarbour) unmap(memory []byte) { _ = unix.Munmap(memory) }

func (h *segmentHarbour) discard(b Block) {
	// If this fails, the memory is held until the job ends.
	_ = unix.Fallocate(h.file, unix.FALLOC_FL_PUNCH_HOLE|unix.FALLOC_FL_KEEP_SIZE, int64(b.Offset), int64(roundUp(int(b.Size), page)))
}

func (h *segmentHarbour) close() {
	if h.memory != nil {
		h.unmap(h.memory)
	}
	for _, fd := range []int{h.file, h.listener, h.socket} {
		if fd >= 0 {
			unix.Close(fd)
		}
	}
}
