package mpi

import (
	"github.com/weftmpi/weft/internal/datatype"
	"github.com/weftmpi/weft/internal/engine"
)

// AtomicOp is an update of a window's elements. Unlike an [Op] it has to travel to the target.
type AtomicOp engine.AtomicOp

// The atomic updates. Min and Max need a [Real] type; And, Or and Xor an [Integer].
const (
	AtomicRead    = AtomicOp(engine.NoOp) // changes nothing (MPI_NO_OP)
	AtomicReplace = AtomicOp(engine.Replace)
	AtomicSum     = AtomicOp(engine.Sum)
	AtomicProd    = AtomicOp(engine.Prod)
	AtomicMin     = AtomicOp(engine.Min)
	AtomicMax     = AtomicOp(engine.Max)
	AtomicAnd     = AtomicOp(engine.And)
	AtomicOr      = AtomicOp(engine.Or)
	AtomicXor     = AtomicOp(engine.Xor)
)

// Accumulate starts to combine src into a rank's part (MPI_Accumulate). Each element is updated atomically
// with respect to the other functions that take an [AtomicOp], and one rank's updates stay in order.
func Accumulate[T Number](w *Window[T], src []T, target, offset int, op AtomicOp) error {
	return engine.Accumulate(w.core(), op.inner(), operand(op, src), nil, target, offset)
}

// GetAccumulate is [Accumulate] that also copies the elements' previous values to old (MPI_Get_accumulate).
// With [AtomicRead], src may be nil.
func GetAccumulate[T Number](w *Window[T], src, old []T, target, offset int, op AtomicOp) error {
	if c := (*Comm)(w.core().Comm()); op != AtomicRead && len(src) != len(old) {
		return c.wrongLengths(len(src), len(old), 1)
	} else if op != AtomicRead && datatype.Overlap(datatype.Bytes(src), datatype.Bytes(old)) {
		return c.invalid("the buffers overlap")
	}
	return engine.Accumulate(w.core(), op.inner(), operand(op, src), old, target, offset)
}

// FetchAndOp updates one element and returns its previous value (MPI_Fetch_and_op). It needs no flush.
func FetchAndOp[T Number](w *Window[T], v T, target, offset int, op AtomicOp) (old T, err error) {
	return engine.FetchAndOp(w.core(), op.inner(), v, target, offset)
}

// CompareAndSwap replaces one element if it equals expected, and returns its previous value
// (MPI_Compare_and_swap). It needs no flush.
func CompareAndSwap[T Integer](w *Window[T], expected, replacement T, target, offset int) (old T, err error) {
	return engine.SwapIfEqual(w.core(), expected, replacement, target, offset)
}

// inner turns a number that is none of the constants into one that the engine refuses.
func (op AtomicOp) inner() engine.AtomicOp {
	if op > AtomicXor {
		return ^engine.AtomicOp(0)
	}
	return engine.AtomicOp(op)
}

func operand[T any](op AtomicOp, src []T) []T {
	if op == AtomicRead {
		return nil
	}
	return src
}
