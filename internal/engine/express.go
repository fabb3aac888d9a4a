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
func envelope(k match.Key, p datatype.Print, length int) ships.Envelope {
	return ships.Envelope{
		A: uint64(kindEager) | uint64(uint32(k.Source)<<8) | uint64(k.Tag)<<32,
		B: k.Context,
		C: uint64(p) | uint64(length)<<32,
	}
}

func (c *communicator) sendExpress(p *peer, buf []byte, t *datatype.Type, tag int, urgency transport.Urgency) bool {
	cost, key := len(buf)+messageCost, match.Key{Context: uint64(c.context), Source: int32(c.rank()), Tag: int32(tag)}
	if len(buf) > p.fragment || cost > p.credit || p.outbox.Len() > 0 || !p.lane.Send(envelope(key, t.Print, len(buf)), buf, urgency) {
		return false
	}
	p.credit -= cost
	return true
}

// deliver completes a receive with a message if that is whole and fits exactly. A wildcard never does.
func (e *Engine) deliver(p *peer, got ships.Envelope, data []byte, key match.Key, buf []byte, t *datatype.Type) (count int, ok bool) {
	count, whole := t.Count(len(data))
	if got != envelope(key, t.Print, len(data)) || len(data) > len(buf) || !whole || key.Source == match.Any {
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
func (c *communicator) receiveExpress(buf []byte, t *datatype.Type, source, tag int) (Status, bool) {
	e := c.engine
	p := e.peer(c.members.peers[source])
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
	count, ok := e.deliver(p, got, data, match.Key{Context: uint64(c.context), Source: int32(source), Tag: int32(tag)}, buf, t)
	if ok {
		p.lane.Take()
		e.polls++
	}
	return Status{source, tag, count}, ok
}

// arriveExpress gives a message to the oldest receive.
func (e *Engine) arriveExpress(p *peer, message []byte) bool {
	o := e.posted.Oldest()
	if o == nil || len(message) < shortHeader || o.role != receiving || o.typ == nil || o.sink != nil {
		return false
	}
	le := binary.LittleEndian
	got, key := ships.Envelope{A: le.Uint64(message), B: le.Uint64(message[8:]), C: le.Uint64(message[16:])}, o.entry.Key
	count, ok := e.deliver(p, got, message[shortHeader:], key, o.buf, o.typ)
	if ok {
		e.posted.Remove(&o.entry)
		o.status.Source, o.status.Tag, o.status.Count = int(key.Source), int(key.Tag), count
		e.complete(o, nil)
	}
	return ok
}
