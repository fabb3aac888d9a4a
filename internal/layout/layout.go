// Package layout describes elements that are scattered over a buffer, and copies them to and from a
// contiguous one. Of Weft, it imports only package datatype.
package layout

import (
	"cmp"
	"fmt"
	"iter"
	"slices"
)

// Layout is a sequence of runs of elements. The zero value is empty.
type Layout struct {
	first    row // kept apart, so that the simplest layouts allocate nothing
	rest     []row
	count    int
	end      int
	overlaps bool
	err      error
}

// row is count runs of block elements, whose starts are stride apart.
type row struct{ offset, count, block, stride int }

// limit is beyond any buffer, and keeps the arithmetic from overflowing.
const limit = 1 << 48

// Strided is count runs of block elements, the first at offset and each stride after the one before.
func Strided(offset, count, block, stride int) (l Layout) {
	l.add(row{offset, count, block, stride})
	l.overlaps = count > 1 && max(stride, -stride) < block
	return l
}

// Indexed is a run of lengths[i] elements at each offsets[i], or of one if lengths is nil.
func Indexed(offsets, lengths []int) (l Layout) {
	if lengths != nil && len(lengths) != len(offsets) {
		return Layout{err: fmt.Errorf("a layout has %d offsets but %d lengths", len(offsets), len(lengths))}
	}
	rows := make([]row, 0, len(offsets))
	for i, offset := range offsets {
		r := row{offset, 1, 1, 0}
		if lengths != nil {
			r.block = lengths[i]
		}
		if l.add(r); r.block > 0 {
			rows = append(rows, r)
		}
	}
	slices.SortFunc(rows, func(a, b row) int { return cmp.Compare(a.offset, b.offset) })
	for i := 1; i < len(rows); i++ {
		l.overlaps = l.overlaps || rows[i].offset < rows[i-1].offset+rows[i-1].block
	}
	return l
}

// Subarray is the box of the given size at start, in a row-major array of the given shape.
func Subarray(shape, start, size []int) (l Layout) {
	fits, cells := len(start) == len(shape) && len(size) == len(shape), 1
	for i := 0; fits && i < len(shape); i++ {
		fits = start[i] >= 0 && size[i] >= 0 && start[i] <= shape[i] && size[i] <= shape[i]-start[i] && shape[i] <= limit/max(cells, 1)
		cells *= shape[i]
	}
	if !fits {
		return Layout{err: fmt.Errorf("a box of size %v at %v does not fit an array of shape %v", size, start, shape)}
	}
	if !slices.Contains(size, 0) {
		l.addBox(0, cells, shape, start, size)
	}
	return l
}

func (l *Layout) addBox(offset, cells int, shape, start, size []int) {
	switch len(shape) {
	case 0:
		l.add(row{offset, 1, 1, 0})
	case 1:
		l.add(row{offset + start[0], 1, size[0], 0})
	case 2:
		l.add(row{offset + start[0]*shape[1] + start[1], size[0], size[1], shape[1]})
	default:
		cells /= shape[0]
		for i := range size[0] {
			l.addBox(offset+(start[0]+i)*cells, cells, shape[1:], start[1:], size[1:])
		}
	}
}

func (l *Layout) add(r row) {
	if r.count == 0 && r.block >= 0 || r.block == 0 && r.count >= 0 || l.err != nil {
		return
	}
	if r.count == 1 {
		r.stride = 0
	}
	small := min(r.count, r.block) > 0 && r.offset < limit && r.block < limit/r.count && -limit/r.count < r.stride && r.stride < limit/r.count
	lastRun := r.offset + (r.count-1)*r.stride
	if !small || min(r.offset, lastRun) < 0 || l.count > limit {
		l.err = fmt.Errorf("no buffer holds %d runs of %d elements at offset %d with stride %d", r.count, r.block, r.offset, r.stride)
		return
	}
	if r.stride == r.block {
		r = row{r.offset, 1, r.count * r.block, 0}
		lastRun = r.offset
	}
	last := &l.first
	if len(l.rest) > 0 {
		last = &l.rest[len(l.rest)-1]
	}
	if l.count == 0 {
		l.first = r
	} else if !last.absorb(r) {
		l.rest = append(l.rest, r)
	}
	l.count += r.count * r.block
	l.end = max(l.end, max(r.offset, lastRun)+r.block)
}

// absorb extends a row by the next one, if they follow one pattern.
func (r *row) absorb(next row) bool {
	switch {
	case r.count == 1 && next.count == 1 && next.offset == r.offset+r.block:
		r.block += next.block
	case r.block != next.block:
		return false
	case r.count == 1 && next.count == 1:
		r.count, r.stride = 2, next.offset-r.offset
	case next.offset == r.offset+r.count*r.stride && (next.count == 1 || next.stride == r.stride):
		r.count += next.count
	default:
		return false
	}
	return true
}

// Len is the number of elements.
func (l *Layout) Len() int { return l.count }

// End is the length of the shortest buffer that holds the layout.
func (l *Layout) End() int { return l.end }

// Fits reports whether the layout can be used on a buffer of n elements, to read or to write it.
func (l *Layout) Fits(n int, write bool) bool {
	return l.err == nil && l.end <= n && (!write || !l.overlaps)
}

// Check says why the layout does not fit, if so.
func (l *Layout) Check(n int, write bool) error {
	switch {
	case l.Fits(n, write) || l.err != nil:
		return l.err
	case l.end > n:
		return fmt.Errorf("the layout needs a buffer of %d elements, but has one of %d", l.end, n)
	}
	return fmt.Errorf("the layout's %d elements overlap, so they cannot be written", l.count)
}

// Contiguous returns where the elements start, if they are one run.
func (l *Layout) Contiguous() (offset int, ok bool) {
	return l.first.offset, l.first.count <= 1 && l.rest == nil
}

// Runs yields the offset and length of each run.
func (l Layout) Runs() iter.Seq2[int, int] {
	return func(yield func(int, int) bool) {
		for _, r := range append([]row{l.first}, l.rest...) {
			for i := range r.count {
				if !yield(r.offset+i*r.stride, r.block) {
					return
				}
			}
		}
	}
}
