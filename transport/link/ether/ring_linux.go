package ether

import (
	"encoding/binary"
	"os"
	"sync/atomic"
	"unsafe"

	"golang.org/x/sys/unix"

	"github.com/weftmpi/weft/transport/link"
)

const (
	blockSize = 64 << 10
	// slotOverhead covers the kernel's header and its alignment of the frame.
	slotOverhead = 80
	cacheLine    = 64
	minSlots     = 256
	minRingSize  = 1 << 20
	maxBatch     = 32
	// maxHeld slots may be read and not yet released.
	maxHeld = 2*maxBatch - 1
)

// ring is a TPACKET_V2 receive ring; see packet(7). A slot belongs to this process from the moment
// its status has TP_STATUS_USER until that is cleared, and every slot lies within memory.
type ring struct {
	memory   []byte
	slots    []*unix.Tpacket2Hdr
	slotSize int
	next     int    // the first slot that has not been read
	read     int    // slots before next that the kernel has yet to get back
	touched  uint32 // keeps the compiler from dropping reads
	frames   [maxBatch]link.Frame
}

func (r *ring) attach(fd, frameLen int) error {
	r.slotSize = (slotOverhead + frameLen + cacheLine - 1) &^ (cacheLine - 1)
	perBlock := blockSize / r.slotSize
	blocks := max(minRingSize/blockSize, minSlots/perBlock)
	if err := unix.SetsockoptInt(fd, unix.SOL_PACKET, unix.PACKET_VERSION, unix.TPACKET_V2); err != nil {
		return os.NewSyscallError("setsockopt PACKET_VERSION", err)
	}
	err := unix.SetsockoptTpacketReq(fd, unix.SOL_PACKET, unix.PACKET_RX_RING, &unix.TpacketReq{
		Block_size: blockSize, Block_nr: uint32(blocks),
		Frame_size: uint32(r.slotSize), Frame_nr: uint32(blocks * perBlock),
	})
	if err != nil {
		return os.NewSyscallError("setsockopt PACKET_RX_RING", err)
	}
	if r.memory, err = unix.Mmap(fd, 0, blocks*blockSize, unix.PROT_READ|unix.PROT_WRITE, unix.MAP_SHARED); err != nil {
		return os.NewSyscallError("mmap", err)
	}
	for i := range blocks * perBlock {
		at := i/perBlock*blockSize + i%perBlock*r.slotSize
		r.slots = append(r.slots, (*unix.Tpacket2Hdr)(unsafe.Pointer(&r.memory[at])))
	}
	return nil
}

func (r *ring) detach() error {
	memory := r.memory
	if *r = (ring{}); memory == nil {
		return nil
	}
	return unix.Munmap(memory)
}

func filled(slot *unix.Tpacket2Hdr) bool {
	return atomic.LoadUint32(&slot.Status)&unix.TP_STATUS_USER != 0
}

func (r *ring) ready() bool { return filled(r.slots[r.next]) }

// release gives the slots that have been read back to the kernel. One atomic swap puts all the stores
// after the reads, and the plain ones then wait for their cache lines together.
func (r *ring) release() {
	for first := true; r.read > 0; r.read, first = r.read-1, false {
		if slot := r.slots[(r.next+len(r.slots)-r.read)%len(r.slots)]; first {
			atomic.SwapUint32(&slot.Status, unix.TP_STATUS_KERNEL)
		} else {
			slot.Status = unix.TP_STATUS_KERNEL
		}
	}
}

func (r *ring) receive() []link.Frame {
	if r.read >= maxBatch {
		r.release()
	}
	count := 0
	for ; count < maxBatch; count++ {
		slot, following := r.slots[r.next], r.next+1
		if following == len(r.slots) {
			following = 0
		}
		if !filled(slot) {
			// The kernel writes the frame well before the status. These reads bring it here meanwhile,
			// and the status that will be looked at next.
			lines := (*[3][cacheLine]byte)(unsafe.Pointer(slot))
			r.touched = uint32(lines[1][0]+lines[2][0]) + r.slots[following].Status
			break
		}
		// The filter has read the port, but a runt may end before the source port.
		data := unsafe.Slice((*byte)(unsafe.Pointer(slot)), r.slotSize)[slot.Mac:][:max(slot.Snaplen, headerLen)]
		f := &r.frames[count]
		f.Data = data[headerLen:len(data):len(data)]
		f.From.Kind = link.Ether
		f.From.Port = binary.BigEndian.Uint16(data[sourcePortAt:])
		copy(f.From.Host[:], data[sourceAt:typeAt])
		r.next = following
	}
	r.read += count
	return r.frames[:count]
}
