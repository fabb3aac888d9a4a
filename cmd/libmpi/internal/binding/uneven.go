package binding

import (
	"sync"

	"github.com/weftmpi/weft/internal/datatype"
	"github.com/weftmpi/weft/internal/engine"
)

// uneven holds the buffers of a collective whose ranks have blocks of their own sizes.
type uneven struct {
	sends, recvs []buffer // by rank; empty for a side that has one buffer or none

	views   []view
	out, in [][]byte
}

var spareUneven = sync.Pool{New: func() any { return new(uneven) }}

func newUneven(kind engine.Kind, root int) collective {
	u := spareUneven.Get().(*uneven)
	u.sends, u.recvs = u.sends[:0], u.recvs[:0]
	return collective{kind: kind, root: root, uneven: u}
}

func (u *uneven) release() {
	if u != nil {
		spareUneven.Put(u)
	}
}

// blocks appends each rank's block of a buffer, whose displacements count items.
func blocks(c *comm, list []buffer, at address, counts, displacements integers, t *dataType) []buffer {
	for rank := range c.Size() {
		b := newBuffer(at, counts.get(rank), t)
		if b.count > 0 {
			b.at = at.plus(displacements.get(rank) * t.Extent())
		}
		list = append(list, b)
	}
	return list
}

// typedBlocks is blocks with a datatype for each, and displacements in bytes.
func typedBlocks(c *comm, list []buffer, at address, counts, displacements integers, types address) []buffer {
	for rank, h := range slice[handle](types, c.Size()) {
		list = append(list, newBuffer(at.plus(displacements.get(rank)), counts.get(rank), datatypes.find(h)))
	}
	return list
}

func (u *uneven) open(b buffer, a access) []byte {
	v := b.open(a)
	if v.staged != nil {
		u.views = append(u.views, v)
	}
	return v.data
}

func (u *uneven) run(c *engine.Comm, k *collective) error {
	g, err := c.Begin(engine.NewCall(k.kind, k.root), 0, u.wire(k))
	if err != nil {
		return err
	}
	u.views, u.out, u.in = u.views[:0], u.out[:0], u.in[:0]
	for _, b := range u.sends {
		u.out = append(u.out, u.open(b, reading))
	}
	for _, b := range u.recvs {
		u.in = append(u.in, u.open(b, writing|reading*truth[access](k.inPlace)))
	}
	send, recv := u.open(k.send, reading), u.open(k.recv, writing)
	switch {
	case !k.inPlace:
	case k.kind == engine.Scatterv:
		recv = u.out[c.Rank()]
	default:
		send = u.in[c.Rank()]
	}
	switch k.kind {
	case engine.Gatherv:
		err = g.Gatherv(send, u.in, k.root)
	case engine.Scatterv:
		err = g.Scatterv(u.out, recv, k.root)
	case engine.Allgatherv:
		err = g.Allgatherv(send, u.in)
	default:
		if k.inPlace {
			u.out = append(u.out, u.in...)
		}
		err = g.Alltoallv(u.out, u.in)
	}
	for _, v := range u.views {
		v.close(err)
	}
	return c.End(err)
}

// wire gives no type to the exchanges in which each pair of ranks may use its own.
func (u *uneven) wire(k *collective) *datatype.Type {
	if k.kind == engine.Alltoallv {
		return datatype.Raw
	}
	return k.block.wire()
}

// rootedUneven checks the buffers of a Gatherv or a Scatterv, and returns the one for this rank alone.
func (c *comm) rootedUneven(k *collective, list *[]buffer, one address, oneCount int, oneType *dataType,
	all address, counts, displacements integers, t *dataType,
) buffer {
	if k.kind != engine.Allgatherv && !c.isRoot(k.root) {
		k.block = newBuffer(one, oneCount, oneType)
		return k.block
	}
	*list = blocks(c, *list, all, counts, displacements, t)
	k.block = (*list)[c.Rank()]
	return k.ownBlock(one, oneCount, oneType)
}

// gatherv serves Allgatherv too.
func (c *comm) gatherv(kind engine.Kind, f form, from address, count int, sendType *dataType,
	into address, counts, displacements integers, t *dataType, root int,
) {
	k := newUneven(kind, root)
	k.send = c.rootedUneven(&k, &k.uneven.recvs, from, count, sendType, into, counts, displacements, t)
	c.perform(f, &k)
}

func (c *comm) scatterv(f form, from address, counts, displacements integers, sendType *dataType, into address, count int, t *dataType, root int) {
	k := newUneven(engine.Scatterv, root)
	k.recv = c.rootedUneven(&k, &k.uneven.sends, into, count, t, from, counts, displacements, sendType)
	c.perform(f, &k)
}

// alltoallUneven serves Alltoallv and Alltoallw, which differ in how they give their types.
func alltoallUneven[T any](c *comm, blocks func(*comm, []buffer, address, integers, integers, T) []buffer, f form,
	from address, sendCounts, sendDisplacements integers, sendTypes T, into address, counts, displacements integers, types T,
) {
	k := newUneven(engine.Alltoallv, 0)
	u := k.uneven
	u.recvs = blocks(c, u.recvs, into, counts, displacements, types)
	if k.inPlace = from == MPI_IN_PLACE; !k.inPlace {
		u.sends = blocks(c, u.sends, from, sendCounts, sendDisplacements, sendTypes)
		if sent, expected := u.sends[c.Rank()].bytes(), u.recvs[c.Rank()].bytes(); sent != expected {
			fail(MPI_ERR_TRUNCATE, "this rank sends itself %d bytes, but expects %d", sent, expected)
		}
	}
	c.perform(f, &k)
}
