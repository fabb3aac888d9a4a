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
	return update(w, op, src, nil, target, offset, false)
}

// GetAccumulate is [Accumulate] that also copies the elements' previous values to old (MPI_Get_accumulate).
// With [AtomicRead], src may be nil.
func GetAccumulate[T Number](w *Window[T], src, old []T, target, offset int, op AtomicOp) error {
	if c := (*Comm)(w.core().Comm()); op != AtomicRead && len(src) != len(old) {
		return c.invalid("the buffers have %d and %d elements, but must be equally long", len(src), len(old))
	} else if op != AtomicRead && datatype.Overlap(datatype.Bytes(src), datatype.Bytes(old)) {
		return c.invalid("the buffers overlap")
	}
	return update(w, op, src, old, target, offset, false)
}

// FetchAndOp updates one element and returns its previous value (MPI_Fetch_and_op). It needs no flush.
func FetchAndOp[T Number](w *Window[T], v T, target, offset int, op AtomicOp) (T, error) {
	cells := []T{0, v}
	err := update(w, op, cells[1:], cells[:1], target, offset, true)
	return cells[0], err
}

// CompareAndSwap replaces one element if it equals expected, and returns its previous value
// (MPI_Compare_and_swap). It needs no flush.
func CompareAndSwap[T Integer](w *Window[T], expected, replacement T, target, offset int) (T, error) {
	cells := []T{0, expected, replacement}
	u := engine.Update{Op: engine.CompareAndSwap, Type: datatype.Of[T](), Operand: datatype.Bytes(cells[1:]), Result: datatype.Bytes(cells[:1])}
	err := w.core().AtomicNow(u, target, offset)
	return cells[0], err
}

func update[T Number](w *Window[T], op AtomicOp, src, old []T, target, offset int, wait bool) error {
	if op > AtomicXor {
		return (*Comm)(w.core().Comm()).invalid("there is no atomic operation %d", op)
	}
	if op == AtomicRead {
		src = nil
	}
	u := engine.Update{Op: engine.AtomicOp(op), Type: datatype.Of[T](), Operand: datatype.Bytes(src), Result: datatype.Bytes(old)}
	if wait {
		return w.core().AtomicNow(u, target, offset)
	}
	_, err := w.core().Atomic(u, target, offset, engine.Completion{})
	return err
}
