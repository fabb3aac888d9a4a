package ships

import (
	"encoding/binary"
	"io"
	"math/rand/v2"
	"runtime"
	"unsafe"

	"golang.org/x/sys/unix"
)

func (h *segmentHarbour) showNonce() {
	nonce := rand.Uint64() | 1
	h.nonce = new([8]byte)
	binary.NativeEndian.PutUint64(h.nonce[:], nonce)
	own := h.berth(h.self)
	own.nonce.Store(nonce)
	own.nonceAt.Store(addressOf(h.nonce[:]))
}

// attachable reads the rank's nonce out of its private memory. That shows both that the kernel permits
// it and that, in this rank's PID namespace, the number names the right process.
func (h *segmentHarbour) attachable(rank local) bool {
	theirs := h.berth(rank)
	got := make([]byte, 8)
	return h.copyDirect(rank, got, theirs.nonceAt.Load(), inward) == nil &&
		binary.NativeEndian.Uint64(got) == theirs.nonce.Load()
}

// copyDirect uses process_vm_readv(2) or its twin. The caller keeps the remote memory registered.
func (h *segmentHarbour) copyDirect(rank local, buf []byte, address uint64, way direction) error {
	call := uintptr(unix.SYS_PROCESS_VM_READV)
	if way == outward {
		call = unix.SYS_PROCESS_VM_WRITEV
	}
	here := unix.Iovec{Base: unsafe.SliceData(buf), Len: uint64(len(buf))}
	there := unix.RemoteIovec{Base: uintptr(address), Len: len(buf)}
	// The call is raw because a piece is bounded and, like any copy, waits for nothing but page faults.
	// A long ordinary call would make the runtime start a thread that competes with the other rank.
	n, _, errno := unix.RawSyscall6(call, uintptr(h.berth(rank).pid.Load()),
		uintptr(unsafe.Pointer(&here)), 1, uintptr(unsafe.Pointer(&there)), 1, 0)
	runtime.KeepAlive(buf)
	if errno != 0 {
		return errno
	}
	if int(n) != len(buf) {
		return io.ErrShortWrite
	}
	return nil
}
