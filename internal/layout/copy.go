package layout

import "github.com/weftmpi/weft/internal/datatype"

// Pack copies the layout's elements, of size bytes each, from buf to packed.
func (l *Layout) Pack(packed, buf []byte, size int) { l.move(packed, buf, size, true) }

// Unpack copies packed to the layout's first elements in buf.
func (l *Layout) Unpack(buf, packed []byte, size int) { l.move(packed, buf, size, false) }

func (l *Layout) move(packed, buf []byte, size int, pack bool) {
	for r := range l.rows {
		width := r.block * size
		n := min(len(packed), r.count*width)
		switch at, step := r.offset*size, r.stride*size; {
		case n == 0:
			return
		case width == 8 && (at|step|n)%8 == 0:
			moveWords(datatype.Slice[uint64](packed[:n]), datatype.Slice[uint64](buf), at/8, step/8, pack)
		case width == 4 && (at|step|n)%4 == 0:
			moveWords(datatype.Slice[uint32](packed[:n]), datatype.Slice[uint32](buf), at/4, step/4, pack)
		default:
			for done := 0; done < n; done, at = done+width, at+step {
				if run := packed[done:min(done+width, n)]; pack {
					copy(run, buf[at:])
				} else {
					copy(buf[at:], run)
				}
			}
		}
		packed = packed[n:]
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
