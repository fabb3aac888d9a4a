package fabric

import (
	"unsafe"

	"golang.org/x/sys/unix"
)

// open maps twice the yard's size, and returns an aligned half. The rest is never touched.
func (y *yard) open() (memory []byte, err error) {
	y.mapping, err = unix.Mmap(-1, 0, 2*yardSize, unix.PROT_READ|unix.PROT_WRITE, unix.MAP_PRIVATE|unix.MAP_ANON)
	if err != nil {
		return nil, err
	}
	memory = y.mapping[-uintptr(unsafe.Pointer(&y.mapping[0]))%yardSize:][:yardSize]
	_ = unix.Madvise(memory, unix.MADV_HUGEPAGE) // small pages are only slower
	return memory, nil
}

func (y *yard) close() error {
	mapping := y.mapping
	if *y = (yard{shut: true}); mapping == nil {
		return nil
	}
	return unix.Munmap(mapping)
}
