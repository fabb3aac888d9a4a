package engine

import (
	"reflect"

	"github.com/weftmpi/weft/collectives"
	"github.com/weftmpi/weft/collectives/kernel"
	"github.com/weftmpi/weft/internal/datatype"
)

// Reducer makes a function on elements one on bytes. It goes into an interface without an allocation.
type Reducer[T any] func(dst, a, b []T)

// Reduce implements [collectives.Reducer].
func (r Reducer[T]) Reduce(dst, a, b []byte) {
	r(datatype.Slice[T](dst), datatype.Slice[T](a), datatype.Slice[T](b))
}

// Arithmetic returns the kernel of an operation from Sum to Xor on a primitive type, or nil if it has none.
func Arithmetic(op AtomicOp, p datatype.Print) collectives.Reducer {
	if op < atomicOps && int(p) < len(arithmetic) {
		return arithmetic[p][op]
	}
	return nil
}

type kernels [atomicOps]collectives.Reducer

var arithmetic = [...]kernels{
	reflect.Int8: integer[int8](), reflect.Int16: integer[int16](), reflect.Int32: integer[int32](), reflect.Int64: integer[int64](),
	reflect.Uint8: integer[uint8](), reflect.Uint16: integer[uint16](), reflect.Uint32: integer[uint32](), reflect.Uint64: integer[uint64](),
	reflect.Float32: ordered[float32](), reflect.Float64: ordered[float64](),
	reflect.Complex64: number[complex64](), reflect.Complex128: number[complex128](),
}

func number[T kernel.Number]() kernels {
	return kernels{Sum: Reducer[T](kernel.Sum[T]), Prod: Reducer[T](kernel.Prod[T])}
}

func ordered[T kernel.Real]() kernels {
	k := number[T]()
	k[Min], k[Max] = Reducer[T](kernel.Min[T]), Reducer[T](kernel.Max[T])
	return k
}

func integer[T kernel.Integer]() kernels {
	k := ordered[T]()
	k[And], k[Or], k[Xor] = Reducer[T](kernel.And[T]), Reducer[T](kernel.Or[T]), Reducer[T](kernel.Xor[T])
	return k
}
