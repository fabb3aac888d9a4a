// Package kernel holds the built-in reduction operations. It imports nothing else from Weft.
//
// Each sets dst[i] = a[i] op b[i] for every i in dst, which may be a or b but must not overlap them otherwise.
// Long slices go through vector instructions where the processor has them. The result is the same, bit for bit,
// except that the sum or product of two NaNs may have the payload of either.
package kernel

import (
	"encoding/binary"
	"unsafe"
)

// Integer is the integer types.
type Integer interface {
	~int | ~int8 | ~int16 | ~int32 | ~int64 | ~uint | ~uint8 | ~uint16 | ~uint32 | ~uint64 | ~uintptr
}

// Real is the ordered number types.
type Real interface {
	Integer | ~float32 | ~float64
}

// Number is the types that can be added and multiplied.
type Number interface {
	Real | ~complex64 | ~complex128
}

// Logical is the types that [And], [Or] and [Xor] work on.
type Logical interface {
	Integer | ~bool
}

// operation numbers the rows of the table of vector routines.
type operation int

const (
	opSum operation = iota
	opProd
	opMin
	opMax
	opAnd
	opOr
	opXor
)

// shortest is the fewest elements that repay the search for a vector routine.
const shortest = 16

// Sum adds. Integers wrap round.
func Sum[T Number](dst, a, b []T) {
	if len(dst) >= shortest {
		dst, a, b = vectors(opSum, dst, a, b)
	}
	for i := range dst {
		dst[i] = a[i] + b[i]
	}
}

// Prod multiplies. Integers wrap round.
func Prod[T Number](dst, a, b []T) {
	if unsafe.Sizeof(dst[0]) == unsafe.Sizeof(complex128(0)) {
		prodComplex(view[complex128](dst), view[complex128](a), view[complex128](b))
		return
	}
	if len(dst) >= shortest {
		dst, a, b = vectors(opProd, dst, a, b)
	}
	for i := range dst {
		dst[i] = a[i] * b[i]
	}
}

// prodComplex rounds each product, which keeps the compiler from fusing it with the sum on some processors only.
func prodComplex(dst, a, b []complex128) {
	for i := range dst {
		x, y := a[i], b[i]
		dst[i] = complex(
			float64(real(x)*real(y))-float64(imag(x)*imag(y)),
			float64(real(x)*imag(y))+float64(imag(x)*real(y)))
	}
}

// Min takes the lesser, as the built-in min does: a NaN wins, and -0 is less than +0.
func Min[T Real](dst, a, b []T) {
	if len(dst) >= shortest {
		dst, a, b = vectors(opMin, dst, a, b)
	}
	for i := range dst {
		dst[i] = min(a[i], b[i])
	}
}

// Max takes the greater, as the built-in max does: a NaN wins, and +0 is greater than -0.
func Max[T Real](dst, a, b []T) {
	if len(dst) >= shortest {
		dst, a, b = vectors(opMax, dst, a, b)
	}
	for i := range dst {
		dst[i] = max(a[i], b[i])
	}
}

// And is bitwise for integers, and logical for bools.
func And[T Logical](dst, a, b []T) { bitwise(opAnd, view[byte](dst), view[byte](a), view[byte](b)) }

// Or is bitwise for integers, and logical for bools.
func Or[T Logical](dst, a, b []T) { bitwise(opOr, view[byte](dst), view[byte](a), view[byte](b)) }

// Xor is bitwise for integers, and logical for bools.
func Xor[T Logical](dst, a, b []T) { bitwise(opXor, view[byte](dst), view[byte](a), view[byte](b)) }

// bitwise serves bools too, because they are stored as 0 and 1.
func bitwise(op operation, dst, a, b []byte) {
	if len(dst) >= 8*shortest {
		dst, a, b = vectors(op, dst, a, b)
	}
	order := binary.NativeEndian
	i := 0
	for ; i+8 <= len(dst); i += 8 {
		order.PutUint64(dst[i:], op.bits(order.Uint64(a[i:]), order.Uint64(b[i:])))
	}
	for ; i < len(dst); i++ {
		dst[i] = byte(op.bits(uint64(a[i]), uint64(b[i])))
	}
}

func (op operation) bits(a, b uint64) uint64 {
	switch op {
	case opAnd:
		return a & b
	case opOr:
		return a | b
	default:
		return a ^ b
	}
}

// view returns the memory of s as another type. Neither may hold pointers, and To may need no more alignment than From.
func view[To, From any](s []From) []To {
	var to To
	return unsafe.Slice((*To)(unsafe.Pointer(unsafe.SliceData(s))), uintptr(len(s))*unsafe.Sizeof(s[0])/unsafe.Sizeof(to))
}
