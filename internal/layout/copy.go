package layout

import "github.com/weftmpi/weft/internal/datatype"

// Pack copies the layout's elements, of size bytes each, from buf to packed.
func (l *Layout) Pack(packed, buf []byte, size int) {
	var c Cursor
	c.Start(l, buf, size)
	c.Pack(packed)
}

// Unpack copies packed to the layout's first elements in buf.
func (l *Layout) Unpack(buf, packed []byte, size int) {
	var c Cursor
	c.Start(l, buf, size)
	c.Unpack(packed)
}

// Cursor goes through the bytes of a layout in pieces of any length. The zero value is at its end.
type Cursor struct {
	buf    []byte
	size   int
	row    row // what is left of the present one
	within int // bytes of its first run that are done
	rest   []row
	left   int
}

// Start puts the cursor at the first of the layout's elements in buf, which are of size bytes each.
func (c *Cursor) Start(l *Layout, buf []byte, size int) {
	c.buf, c.size, c.row, c.within, c.rest, c.left = buf, size, l.first, 0, l.rest, l.count*size
}

// Buffer returns what Start was given.
func (c *Cursor) Buffer() []byte { return c.buf }

// Left is the number of bytes to go.
func (c *Cursor) Left() int { return c.left }

// Pack fills packed with the next bytes.
func (c *Cursor) Pack(packed []byte) { c.move(packed, true) }

// Unpack stores packed in the next bytes.
func (c *Cursor) Unpack(packed []byte) { c.move(packed, false) }

func (c *Cursor) move(packed []byte, pack bool) {
	packed = packed[:min(len(packed), c.left)]
	c.left -= len(packed)
	for r := &c.row; len(packed) > 0; {
		if r.count == 0 {
			*r, c.rest = c.rest[0], c.rest[1:]
		}
		width, at, runs := r.block*c.size, r.offset*c.size, 0
		if c.within > 0 || len(packed) < width {
			n := min(len(packed), width-c.within)
			moveRuns(packed[:n], c.buf, at+c.within, n, 0, pack)
			if packed, c.within = packed[n:], c.within+n; c.within == width {
				runs, c.within = 1, 0
			}
		} else {
			if runs = r.count; runs*width > len(packed) {
				runs = len(packed) / width
			}
			moveRuns(packed[:runs*width], c.buf, at, width, r.stride*c.size, pack)
			packed = packed[runs*width:]
		}
		r.offset, r.count = r.offset+runs*r.stride, r.count-runs
	}
}

// moveRuns copies between packed and runs of width bytes in buf, which begin at at and are step apart.
func moveRuns(packed, buf []byte, at, width, step int, pack bool) {
	switch {
	case width == 8 && (at|step)%8 == 0:
		moveWords(datatype.Slice[uint64](packed), datatype.Slice[uint64](buf), at/8, step/8, pack)
	case width == 4 && (at|step)%4 == 0:
		moveWords(datatype.Slice[uint32](packed), datatype.Slice[uint32](buf), at/4, step/4, pack)
	case hasWideMoves && minWide <= width && width <= maxWide:
		moveWide(packed, buf, at, width, step, pack)
	case pack:
		for ; len(packed) > 0; packed, at = packed[width:], at+step {
			copy(packed[:width], buf[at:])
		}
	default:
		for ; len(packed) > 0; packed, at = packed[width:], at+step {
			copy(buf[at:], packed[:width])
		}
	}
}

// The runtime copies runs of these widths in half as many bytes at a time as the processor can.
const (
	minWide = 64
	maxWide = 2 << 10
	// wideRuns at a time keep the assembly, which the collector cannot interrupt, short.
	wideRuns = 256
)

func moveWide(packed, buf []byte, at, width, step int, pack bool) {
	for len(packed) > 0 {
		count := min(len(packed)/width, wideRuns)
		last := at + (count-1)*step
		_, _ = buf[at+width-1], buf[last:][width-1]
		if pack {
			copyWide(&packed[0], &buf[at], width, step, width, count)
		} else {
			copyWide(&buf[at], &packed[0], step, width, width, count)
		}
		packed, at = packed[count*width:], last+step
	}
}

// moveWords spares the runs of one word a call each.
func moveWords[W uint32 | uint64](packed, buf []W, at, step int, pack bool) {
	if pack {
		for i := range packed {
			packed[i], at = buf[at], at+step
		}
		return
	}
	for _, word := range packed {
		buf[at], at = word, at+step
	}
}
