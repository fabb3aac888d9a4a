// Package typemap is the geometry of MPI's datatypes: their bounds, and the bytes that they select.
// A type is a tree, so its memory grows with its constructors' arguments and not with what it selects.
// The copying is done by package layout.
package typemap

import (
	"errors"
	"math"

	"github.com/weftmpi/weft/internal/layout"
)

// Type is a type map. It never changes.
type Type struct {
	Size         int   // of the data, without gaps
	Lower, Upper int   // the bounds, whose distance is the extent
	First, End   int   // the true bounds: those of the data
	Basic        *Type // the one predefined type that all the data has; nil if there are several
	alignment    int
	marked       bool // the bounds have been set by hand
	solid        bool // the data is one run of bytes, in order
	primitives   int
	parts        []Part
	runs         *layout.Layout // of the data from First, unless that takes a walk through the parts
}

// Part is Count blocks, Stride bytes apart from Offset on, of Block consecutive items of a type.
type Part struct {
	Offset, Count, Stride, Block int
	Of                           *Type
}

// errTooLarge means that a type's size or bounds do not fit 62 bits.
var errTooLarge = errors.New("the datatype is too large")

// Primitive returns a predefined type that is one value.
func Primitive(size, alignment int) *Type {
	t := &Type{Size: size, Upper: size, End: size, alignment: alignment, solid: true, primitives: 1}
	t.Basic = t
	return t
}

// Pair returns a predefined type that is a C struct of a value and an index.
func Pair(value, index *Type) *Type {
	t, _ := Struct(Part{0, 1, 0, 1, value}, Part{roundUp(value.Size, index.alignment), 1, 0, 1, index}) // two primitives are never too large
	t.Basic = t
	return t
}

// Extent is the distance from one item to the next.
func (t *Type) Extent() int { return t.Upper - t.Lower }

// Contiguous reports whether count items are one run of bytes, which then begins at First.
func (t *Type) Contiguous(count int) bool { return t.solid && (count <= 1 || t.Extent() == t.Size) }

// Span returns the bounds of the data of count items, which is not zero.
func (t *Type) Span(count int) (first, end int) {
	last := (count - 1) * t.Extent()
	return t.First + min(last, 0), t.End + max(last, 0)
}

// Join returns the type that consists of the parts, in their order.
func Join(parts ...Part) (*Type, error) {
	t := &Type{alignment: 1, solid: true}
	bounded := false
	for _, p := range parts {
		if p.Count == 0 || p.Block == 0 || p.Of.Size == 0 && !p.Of.marked {
			continue
		}
		if float64(t.Size)+p.reach() > 1<<62 {
			return nil, errTooLarge
		}
		blocks, items := (p.Count-1)*p.Stride, (p.Block-1)*p.Of.Extent()
		low, high := p.Offset+min(blocks, 0)+min(items, 0), p.Offset+max(blocks, 0)+max(items, 0)
		// Bounds that were set by hand override those that follow from the data.
		switch lower, upper := low+p.Of.Lower, high+p.Of.Upper; {
		case !bounded || p.Of.marked && !t.marked:
			t.Lower, t.Upper, t.marked, bounded = lower, upper, p.Of.marked, true
		case p.Of.marked == t.marked:
			t.Lower, t.Upper = min(t.Lower, lower), max(t.Upper, upper)
		}
		if p.Of.Size > 0 {
			t.add(p, low+p.Of.First, high+p.Of.End)
		}
	}
	t.flatten()
	return t, nil
}

// reach is an upper bound on the sizes and distances in a part.
func (p Part) reach() float64 {
	abs := func(n int) float64 { return math.Abs(float64(n)) }
	item := abs(p.Of.Size) + abs(p.Of.Extent())
	return abs(p.Offset) + abs(p.Of.Lower) + abs(p.Of.First) + abs(p.Of.End) + abs(p.Count)*(abs(p.Stride)+abs(p.Block)*item)
}

// add takes in a part whose data lies between first and end.
func (t *Type) add(p Part, first, end int) {
	if t.Size == 0 {
		t.First, t.End, t.Basic = first, first, p.Of.Basic
	}
	if t.Basic != p.Of.Basic {
		t.Basic = nil
	}
	t.solid = t.solid && first == t.End && p.Of.Contiguous(p.Block) && (p.Count == 1 || p.Stride == p.Block*p.Of.Size)
	t.First, t.End = min(t.First, first), max(t.End, end)
	t.Size += p.Count * p.Block * p.Of.Size
	t.primitives += p.Count * p.Block * p.Of.primitives
	t.alignment = max(t.alignment, p.Of.alignment)
	t.parts = append(t.parts, p)
}

// flatten finds a layout for a type whose blocks are each one run.
func (t *Type) flatten() {
	if t.solid {
		return
	}
	offsets, lengths := make([]int, len(t.parts)), make([]int, len(t.parts))
	for i, p := range t.parts {
		if !p.Of.Contiguous(p.Block) || p.Count > 1 && len(t.parts) > 1 {
			return
		}
		offsets[i], lengths[i] = p.Offset+p.Of.First-t.First, p.Block*p.Of.Size
	}
	if p := t.parts[0]; len(t.parts) == 1 {
		t.runs = new(layout.Strided(offsets[0], p.Count, lengths[0], p.Stride))
	} else {
		t.runs = new(layout.Indexed(offsets, lengths))
	}
}

// Struct is [Join] that pads the extent as a C compiler does.
func Struct(parts ...Part) (*Type, error) {
	t, err := Join(parts...)
	if err == nil && !t.marked {
		t.Upper = t.Lower + roundUp(t.Extent(), t.alignment)
	}
	return t, err
}

func roundUp(n, unit int) int { return (n + unit - 1) / unit * unit }

// Resized returns the same data with other bounds.
func (t *Type) Resized(lower, extent int) *Type {
	resized := *t
	if t == t.Basic {
		resized.parts = []Part{{0, 1, 0, 1, t}}
	}
	resized.Lower, resized.Upper, resized.marked = lower, lower+extent, true
	return &resized
}

// Primitives returns the number of primitive values in the first bytes of some items' data, and whether
// the last of them is whole.
func (t *Type) Primitives(bytes int) (n int, whole bool) {
	return t.convert(bytes, func(t *Type) (from, to int) { return t.Size, t.primitives })
}

// Bytes is the inverse of [Type.Primitives].
func (t *Type) Bytes(primitives int) int {
	bytes, _ := t.convert(primitives, func(t *Type) (from, to int) { return t.primitives, t.Size })
	return bytes
}

// convert turns the length of a prefix of the data from one measure into another.
func (t *Type) convert(length int, measures func(*Type) (from, to int)) (converted int, whole bool) {
	from, to := measures(t)
	if from == 0 {
		return 0, length == 0
	}
	converted, length = length/from*to, length%from
	for _, p := range t.parts {
		from, to = measures(p.Of)
		items := p.Count * p.Block
		if length < items*from {
			rest, whole := p.Of.convert(length, measures)
			return converted + rest, whole
		}
		converted, length = converted+items*to, length-items*from
	}
	return converted, length == 0
}
