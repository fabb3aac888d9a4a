package engine

import (
	"encoding/binary"

	"github.com/weftmpi/weft/internal/datatype"
	"github.com/weftmpi/weft/internal/match"
	"github.com/weftmpi/weft/transport"
	"github.com/weftmpi/weft/transport/ships"
)

// Most messages are short, arrive in one piece, and are just what the oldest receive asks for. Through
// shared memory the general path would take longer than the transfer, so this file recognises that case by
// comparing whole envelopes. For anything else it changes nothing and says no.

// envelope is the short header of an eager message.
func envelope(word uint32, tag int32, id contextID, p datatype.Print, length int) ships.Envelope {
	return ships.Envelope{A: uint64(word) | uint64(tag)<<32, B: uint64(id), C: uint64(p) | uint64(length)<<32}
}

// express reports whether a message may go straight into the peer's ring.
func (p *peer) express(length int) bool {
	return p.lane != nil && length <= p.short && length+messageCost <= p.credit && p.outbox.Len() == 0
}

// sendExpress follows a yes from express, and reports whether the ring had room.
func (c *Comm) sendExpress(p *peer, buf []byte, t *datatype.Type, tag int, urgency transport.Urgency) bool {
	sent := p.lane.Send(envelope(c.core.word, int32(tag), c.core.context, t.Print, len(buf)), buf, urgency)
	if sent {
		p.credit -= len(buf) + messageCost
	}
	return sent
}

// exactly reports whether a message is whole and just what a receive asks for. The key names a source.
func exactly(got ships.Envelope, length int, key match.Key, t *datatype.Type) (count int, ok bool) {
	count, ok = t.Count(length)
	return count, ok && got == envelope(uint32(key.Source)<<8, key.Tag, contextID(key.Context), t.Print, length)
}

// deliver spares the commonest message the call of a copy.
func deliver(buf, data []byte) {
	if len(data) == 8 {
		*(*[8]byte)(buf) = [8]byte(data)
	} else {
		copy(buf, data)
	}
}

const (
	// expressLooks takes about two microseconds.
	expressLooks = 4096
	// expressTurns is how many receives may go by before one polls all the peers.
	expressTurns = 64
)

// looks says how long a receive may watch the peer's ring alone, which is not at all if other work is due.
func (e *Engine) looks(p *peer) int {
	if e.express++; p.lane == nil || len(e.due)+len(e.chores) > 0 || e.express%expressTurns == 0 {
		return 0
	} else if e.driver.Solitary() {
		return expressLooks
	}
	return 1
}

// awaitExpress watches the ring of a posted receive's source for a moment.
func (e *Engine) awaitExpress(p *peer) {
	if looks := e.looks(p); looks > 1 && e.halt == nil {
		p.lane.Poll(looks)
		e.polls++
	}
}

// receiveExpress is the same for a receive that is not posted, if no other receive or message comes first.
func (c *Comm) receiveExpress(buf []byte, t *datatype.Type, source, tag int, sink Sink) (Status, bool) {
	e := c.engine
	p := c.link(source)
	if p.lane == nil || e.posted.Oldest() != nil || e.unexpected.Oldest() != nil {
		return Status{}, false
	}
	got, data, found := p.lane.Peek(e.looks(p))
	if !found {
		return Status{}, false
	}
	if tag == AnyTag {
		tag = int(int32(got.A >> 32))
	}
	count, ok := exactly(got, len(data), match.Key{Context: uint64(c.core.context), Source: int32(source), Tag: int32(tag)}, t)
	if ok && sink != nil {
		buf = sink.Buffer(len(data))
	}
	if !ok || len(data) > len(buf) {
		return Status{}, false
	}
	deliver(buf, data)
	e.refund(p, len(data))
	p.lane.Take()
	e.polls++
	return Status{source, tag, count}, true
}

// arriveExpress gives a message to the oldest receive.
func (e *Engine) arriveExpress(from transport.Peer, message []byte) bool {
	o := e.posted.Oldest()
	if o == nil || len(message) < shortHeader || o.role != receiving || o.peer == nil || o.peer.id != from || o.typ == nil ||
		o.sink != nil || o.comm.ctx != nil {
		return false
	}
	le := binary.LittleEndian
	got, key := ships.Envelope{A: le.Uint64(message), B: le.Uint64(message[8:]), C: le.Uint64(message[16:])}, o.entry.Key
	data := message[shortHeader:]
	count, ok := exactly(got, len(data), key, o.typ)
	if ok = ok && len(data) <= o.room(); ok {
		if o.scattered {
			o.cursor.Unpack(data)
		} else {
			deliver(o.buf, data)
		}
		e.refund(o.peer, len(data))
		e.posted.Remove(&o.entry)
		o.status.Source, o.status.Tag, o.status.Count = int(key.Source), int(key.Tag), count
		if o.state = done; o.detached || o.follower != nil {
			e.complete(o, nil)
		}
	}
	return ok
}
