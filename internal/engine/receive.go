package engine

import (
	"github.com/weftmpi/weft/internal/datatype"
	"github.com/weftmpi/weft/internal/match"
	"github.com/weftmpi/weft/transport"
)

// Status describes a received message. Count is in elements of the receive's type.
type Status struct{ Source, Tag, Count int }

// NoStatus is the status of anything but a receive.
var NoStatus = Status{Undefined, Undefined, 0}

// nothing is the status of a receive from ProcNull.
var nothing = Status{ProcNull, AnyTag, 0}

// Recv waits for a message. With a sink, which may be nil, buf is ignored.
func (c *Comm) Recv(buf []byte, t *datatype.Type, source, tag int, sink Sink) (status Status, err error) {
	if recorder != nil {
		defer recordReceive(begun("Recv", 0, source), t, &status)
	}
	if err := c.begin(t, source, tag, true); err != nil {
		return nothing, c.fail(err)
	}
	status, err = c.receive(buf, t, source, tag, sink)
	c.engine.unlock()
	return status, c.Fail(err)
}

func (c *Comm) receive(buf []byte, t *datatype.Type, source, tag int, sink Sink) (Status, error) {
	if source == ProcNull {
		return nothing, nil
	}
	if source != AnySource {
		if status, found := c.receiveExpress(buf, t, source, tag, sink); found {
			return status, nil
		}
	}
	o := c.newReceive(receiving, t, source, tag)
	o.buf, o.sink = buf, sink
	c.engine.post(o)
	return c.engine.finish(o)
}

// Irecv starts a receive. The sink and the finisher may be nil.
func (c *Comm) Irecv(buf []byte, t *datatype.Type, source, tag int, sink Sink, f Finisher) Request {
	if recorder != nil {
		defer recorder.Record(begun("Irecv", len(buf), source))
	}
	if err := c.begin(t, source, tag, true); err != nil {
		return c.settled(nothing, err, f)
	}
	e := c.engine
	if source == ProcNull {
		o := e.newOp(c, sending, done)
		o.status = nothing
		return e.hand(o, f)
	}
	o := c.newReceive(receiving, t, source, tag)
	o.buf, o.sink = buf, sink
	e.post(o)
	return e.hand(o, f)
}

// Sendrecv sends and receives at once.
func (c *Comm) Sendrecv(send []byte, sendType *datatype.Type, dest, sendTag int, recv []byte, recvType *datatype.Type, source, recvTag int) (Status, error) {
	if recorder != nil {
		defer recorder.Record(begun("Sendrecv", len(send), dest))
	}
	if !c.plain(sendType, dest, sendTag) {
		if err := c.checkEnvelope(sendType, dest, sendTag, false); err != nil {
			return nothing, c.fail(err)
		}
	}
	if err := c.begin(recvType, source, recvTag, true); err != nil {
		return nothing, c.fail(err)
	}
	e := c.engine
	var out *op
	if dest != ProcNull {
		out = c.send(c.link(dest), send, sendType, sendTag, Standard, transport.Now)
	}
	status, err := c.receive(recv, recvType, source, recvTag, nil)
	if out != nil {
		if err != nil {
			e.withdraw(out, err)
		}
		if _, sendErr := e.finish(out); err == nil {
			err = sendErr
		}
	}
	e.unlock()
	return status, c.Fail(err)
}

func (c *Comm) newReceive(r role, t *datatype.Type, source, tag int) *op {
	core := c.core
	o := c.engine.newOp(c, r, posted)
	key := &o.entry.Key
	o.typ, key.Context, key.Source, key.Tag = t, uint64(core.context), match.Any, max(int32(tag), match.Any)
	if source != AnySource {
		o.peer, o.entry.Key.Source = c.link(source), int32(source)
	}
	return o
}
