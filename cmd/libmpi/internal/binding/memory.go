package binding

import (
	"math"
	"unsafe"

	"golang.org/x/sys/unix"
)

// This file reaches the program's memory. An address is kept as an integer, since values such as
// MPI_IN_PLACE would be invalid Go pointers. It points to memory that C owns, or to Go's heap, which
// does not move; the program promises that it is valid for as long as the standard demands.

// address is a C pointer.
type address uintptr

func (a address) plus(bytes int) address { return a + address(bytes) }

func pointer[T any](a address) *T { return *(**T)(unsafe.Pointer(&a)) }

// escape is never true. It forces what [addressOf] is given onto the heap, since stacks move.
var escape struct {
	ever bool
	to   unsafe.Pointer
}

// addressOf lends C a Go value, which the caller has to keep alive.
func addressOf[T any](p *T) address {
	if escape.ever {
		escape.to = unsafe.Pointer(p)
	}
	return address(unsafe.Pointer(p))
}

func startOf(memory []byte) address { return addressOf(unsafe.SliceData(memory)) }

// required returns a pointer argument that must not be null.
func required[T any](a address) *T {
	if a == 0 {
		fail(MPI_ERR_ARG, "a pointer argument is null")
	}
	return pointer[T](a)
}

// slice returns an array argument, which may be null if it is empty.
func slice[T any](a address, n int) []T {
	if n == 0 {
		return nil
	}
	return unsafe.Slice(required[T](a), counted(n))
}

// memoryAt is slice for an address and a length that have been checked.
func memoryAt(a address, n int) []byte { return unsafe.Slice(pointer[byte](a), n) }

// integers is a C array of int or, if it is wide, of MPI_Count or MPI_Aint. A result is an array of one.
type integers struct {
	at   address
	wide bool
}

func (s integers) get(i int) int {
	if s.wide {
		return slice[int](s.at, i+1)[i]
	}
	return int(slice[int32](s.at, i+1)[i])
}

func (s integers) first(n int) []int {
	values := make([]int, counted(n))
	for i := range values {
		values[i] = s.get(i)
	}
	return values
}

// set stores values from the start. One that does not fit becomes MPI_UNDEFINED.
func (s integers) set(values ...int) {
	if s.wide {
		copy(slice[int](s.at, len(values)), values)
		return
	}
	narrow := slice[int32](s.at, len(values))
	for i, v := range values {
		if narrow[i] = int32(v); v > math.MaxInt32 || v < math.MinInt32 {
			narrow[i] = MPI_UNDEFINED
		}
	}
}

func (s integers) setFlag(flag bool) { s.set(truth[int](flag)) }

func truth[T ~int | ~int8 | ~int16 | ~int32 | ~int64 | ~uint8 | ~uint16 | ~uint32 | ~uint64](flag bool) T {
	if flag {
		return 1
	}
	return 0
}

func text(a address) string { return unix.BytePtrToString(required[byte](a)) }

// putText stores as much of s as fits a C string of room bytes, and returns the length of that.
func putText(a address, room int, s string) int {
	s = s[:min(len(s), room-1)]
	to := slice[byte](a, len(s)+1)
	to[copy(to, s)] = 0
	return len(s)
}
