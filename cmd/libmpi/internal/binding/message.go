package binding

import (
	"errors"

	"github.com/weftmpi/weft/internal/engine"
)

// sendMode is the letter before "send". A ready send is a standard one.
type sendMode uint8

const (
	standard sendMode = iota
	synchronous
	buffered
)

// member checks a rank, and fails with the given class.
func (c *comm) member(class, rank int) int {
	if uint(rank) >= uint(c.Size()) {
		fail(class, "rank %d is not one of the communicator's %d", rank, c.Size())
	}
	return rank
}

func (c *comm) destination(rank int) int {
	if rank == MPI_PROC_NULL {
		return engine.ProcNull
	}
	return c.member(MPI_ERR_RANK, rank)
}

func (c *comm) source(rank int) int {
	if rank == MPI_ANY_SOURCE {
		return engine.AnySource
	}
	return c.destination(rank)
}

func sendTag(tag int) int {
	if tag < 0 {
		fail(MPI_ERR_TAG, "tag %d is negative", tag)
	}
	return tag
}

func receiveTag(tag int) int {
	if tag == MPI_ANY_TAG {
		return engine.AnyTag
	}
	return sendTag(tag)
}

// transfer is one side of a message, checked and in the engine's terms.
type transfer struct {
	buffer
	rank, tag int
}

func (c *comm) outgoing(at address, count int, t *dataType, dest, tag int) transfer {
	return transfer{bufferFor(dest, at, count, t), c.destination(dest), sendTag(tag)}
}

func (c *comm) incoming(at address, count int, t *dataType, source, tag int) transfer {
	return transfer{bufferFor(source, at, count, t), c.source(source), receiveTag(tag)}
}

// bufferFor gives MPI_PROC_NULL an empty buffer, since programs give it any address.
func bufferFor(rank int, at address, count int, t *dataType) buffer {
	if rank == MPI_PROC_NULL {
		counted(count)
		return buffer{}
	}
	return newBuffer(at, count, t)
}

// messageFailure is translate for a message, on which the ranks can disagree only by its type.
func messageFailure(err error) *failure {
	f := translate(err, MPI_ERR_OTHER)
	if errors.Is(err, engine.ErrMismatch) {
		f.code = MPI_ERR_TYPE
	}
	return f
}

// received ends a blocking receive.
func (v view) received(result *status, s engine.Status, err error) {
	if v.staged != nil {
		s, err = v.staged.Finish(s, err)
	}
	if result.fill(s, err); err != nil {
		panic(messageFailure(err))
	}
}

func (c *comm) send(mode sendMode, at address, count int, t *dataType, dest, tag int) {
	out := c.outgoing(at, count, t, dest, tag)
	if mode == buffered {
		c.sendBuffered(out)
		return
	}
	v := out.open(reading)
	err := c.Send(v.data, out.wire(), out.rank, out.tag, mode == synchronous)
	v.close(err)
	must(err)
}

func (c *comm) recv(at address, count int, t *dataType, source, tag int, result *status) {
	in := c.incoming(at, count, t, source, tag)
	v := in.open(writing)
	s, err := c.Recv(v.data, in.wire(), in.rank, in.tag, nil)
	v.received(result, s, err)
}

func (c *comm) startSend(mode sendMode, out transfer) engine.Request {
	if mode == buffered {
		c.sendBuffered(out)
		return engine.Request{}
	}
	v := out.open(reading)
	return c.Isend(v.data, out.wire(), out.rank, out.tag, mode == synchronous, v.finisher())
}

// sendCopy starts a send that needs the buffer no more.
func (c *comm) sendCopy(out transfer) engine.Request {
	v := out.stage(reading)
	return c.Isend(v.data, out.wire(), out.rank, out.tag, engine.Standard, v.finisher())
}

func (c *comm) startReceive(in transfer) engine.Request {
	v := in.open(writing)
	return c.Irecv(v.data, in.wire(), in.rank, in.tag, nil, v.finisher())
}

func (c *comm) isend(mode sendMode, at address, count int, t *dataType, dest, tag int, result *handle) {
	*result = c.track(c.startSend(mode, c.outgoing(at, count, t, dest, tag)))
}

func (c *comm) irecv(at address, count int, t *dataType, source, tag int, result *handle) {
	*result = c.track(c.startReceive(c.incoming(at, count, t, source, tag)))
}

func (c *comm) sendInit(mode sendMode, at address, count int, t *dataType, dest, tag int, result *handle) {
	out := c.outgoing(at, count, t, dest, tag)
	*result = c.persist(func() engine.Request { return c.startSend(mode, out) })
}

func (c *comm) recvInit(at address, count int, t *dataType, source, tag int, result *handle) {
	in := c.incoming(at, count, t, source, tag)
	*result = c.persist(func() engine.Request { return c.startReceive(in) })
}

func (c *comm) exchange(out transfer, sent view, in transfer, result *status) {
	v := in.open(writing)
	s, err := c.Sendrecv(sent.data, out.wire(), out.rank, out.tag, v.data, in.wire(), in.rank, in.tag)
	sent.close(err)
	v.received(result, s, err)
}

func (c *comm) sendrecv(from address, sendCount int, sendType *dataType, dest, sendTag int,
	into address, count int, t *dataType, source, tag int, result *status,
) {
	out, in := c.outgoing(from, sendCount, sendType, dest, sendTag), c.incoming(into, count, t, source, tag)
	c.exchange(out, out.open(reading), in, result)
}

func (c *comm) sendrecvReplace(at address, count int, t *dataType, dest, sendTag, source, tag int, result *status) {
	out, in := c.outgoing(at, count, t, dest, sendTag), c.incoming(at, count, t, source, tag)
	c.exchange(out, out.stage(reading), in, result)
}

// isendrecv sends a copy, so that the request has only the receive to wait for.
func (c *comm) isendrecv(from address, sendCount int, sendType *dataType, dest, sendTag int,
	into address, count int, t *dataType, source, tag int, result *handle,
) {
	out, in := c.outgoing(from, sendCount, sendType, dest, sendTag), c.incoming(into, count, t, source, tag)
	c.sendCopy(out).Detach()
	*result = c.track(c.startReceive(in))
}

func (c *comm) isendrecvReplace(at address, count int, t *dataType, dest, sendTag, source, tag int, result *handle) {
	c.isendrecv(at, count, t, dest, sendTag, at, count, t, source, tag, result)
}
