package engine

import (
	"github.com/weftmpi/weft/internal/datatype"
	"github.com/weftmpi/weft/transport"
)

// Mode says when a send is complete.
type Mode bool

const (
	// Standard completes once the buffer may be reused.
	Standard Mode = false
	// Synchronous also waits until a receive has matched.
	Synchronous Mode = true
)

func (m Mode) pick(standard, synchronous string) string {
	if m == Synchronous {
		return synchronous
	}
	return standard
}

// Send returns when buf may be reused.
func (c *Comm) Send(buf []byte, t *datatype.Type, dest, tag int, mode Mode) error {
	if recorder != nil {
		defer recorder.Record(begun(mode.pick("Send", "Ssend"), len(buf), dest))
	}
	err := c.begin(t, dest, tag, false)
	if err != nil {
		return c.fail(err)
	}
	if dest != ProcNull {
		if o := c.send(c.link(dest), buf, t, tag, mode, transport.Now); o != nil {
			_, err = c.engine.finish(o)
		}
	}
	c.engine.unlock()
	return c.Fail(err)
}

// Isend starts a send. The finisher may be nil.
func (c *Comm) Isend(buf []byte, t *datatype.Type, dest, tag int, mode Mode, f Finisher) Request {
	if recorder != nil {
		defer recorder.Record(begun(mode.pick("Isend", "Issend"), len(buf), dest))
	}
	if err := c.begin(t, dest, tag, false); err != nil {
		return c.settled(NoStatus, err, f)
	}
	var o *op
	e := c.engine
	if dest != ProcNull {
		// A lone message leaves at once. Those that follow it, with no poll between, are a burst.
		p := c.link(dest)
		urgency := transport.Urgency(p.burst == e.polls+1)
		p.burst = e.polls + 1
		o = c.send(p, buf, t, tag, mode, urgency)
		if urgency == transport.Soon && p.lane == nil && p.transport.Backlog() == transport.Held {
			e.driver.Hurry()
		}
	}
	if o == nil {
		o = e.newOp(c, sending, done)
	}
	return e.hand(o, f)
}

// send returns nil if the message is complete already.
func (c *Comm) send(p *peer, buf []byte, t *datatype.Type, tag int, mode Mode, urgency transport.Urgency) *op {
	k := kindEager
	switch {
	case mode == Synchronous || c.engine.Synchronous:
		k = kindSynchronous
	case p.express(len(buf)) && c.sendExpress(p, buf, t, tag, urgency):
		return nil
	case p.lane == nil && p.floods(len(buf), urgency):
		k = kindOffer
	}
	c.address(p, k, len(buf), t, tag)
	return c.engine.emit(c, p, buf, urgency)
}

// address begins the header of a user's message in e.out.
func (c *Comm) address(p *peer, k kind, length int, t *datatype.Type, tag int) {
	c.engine.afford(p, length)
	c.engine.out = header{word: uint32(k) | c.core.word, tag: int32(tag), context: c.core.context, print: t.Print}
}

// afford looks for returned credit if there is too little: a rank that only sends has had no cause to poll.
func (e *Engine) afford(p *peer, length int) {
	if p.credit < length+messageCost && length <= p.eager {
		e.catchUp()
	}
}

// admit completes e.out: the message takes its credit, or else becomes an offer. The result is the op of a
// send that the receiver has to answer, or that has failed, and otherwise nil.
func (e *Engine) admit(c *Comm, p *peer, length int) (o *op) {
	h := &e.out
	if h.setLength(length); h.kind() != kindOffer && !p.spend(length) {
		h.setKind(kindOffer)
	}
	if p.lost != nil {
		o = e.newOp(c, sending, done)
		o.err = p.lost
	} else if k := h.kind(); k == kindOffer || k == kindSynchronous {
		o = e.newSend(c, p, offered)
		h.ticket = o.ticket()
	}
	return o
}

// newSend returns an op for the message in e.out.
func (e *Engine) newSend(c *Comm, p *peer, s state) *op {
	o := e.newOp(c, sending, s)
	o.peer, o.entry.Key = p, e.out.matchKey()
	return o
}

// emit sends the message that e.out begins to describe. It returns nil if that is already complete.
func (e *Engine) emit(c *Comm, p *peer, buf []byte, urgency transport.Urgency) *op {
	h, o := &e.out, e.admit(c, p, len(buf))
	if p.lost != nil {
		return o
	}
	if o != nil {
		if o.buf = buf; h.kind() == kindOffer {
			o.key = p.transport.Register(buf, transport.Read)
			h.key, buf = o.key, nil
		}
	}
	if p.outbox.Len() == 0 {
		var whole bool
		if buf, whole = p.transmit(h, buf, urgency); whole {
			return o
		}
	}
	rest := outgoing{header: *h, data: buf}
	if o == nil {
		o = e.newSend(c, p, moving)
		o.buf, rest.op = buf, o
	}
	e.enqueue(p, rest)
	return o
}

// answered ends a send that the receiver has taken, or has let go of.
func (e *Engine) answered(p *peer, t ticket, taken bool) {
	o := e.redeem(t)
	if o == nil || o.peer != p || o.role != sending {
		return
	}
	if taken {
		o.err = nil // too late to be withdrawn
	}
	if o.key == 0 {
		e.complete(o, nil)
		return
	}
	o.state = lent
	e.chores = append(e.chores, o)
}
