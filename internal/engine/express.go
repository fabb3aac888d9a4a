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

// deliver completes a receive with a message if that is whole and fits exactly. The key names a source.
func (e *Engine) deliver(p *peer, got ships.Envelope, data []byte, key match.Key, buf []byte, t *datatype.Type) (count int, ok bool) {
	count, whole := t.Count(len(data))
	if got != envelope(uint32(key.Source)<<8, key.Tag, contextID(key.Context), t.Print, len(data)) || len(data) > len(buf) || !whole {
		return 0, false
	}
	if len(data) == 8 {
		*(*[8]byte)(buf) = [8]byte(data)
	} else {
		copy(buf, data)
	}
	e.refund(p, len(data))
	return count, true
}

const (
	// expressLooks takes about two microseconds.
	expressLooks = 4096
	// expressTurns is how many receives may go by before one polls all the peers.
	expressTurns = 64
)

// receiveExpress watches the source's ring for a moment, if no other receive or message comes first.
func (c *Comm) receiveExpress(buf []byte, t *datatype.Type, source, tag int) (Status, bool) {
	e := c.engine
	p := c.link(source)
	if e.express++; p.lane == nil || e.posted.Oldest() != nil || e.unexpected.Oldest() != nil || len(e.due) > 0 || e.express%expressTurns == 0 {
		return Status{}, false
	}
	looks := 1
	if e.driver.Solitary() {
		looks = expressLooks
	}
	got, data, found := p.lane.Peek(looks)
	if !found {
		return Status{}, false
	}
	if tag == AnyTag {
		tag = int(int32(got.A >> 32))
	}
	count, ok := e.deliver(p, got, data, match.Key{Context: uint64(c.core.context), Source: int32(source), Tag: int32(tag)}, buf, t)
	if ok {
		p.lane.Take()
		e.polls++
	}
	return Status{source, tag, count}, ok
}

// arriveExpress gives a message to the oldest receive.
func (e *Engine) arriveExpress(from transport.Peer, message []byte) bool {
	o := e.posted.Oldest()
	if o == nil || len(message) < shortHeader || o.role != receiving || o.peer == nil || o.peer.id != from || o.typ == nil || o.sink != nil {
		return false
	}
	le := binary.LittleEndian
	got, key := ships.Envelope{A: le.Uint64(message), B: le.Uint64(message[8:]), C: le.Uint64(message[16:])}, o.entry.Key
	count, ok := e.deliver(o.peer, got, message[shortHeader:], key, o.buf, o.typ)
	if ok {
		e.posted.Remove(&o.entry)
		o.status.Source, o.status.Tag, o.status.Count = int(key.Source), int(key.Tag), count
		if o.state = done; o.detached || o.follower != nil {
			e.complete(o, nil)
		}
	}
	return ok
}
