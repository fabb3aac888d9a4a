package mpi

import (
	"errors"
	"slices"
	"sync"

	"github.com/weftmpi/weft/collectives"
	"github.com/weftmpi/weft/internal/datatype"
	"github.com/weftmpi/weft/internal/engine"
)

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

// rootList returns a list that only the root uses, and the number of parts that it must have.
func rootList[T any](c *Comm, list [][]T, root int) (_ [][]T, parts int) {
	if c.Rank() != root {
		return nil, 0
	}
	return list, c.Size()
}

func (l *lists) release() {
	for _, list := range [...]*[][]byte{&l.send, &l.recv, &l.sorted} {
		clear(*list)
		*list = (*list)[:0]
	}
	spareLists.Put(l)
}

// check is given the number of parts that each list must have. Its error has been through engine.Comm.Fail.
// The algorithms compare the lengths of all parts but the one that a rank sends to itself.
//
// The parts of send may overlap each other, and be the very parts of recv that they stand beside: at
// their own index if the lists are equally long, and else at the caller's.
func (l *lists) check(c *Comm, t *datatype.Type, sends, recvs int) error {
	if c == nil {
		return nil // the call itself refuses it
	}
	if len(l.send) != sends || len(l.recv) != recvs {
		got := len(l.send)
		if got == sends {
			got = len(l.recv)
		}
		return c.invalid("a list has %d parts, but needs one for each of %d ranks; Parts cuts them from a flat buffer", got, c.Size())
	}
	rank := c.Rank()
	if sends > 0 && recvs > 0 {
		if sent, room := len(l.send[min(rank, sends-1)]), len(l.recv[min(rank, recvs-1)]); sent != room {
			return c.invalid("this rank sends itself %d elements, but expects %d; %s", sent/t.Size, room/t.Size, equalParts)
		}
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
			twin = rank
		} else if sends > recvs {
			twin -= rank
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

// inElements restates a disagreement on a part's length in elements of some size, if both lengths are whole ones.
func inElements(err error, size int) error {
	e, differ := errors.AsType[*collectives.LengthError](err)
	if !differ || size == 0 || e.Sent%size != 0 {
		return err
	}
	return engine.Mismatch("rank %d sent %d elements where rank %d expected %d; %s", e.Sender, e.Sent/size, e.Receiver, e.Expected/size, equalParts)
}

const equalParts = "give a part one length at both ends, or let a call that ends in Alloc make the buffer"
