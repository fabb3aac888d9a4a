package binding

import (
	"github.com/weftmpi/weft/collectives"
	"github.com/weftmpi/weft/internal/engine"
)

// form says when a collective runs: at once, in the background, or at each MPI_Start.
type form struct {
	request    *handle
	persistent bool
}

var blocking form

func immediate(request *handle) form { return form{request, false} }

func persistent(_ *info, request *handle) form { return form{request, true} }

// collective is a call whose arguments have been checked. A buffer that this rank does not use is empty.
type collective struct {
	kind       engine.Kind
	root       int
	block      buffer // one rank's share, on whose size and type the ranks must agree
	send, recv buffer
	inPlace    bool
	reduction  collectives.Reduction
	counts     []int   // of a ReduceScatter, in the reduction's elements
	uneven     *uneven // of a call whose name ends in v or w
}

func (c *comm) perform(f form, k *collective) {
	if f.request == nil {
		err := k.run(c.Comm)
		k.uneven.release()
		must(err)
		return
	}
	run := new(*k).run
	switch kind := k.kind; {
	case f.persistent:
		*f.request = c.persist(func() engine.Request { return c.Go(run, nil) })
	case kind == engine.Barrier || kind == engine.Bcast || kind == engine.Allreduce || kind == engine.Alltoall:
		*f.request = c.track(c.Queue(run, nil)) // as their namesakes in package mpi do
	default:
		*f.request = c.track(c.Go(run, nil))
	}
	r := requests.get(*f.request)
	r.collective = true
	if u, ok := k.reduction.Reducer.(userReducer); ok {
		u.typ.hold()
		others := r.release
		r.release = func() {
			if u.typ.release(); others != nil {
				others()
			}
		}
	}
}

// run may be on any goroutine, so it must not fail by unwinding.
func (k *collective) run(c *engine.Comm) error {
	if k.uneven != nil {
		return k.uneven.run(c, k)
	}
	size := uint64(k.block.bytes())
	if k.kind == engine.ReduceScatter {
		size = engine.HashCounts(k.counts, k.reduction.ElementSize)
	}
	g, err := c.Begin(engine.NewCall(k.kind, k.root), size, k.block.wire())
	if err != nil {
		return err
	}
	var in view
	switch out := k.send.open(reading); {
	case !k.inPlace:
		in = k.recv.open(writing)
		err = k.move(g, out.data, in.data)
		out.close(err)
	case k.kind == engine.Scatter:
		err = k.move(g, out.data, k.own(c, out.data))
		out.close(err)
	case k.kind == engine.ReduceScatter: // the result goes to the front, which is not this rank's block
		in = k.recv.stage(writing)
		err = k.move(g, out.data, in.data)
		out.close(err)
	case k.kind == engine.Gather || k.kind == engine.Allgather:
		in = k.recv.open(updating)
		err = k.move(g, k.own(c, in.data), in.data)
	default:
		in = k.recv.open(updating)
		err = k.move(g, in.data, in.data)
	}
	in.close(err)
	return c.End(err)
}

func (k *collective) own(c *engine.Comm, all []byte) []byte {
	n := k.block.bytes()
	return all[c.Rank()*n:][:n]
}

func (k *collective) move(g *collectives.Group, send, recv []byte) error {
	switch k.kind {
	case engine.Allreduce:
		return g.Allreduce(send, recv, k.reduction)
	case engine.Bcast:
		if send != nil {
			recv = send
		}
		return g.Bcast(recv, k.root)
	case engine.Reduce:
		return g.Reduce(send, recv, k.reduction, k.root)
	case engine.Gather:
		return g.Gather(send, recv, k.root)
	case engine.Scatter:
		return g.Scatter(send, recv, k.root)
	case engine.Allgather:
		return g.Allgather(send, recv)
	case engine.Alltoall:
		return g.Alltoall(send, recv)
	case engine.ReduceScatter:
		return g.ReduceScatter(send, recv, k.counts, k.reduction)
	case engine.Scan:
		return g.Scan(send, recv, k.reduction)
	case engine.Exscan:
		if len(recv) < len(send) {
			recv = make([]byte, len(send))
		}
		return g.Exscan(send, recv, k.reduction)
	}
	return g.Barrier()
}

func (c *comm) isRoot(root int) bool { return c.member(MPI_ERR_ROOT, root) == c.Rank() }

func (c *comm) barrier(f form) {
	if f == blocking {
		must(c.Barrier())
	} else {
		c.perform(f, &collective{kind: engine.Barrier})
	}
}

