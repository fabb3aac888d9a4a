package collectives

import (
	"math/bits"
	"sync"
)

// scratchPools are by the logarithm of the capacity. They serve the whole process, so that an idle group holds none.
var scratchPools [bits.UintSize]sync.Pool

// leastScratch is large enough for the allocator to align it for any element type.
const leastScratch = 1 << 10

type scratch struct{ bytes []byte }

// borrow returns n bytes of arbitrary content.
func borrow(n int) *scratch {
	class := bits.Len(uint(max(n, leastScratch) - 1))
	s, ok := scratchPools[class].Get().(*scratch)
	if !ok {
		s = &scratch{make([]byte, 1<<class)}
	}
	s.bytes = s.bytes[:n]
	return s
}

func (s *scratch) release() { scratchPools[bits.Len(uint(cap(s.bytes)-1))].Put(s) }

// borrowList returns n nil slices, and at most one for each rank.
func (g *Group) borrowList(n int) (list [][]byte) {
	last := len(g.spareLists) - 1
	if last < 0 {
		return make([][]byte, n, g.size)
	}
	list, g.spareLists = g.spareLists[last], g.spareLists[:last]
	return list[:n]
}

func (g *Group) returnList(list [][]byte) {
	clear(list) // it must not keep the user's buffers alive
	g.spareLists = append(g.spareLists, list)
}
