package main

// #cgo CFLAGS: -I${SRCDIR}/include
// #include "runtime.h"
import "C"

import (
	"unsafe"

	"github.com/weftmpi/weft/cmd/libmpi/internal/binding"
)

//export weftCall
func weftCall(number C.int, arguments *C.intptr_t) C.int {
	return C.int(binding.Call(int(number), (*binding.Arguments)(unsafe.Pointer(arguments))))
}

func init() { binding.C = cRuntime{} }

// cRuntime implements [binding.Runtime].
type cRuntime struct{}

func (cRuntime) Call(function uintptr, a [6]uintptr) int {
	type word = C.uintptr_t
	return int(C.weft_call(word(function), word(a[0]), word(a[1]), word(a[2]), word(a[3]), word(a[4]), word(a[5])))
}

func (cRuntime) ReduceLongDouble(op, datatype int, dst, a, b []byte, count int) {
	start := func(s []byte) *C.char { return (*C.char)(unsafe.Pointer(unsafe.SliceData(s))) }
	C.weft_reduce(C.int(op), C.int(datatype), start(dst), start(a), start(b), C.size_t(count))
}

func (cRuntime) Allocate(size, alignment int) uintptr {
	return uintptr(C.weft_allocate(C.size_t(size), C.size_t(alignment)))
}

func (cRuntime) Free(memory uintptr) { C.weft_free(C.uintptr_t(memory)) }

func (cRuntime) Thread() uintptr { return uintptr(C.pthread_self()) }

func (cRuntime) Flush() { C.weft_flush() }

func (cRuntime) Prepare() {
	C.weft_buffer_lines()
	growStack(0)
}

// growStack makes room for the program's signal handlers. One that was installed without SA_ONSTACK runs
// on whatever stack the thread is using, which during a call is this goroutine's.
//
//go:noinline
func growStack(i int) byte {
	var frame [120 << 10]byte
	if frame[i] = 1; i < 4 {
		return growStack(i+1) + frame[i/2]
	}
	return frame[i/2]
}
