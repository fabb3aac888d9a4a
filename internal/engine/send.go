package engine

import (
	"math"

	"github.com/weftmpi/weft/internal/datatype"
	"github.com/weftmpi/weft/transport"
)

// Values that stand for a rank or a tag. They are far from -1, so that a stray rank-1 is an error.
const (
	AnySource = math.MinInt32 + 1 + iota
	AnyTag
	ProcNull
	Undefined
)

// MaxTag is the largest tag.
const MaxTag = math.MaxInt32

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
	if !c.plain(t, dest, tag) {
		if recorder != nil {
			defer recorder.Record(begun(mode.pick("Send", "Ssend"), len(buf), dest))
		}
		if err := c.checkEnvelope(t, dest, tag, false); err != nil || dest == ProcNull {
			return c.Fail(err)
		}
	}
	e := c.engine
	err := e.lock()
	if err == nil {
		if o := c.send(c.link(dest), buf, t, tag, mode, transport.Now); o != nil {
			_, err = e.finish(o)
		}
		e.unlock()
	}
	return c.Fail(err)
}

// Isend starts a send. The finisher may be nil.
func (c *Comm) Isend(buf []byte, t *datatype.Type, dest, tag int, mode Mode, f Finisher) Request {
	if !c.plain(t, dest, tag) {
		if recorder != nil {
			defer recorder.Record(begun(mode.pick("Isend", "Issend"), len(buf), dest))
		}
		if err := c.checkEnvelope(t, dest, tag, false); err != nil || dest == ProcNull {
			return c.settled(NoStatus, err, f)
		}
	}
	e := c.engine
	if err := e.lock(); err != nil {
		return c.settled(NoStatus, err, f)
	}
	// A lone message leaves at once. Those that follow it, with no poll between, are a burst.
	p := c.link(dest)
	urgency := transport.Urgency(p.burst == e.polls+1)
	p.burst = e.polls + 1
	o := c.send(p, buf, t, tag, mode, urgency)
	if urgency == transport.Soon && p.lane == nil && p.transport.Backlog() == transport.Held {
		e.driver.Hurry()
	}
	if o == nil {
		o = e.newOp(c, sending, done)
	}
	return e.hand(o, f)
}

// plain reports whether a call is of the usual kind, which needs no further checks and is not recorded.
func (c *Comm) plain(t *datatype.Type, rank, tag int) bool {
	return c != nil && uint(rank) < uint(len(c.links)) && uint(tag) <= MaxTag && t.Err == nil && c.ctx == nil && recorder == nil &&
		!c.engine.stopped.Load() && !c.core.freed.Load()
}

func (c *Comm) checkEnvelope(t *datatype.Type, rank, tag int, wild bool) error {
	if err := c.ready(); err != nil {
		return err
	}
	switch {
	case t.Err != nil:
		return Invalid("%v", t.Err)
	case uint(tag) > MaxTag && (!wild || tag != AnyTag):
		return Invalid("tag %s is not between 0 and %d", Spell(tag), MaxTag)
	case rank != ProcNull && (!wild || rank != AnySource):
		if err := c.CheckRank("rank", rank); err != nil {
			return err
		}
	}
	return c.contextError()
}

func (c *Comm) send(p *peer, buf []byte, t *datatype.Type, tag int, mode Mode, urgency transport.Urgency) *op {
	core, e := c.core, c.engine
	k := kindEager
	if mode == Synchronous || e.Synchronous {
		k = kindSynchronous
	} else if p.express(len(buf)) && p.lane.Send(envelope(core.word, int32(tag), core.context, t.Print, len(buf)), buf, urgency) {
		p.credit -= len(buf) + messageCost
		return nil
	}
	e.afford(p, len(buf))
	e.out = header{word: uint32(k) | core.word, tag: int32(tag), context: core.context, print: t.Print}
	return e.emit(c, p, buf, urgency)
}

// afford looks for returned credit if there is too little: a rank that only sends has had no cause to poll.
func (e *Engine) afford(p *peer, length int) {
	if p.credit < length+messageCost && length <= p.eager {
		e.catchUp()
	}
}

// emit sends the message that e.out begins to describe. It returns nil if that is already complete.
func (e *Engine) emit(c *Comm, p *peer, buf []byte, urgency transport.Urgency) *op {
	h := &e.out
	if h.setLength(len(buf)); !p.spend(len(buf)) {
		h.setKind(kindOffer)
	}
	if p.lost != nil {
		o := e.newOp(c, sending, done)
		o.err = p.lost
		return o
	}
	var o *op
	if k := h.kind(); k == kindOffer || k == kindSynchronous {
		o = e.newOp(c, sending, offered)
		o.peer, o.buf, o.entry.Key, h.ticket = p, buf, h.matchKey(), o.ticket()
		if k == kindOffer {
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
	if o != nil {
		e.enqueue(p, outgoing{*h, buf, nil})
		return o
	}
	o = e.newOp(c, sending, moving)
	o.peer, o.buf, o.entry.Key = p, buf, h.matchKey()
	e.enqueue(p, outgoing{*h, buf, o})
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
