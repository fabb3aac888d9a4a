package engine

import (
	"github.com/weftmpi/weft/collectives/kernel"
	"github.com/weftmpi/weft/internal/datatype"
)

// An atomic update of a few elements in shared memory takes less time than its description as an Update.
// So the functions here make the usual ones themselves, under the same guard. T is the window's type.

// seize returns some elements with their guard held, if nothing else has to be done to update them.
func seize[T any](w *Window, rank, offset, count int) ([]T, *guard) {
	t := w.quick(rank)
	if t == nil || t.guard == nil || !t.locked() || !t.holds(offset, count) || count*w.typ.Size > guardedPiece || recorder != nil {
		return nil, nil
	}
	elements := datatype.Slice[T](t.memory)[offset:][:count]
	t.guard.enter()
	return elements, t.guard
}

// Accumulate starts an update that a flush completes. Either slice may be empty, as in an Update.
func Accumulate[T kernel.Number](w *Window, op AtomicOp, operand, old []T, rank, offset int) error {
	if op == Sum {
		if elements, g := seize[T](w, rank, offset, len(operand)); g != nil {
			if len(old) > 0 {
				copy(old, elements)
			}
			kernel.Sum(elements, elements, operand)
			g.leave()
			return nil
		}
	}
	_, err := w.Atomic(Update{op, datatype.Of[T](), datatype.Bytes(operand), datatype.Bytes(old)}, rank, offset, Completion{})
	return err
}

// FetchAndOp updates one element, and returns its previous value.
func FetchAndOp[T kernel.Number](w *Window, op AtomicOp, v T, rank, offset int) (old T, err error) {
	if op <= Sum {
		if element, g := seize[T](w, rank, offset, 1); g != nil {
			if old = element[0]; op == Sum {
				element[0] += v
			} else if op == Replace {
				element[0] = v
			}
			g.leave()
			return old, nil
		}
	}
	if op == NoOp {
		return fetch[T](w, op, rank, offset)
	}
	return fetch(w, op, rank, offset, v)
}

// SwapIfEqual replaces one element if it equals expected, and returns its previous value.
func SwapIfEqual[T kernel.Integer](w *Window, expected, replacement T, rank, offset int) (old T, err error) {
	element, g := seize[T](w, rank, offset, 1)
	if g == nil {
		return fetch(w, CompareAndSwap, rank, offset, expected, replacement)
	}
	if old = element[0]; old == expected {
		element[0] = replacement
	}
	g.leave()
	return old, nil
}

func fetch[T any](w *Window, op AtomicOp, rank, offset int, operands ...T) (old T, err error) {
	t := datatype.Of[T]()
	if supported(op, t.Print) {
		if element, g := seize[T](w, rank, offset, 1); g != nil {
			operand := w.targets[rank].operand[:]
			operand = operand[:copy(operand, datatype.Bytes(operands))]
			old = element[0]
			apply(op, t.Print, datatype.Bytes(element), operand, nil)
			g.leave()
			return old, nil
		}
	}
	cells := append(make([]T, 1, 3), operands...)
	err = w.AtomicNow(Update{op, t, datatype.Bytes(cells[1:]), datatype.Bytes(cells[:1])}, rank, offset)
	return cells[0], err
}
