package collectives

// blocks is a buffer seen as one part per rank: a list, or runs of a flat slice.
type blocks struct {
	list          [][]byte
	flat          []byte
	width, stride int
}

func listed(parts [][]byte) blocks { return blocks{list: parts} }

// equal cuts flat into runs of one width. Those at the end may be short or empty.
func equal(flat []byte, width int) blocks { return blocks{flat: flat, width: width, stride: width} }

// repeated gives every rank the same part.
func repeated(part []byte) blocks { return blocks{flat: part, width: len(part)} }

// shared cuts flat into a share for each rank, of whole elements.
func shared(flat []byte, ranks, elementSize int) blocks {
	return equal(flat, shareWidth(len(flat), ranks, elementSize))
}

func shareWidth(bytes, ranks, elementSize int) int {
	return ceilDiv(bytes, ranks*max(1, elementSize)) * elementSize
}

func (b *blocks) at(rank int) []byte {
	if b.list != nil {
		return b.list[rank]
	}
	return cut(b.flat, rank*b.stride, b.width)
}

// widest returns the length of the longest part.
func (b *blocks) widest() int {
	width := b.width
	for _, part := range b.list {
		width = max(width, len(part))
	}
	return width
}

// cut returns the n bytes of buf at offset, or as many of them as exist.
func cut(buf []byte, offset, n int) []byte {
	return buf[min(offset, len(buf)):min(offset+n, len(buf))]
}

// pieces yields the offsets that cut length bytes into pieces of a width. An empty buffer has one piece,
// so that ranks meet, and notice a disagreement, even when they think they have nothing to say.
func pieces(length, width int) func(yield func(offset int) bool) {
	return func(yield func(int) bool) {
		for offset := 0; yield(offset) && offset+width < length; {
			offset += width
		}
	}
}

// wholeElements rounds bytes down to a whole number of elements, but to no less than one.
func wholeElements(bytes, elementSize int) int {
	if elementSize&(elementSize-1) == 0 { // spares the usual sizes a division
		return max(bytes&^max(0, elementSize-1), elementSize)
	}
	return max(bytes-bytes%elementSize, elementSize)
}

func ceilDiv(a, b int) int { return (a + b - 1) / b }

func sameMemory(a, b []byte) bool { return len(a) > 0 && len(b) > 0 && &a[0] == &b[0] }

// place copies src to dst, unless it is there already.
func place(dst, src []byte) {
	if !sameMemory(dst, src) {
		copy(dst, src)
	}
}

// rotate copies src to dst so that it starts at offset and wraps round.
func rotate(dst, src []byte, offset int) { copy(dst, src[copy(dst[offset:], src):]) }
