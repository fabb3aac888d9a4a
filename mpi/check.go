package mpi

import (
	"slices"
	"sync"

	"github.com/weftmpi/weft/internal/datatype"
)

// The checks in this file return errors that have been through engine.Comm.Fail.

// checkOverlap allows part to lie outside whole, or to be its block-th block of that length.
func (c *Comm) checkOverlap(part, whole []byte, block int) error {
	if datatype.Overlap(part, whole) && datatype.Offset(whole, part) != block*len(part) {
		return c.overlapping()
	}
	return nil
}

func (c *Comm) overlapping() error {
	return c.invalid("the buffers overlap; to work in place, give the same slice twice or your own block of the larger one")
}

// checkBlocks checks a buffer that has a block like part for each of n ranks, the caller's being the own-th.
func (c *Comm) checkBlocks(part, whole []byte, t *datatype.Type, n, own int) error {
	if len(whole) != n*len(part) && c != nil {
		if n == 1 {
			return c.invalid("the buffers have %d and %d elements, but must be equally long", len(part)/t.Size, len(whole)/t.Size)
		}
		return c.invalid("the buffer for all ranks has %d elements, but needs %d for each of %d ranks; to work in place, give your own block of it as the other",
			len(whole)/t.Size, len(part)/t.Size, n)
	}
	return c.checkOverlap(part, whole, own)
}

// lists holds the parts of a call whose name ends in v, as bytes.
type lists struct{ send, recv, sorted [][]byte }

var spareLists = sync.Pool{New: func() any { return new(lists) }}

func newLists[T any](send, recv [][]T) *lists {
	l := spareLists.Get().(*lists)
	for _, part := range send {
		l.send = append(l.send, datatype.Bytes(part))
	}
	for _, part := range recv {
		l.recv = append(l.recv, datatype.Bytes(part))
	}
	return l
}

func (l *lists) release() {
	for _, list := range [...]*[][]byte{&l.send, &l.recv, &l.sorted} {
		clear(*list)
		*list = (*list)[:0]
	}
	spareLists.Put(l)
}

// check allows the parts of send to overlap each other, and to be the very parts of recv that they
// stand beside: at their own index if the lists are equally long, and else at the caller's.
func (l *lists) check(c *Comm, sends, recvs int) error {
	if c != nil && (len(l.send) != sends || len(l.recv) != recvs) {
		got := len(l.send)
		if got == sends {
			got = len(l.recv)
		}
		return c.invalid("a list has %d parts, but needs one for each of %d ranks", got, c.Size())
	}
	for _, part := range l.recv {
		if len(part) > 0 {
			l.sorted = append(l.sorted, part)
		}
	}
	slices.SortFunc(l.sorted, func(a, b []byte) int { return datatype.Offset(b, a) })
	for i := 1; i < len(l.sorted); i++ {
		if datatype.Overlap(l.sorted[i-1], l.sorted[i]) {
			return c.invalid("two parts of the receive buffer overlap")
		}
	}
	for i, part := range l.send {
		twin := i
		if sends < recvs {
			twin = c.Rank()
		} else if sends > recvs {
			twin -= c.Rank()
		}
		inPlace := uint(twin) < uint(len(l.recv)) && len(part) == len(l.recv[twin]) && datatype.Offset(part, l.recv[twin]) == 0
		if !inPlace && l.received(part) {
			return c.overlapping()
		}
	}
	return nil
}

func (l *lists) received(part []byte) bool {
	_, found := slices.BinarySearchFunc(l.sorted, part, func(candidate, part []byte) int {
		if datatype.Overlap(candidate, part) {
			return 0
		}
		return datatype.Offset(part, candidate) | 1
	})
	return found
}