func (c *comm) bcast(f form, at address, count int, t *dataType, root int) {
	k := collective{kind: engine.Bcast, root: root, block: newBuffer(at, count, t)}
	if c.isRoot(root) {
		k.send = k.block
	} else {
		k.recv = k.block
	}
	c.perform(f, &k)
}

// ownBlock checks the buffer that holds this rank's block alone, which may be MPI_IN_PLACE.
func (k *collective) ownBlock(at address, count int, t *dataType) buffer {
	if k.inPlace = at == MPI_IN_PLACE; k.inPlace {
		return buffer{}
	}
	own := newBuffer(at, count, t)
	if own.bytes() != k.block.bytes() {
		fail(MPI_ERR_TRUNCATE, "this rank's block has %d bytes in one buffer, but %d in the other", own.bytes(), k.block.bytes())
	}
	return own
}

// rooted checks the buffers of a Gather or a Scatter, and returns those for one rank and for all.
func (c *comm) rooted(k *collective, one address, oneCount int, oneType *dataType, all address, count int, t *dataType) (_, _ buffer) {
	if !c.isRoot(k.root) {
		k.block = newBuffer(one, oneCount, oneType)
		return k.block, buffer{}
	}
	k.block = newBuffer(all, count, t)
	return k.ownBlock(one, oneCount, oneType), k.block.times(c.Size())
}

func (c *comm) gather(f form, from address, sendCount int, sendType *dataType, into address, count int, t *dataType, root int) {
	k := collective{kind: engine.Gather, root: root}
	k.send, k.recv = c.rooted(&k, from, sendCount, sendType, into, count, t)
	c.perform(f, &k)
}

func (c *comm) scatter(f form, from address, sendCount int, sendType *dataType, into address, count int, t *dataType, root int) {
	k := collective{kind: engine.Scatter, root: root}
	k.recv, k.send = c.rooted(&k, into, count, t, from, sendCount, sendType)
	c.perform(f, &k)
}

func (c *comm) allgather(f form, from address, sendCount int, sendType *dataType, into address, count int, t *dataType) {
	k := collective{kind: engine.Allgather, block: newBuffer(into, count, t)}
	k.send, k.recv = k.ownBlock(from, sendCount, sendType), k.block.times(c.Size())
	c.perform(f, &k)
}

func (c *comm) alltoall(f form, from address, sendCount int, sendType *dataType, into address, count int, t *dataType) {
	k := collective{kind: engine.Alltoall, block: newBuffer(into, count, t)}
	k.send, k.recv = k.ownBlock(from, sendCount, sendType).times(c.Size()), k.block.times(c.Size())
	k.send.distinct(k.recv)
	c.perform(f, &k)
}

// reduce serves Reduce, Allreduce, Scan and Exscan. Only the first has a root.
func (c *comm) reduce(kind engine.Kind, f form, from, into address, count int, t *dataType, o *operation, root int) {
	var k collective
	k.kind, k.root, k.inPlace = kind, root, from == MPI_IN_PLACE
	k.reduction = o.on(t.valid())
	unused := kind == engine.Reduce && !c.isRoot(root) || kind == engine.Exscan && c.Rank() == 0 && !k.inPlace
	if !unused {
		k.recv = newBuffer(into, count, t)
	}
	if unused || !k.inPlace {
		k.send = newBuffer(from, count, t)
		k.send.distinct(k.recv)
	}
	k.block.count, k.block.typ = count, t
	c.perform(f, &k)
}

func (c *comm) reduceScatter(f form, from, into address, counts integers, t *dataType, o *operation) {
	c.reduceShares(f, from, into, counts.first(c.Size()), t, o)
}

func (c *comm) reduceScatterBlock(f form, from, into address, count int, t *dataType, o *operation) {
	counts := make([]int, c.Size())
	for i := range counts {
		counts[i] = count
	}
	c.reduceShares(f, from, into, counts, t, o)
}

func (c *comm) reduceShares(f form, from, into address, counts []int, t *dataType, o *operation) {
	k := collective{kind: engine.ReduceScatter, counts: counts, inPlace: from == MPI_IN_PLACE, reduction: o.on(t.valid())}
	k.recv = newBuffer(into, counts[c.Rank()], t)
	total := 0
	for i, n := range counts {
		total += n
		counts[i] = described(n, t).bytes() / k.reduction.ElementSize
	}
	if k.inPlace {
		k.send = newBuffer(into, total, t)
	} else {
		k.send = newBuffer(from, total, t)
		k.recv.distinct(k.send)
	}
	k.block = k.send
	c.perform(f, &k)
}
