//go:build !race

package ships

import (
	"sync/atomic"
	"unsafe"
)

// release stores a stamp after the stores that precede it, which on this processor any store does. An
// atomic one would first wait for those, and a polling reader would take the line away in between.
// As it is not inlined, the compiler cannot move other stores past it.
//
//go:noinline
func release(stamp *atomic.Uint64, value uint64) { *(*uint64)(unsafe.Pointer(stamp)) = value }
