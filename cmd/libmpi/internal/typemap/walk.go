package typemap

import (
	"iter"

	"github.com/weftmpi/weft/internal/layout"
)

// Pack copies the data of count items to packed. The memory is what [Type.Span] bounds.
func (t *Type) Pack(packed, memory []byte, count int) {
	first, _ := t.Span(count)
	t.move(packed, memory, -first, count, packing)
}

// Unpack is the reverse of [Type.Pack]. It stops where packed does.
func (t *Type) Unpack(memory, packed []byte, count int) {
	first, _ := t.Span(count)
	t.move(packed, memory, -first, count, unpacking)
}

// direction is the way that bytes go between packed and the runs of a layout.
type direction bool

const (
	packing   direction = true
	unpacking direction = false
)

func (d direction) copy(l *layout.Layout, packed, memory []byte) {
	if d == packing {
		l.Pack(packed, memory, 1)
	} else {
		l.Unpack(memory, packed, 1)
	}
}

// move serves count items, the first of which has its displacement zero at origin. It returns the rest of packed.
func (t *Type) move(packed, memory []byte, origin, count int, way direction) []byte {
	if t.solid {
		runs := layout.Strided(origin+t.First, count, t.Size, t.Extent())
		way.copy(&runs, packed, memory)
		return packed[min(len(packed), count*t.Size):]
	}
	for ; count > 0 && len(packed) > 0; count, origin = count-1, origin+t.Extent() {
		if t.runs != nil {
			way.copy(t.runs, packed, memory[origin+t.First:])
			packed = packed[min(len(packed), t.Size):]
			continue
		}
		for _, p := range t.parts {
			for i := 0; i < p.Count && len(packed) > 0; i++ {
				packed = p.Of.move(packed, memory, origin+p.Offset+i*p.Stride, p.Block, way)
			}
		}
	}
	return packed
}

// Runs yields the offset and length of each run of bytes in count items that begin at origin.
func (t *Type) Runs(origin, count int) iter.Seq2[int, int] {
	return func(yield func(int, int) bool) {
		t.walk(origin, count, (*Type).Contiguous, func(t *Type, origin, count int) bool {
			return t.Size*count == 0 || yield(origin+t.First, t.Size*count)
		})
	}
}

// Arrays yields the offset and length of each array of Basic, which must not be nil, in count items that
// begin at origin.
func (t *Type) Arrays(origin, count int) iter.Seq2[int, int] {
	isArray := func(t *Type, count int) bool {
		return t == t.Basic || t.Contiguous(count) && t.Basic.Contiguous(2)
	}
	return func(yield func(int, int) bool) {
		t.walk(origin, count, isArray, func(t *Type, origin, count int) bool {
			return count == 0 || yield(origin+t.First, count*t.Size/t.Basic.Size)
		})
	}
}

// walk visits the largest stretches of items that are leaves, until visit says no.
func (t *Type) walk(origin, count int, isLeaf func(*Type, int) bool, visit func(t *Type, origin, count int) bool) bool {
	if isLeaf(t, count) {
		return visit(t, origin, count)
	}
	for ; count > 0; count, origin = count-1, origin+t.Extent() {
		if isLeaf(t, 1) {
			if !visit(t, origin, 1) {
				return false
			}
			continue
		}
		for _, p := range t.parts {
			for i := range p.Count {
				if !p.Of.walk(origin+p.Offset+i*p.Stride, p.Block, isLeaf, visit) {
					return false
				}
			}
		}
	}
	return true
}
