//go:build !purego

package kernel

import (
	"reflect"
	"unsafe"

	"github.com/klauspost/cpuid/v2"
)

var hasAVX2 = cpuid.CPU.Has(cpuid.AVX2)

const (
	vectorBytes = 32
	// pieceBytes bounds one call of assembly, during which the goroutine cannot be stopped for the collector.
	pieceBytes = 64 << 10
)

// lane numbers the columns of the table of vector routines.
type lane int

const (
	laneI8 lane = iota
	laneI16
	laneI32
	laneI64
	laneU8
	laneU16
	laneU32
	laneU64
	laneF32
	laneF64
	laneC64
	laneC128
	lanes
)

var laneOf = [...]lane{
	reflect.Int8: laneI8, reflect.Int16: laneI16, reflect.Int32: laneI32, reflect.Int64: laneI64, reflect.Int: laneI64,
	reflect.Uint8: laneU8, reflect.Uint16: laneU16, reflect.Uint32: laneU32, reflect.Uint64: laneU64,
	reflect.Uint: laneU64, reflect.Uintptr: laneU64,
	reflect.Float32: laneF32, reflect.Float64: laneF64, reflect.Complex64: laneC64, reflect.Complex128: laneC128,
}

// vectors does as many whole vectors as it can, and returns what is left.
func vectors[T any](op operation, dst, a, b []T) (dstLeft, aLeft, bLeft []T) {
	if !hasAVX2 {
		return dst, a, b
	}
	a, b = a[:len(dst):len(a)], b[:len(dst):len(b)] // assembly checks no bounds
	size := int(unsafe.Sizeof(dst[0]))
	routine := routineAVX2(op, laneOf[reflect.TypeFor[T]().Kind()])
	for routine != 0 && len(dst)*size >= vectorBytes {
		bytes := min(len(dst)*size, pieceBytes) &^ (vectorBytes - 1)
		n := bytes / size
		run(routine, unsafe.Pointer(&dst[0]), unsafe.Pointer(&a[0]), unsafe.Pointer(&b[0]), bytes)
		dst, a, b = dst[n:], a[n:], b[n:]
	}
	return dst, a, b
}

// routineAVX2 returns the address of a routine for run, or zero if there is none.
func routineAVX2(op operation, l lane) uintptr

// run applies a routine to a whole number of vectors. Going by address, and not through a func value,
// lets the compiler see that the slices do not escape.
//
//go:noescape
func run(routine uintptr, dst, a, b unsafe.Pointer, bytes int)
