package collectives

import (
	"math/bits"
	"sync"
)

// Scratch memory is pooled for the whole process, so that an idle group holds none.
var (
	scratchPools [bits.UintSize]sync.Pool // by the logarithm of the capacity
	listPool     sync.Pool
)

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

type list struct{ parts [][]byte }

// borrowList returns a list of n nil slices.
func borrowList(n int) *list {
	l, ok := listPool.Get().(*list)
	if !ok || cap(l.parts) < n {
		l = &list{make([][]byte, n)}
	}
	l.parts = l.parts[:n]
	return l
}

func (l *list) release() {
	clear(l.parts) // the pool must not keep the user's buffers alive
	listPool.Put(l)
}
