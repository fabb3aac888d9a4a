package clux

import (
	"github.com/weftmpi/weft/internal/fabric"
	"github.com/weftmpi/weft/internal/match"
	"github.com/weftmpi/weft/transport"
)

// envelope describes a message that has begun to arrive.
type envelope struct {
	from   transport.Peer
	send   fabric.Ticket
	length uint64
	offer  bool // the data is still with the sender
}

// message has come before its receive. Its sender waits, so no more are kept than there are sends in progress.
type message struct {
	entry match.Entry[message]
	envelope
	data []byte
}

// arrival is where the rest of a peer's short message goes. The fragments of two never mix.
type arrival struct {
	into *operation
	kept *message
}

func key(peer transport.Peer, c channel) match.Key {
	return match.Key{Context: uint64(c), Source: int32(peer)}
}

// receiver is the module as the fabric's handler.
type receiver module

func (r *receiver) Deliver(from transport.Peer, f *fabric.Fragment) {
	m := (*module)(r)
	var p packet
	switch {
	case !p.parse(f.Head):
	case p.kind == kindShort:
		m.takeShort(from, &p, f)
	case p.kind == kindOffer:
		e := envelope{from: from, send: p.ours, length: p.length, offer: true}
		if op := m.find(from, p.channel); op != nil {
			m.accept(op, &e)
		} else {
			m.kept.Push(&m.keep(&e, p.channel).entry)
		}
	case p.kind == kindRevoke:
		m.drop(from, p.ours)
	default:
		if op := m.tickets.Find(p.theirs); op != nil && op.peer == from {
			m.advance(op, &p, f)
		}
	}
}

func (r *receiver) Lost(peer transport.Peer, err error) {
	m := (*module)(r)
	m.events.lost(peer, err)
	m.arriving[peer] = arrival{}
	for kept := range m.kept.All() {
		if kept.from == peer {
			m.kept.Remove(&kept.entry)
		}
	}
	for op := range m.tickets.All() {
		if op.peer == peer {
			op.lost = err
			m.end(op)
		}
	}
}

// advance takes a packet that names an operation.
func (m *module) advance(op *operation, p *packet, f *fabric.Fragment) {
	switch {
	case op.phase == unmatched || m.arriving[op.peer].into == op: // the peer cannot know its ticket
	case p.kind == kindVerdict && (op.phase == sent || p.verdict != confirmed):
		op.verdict = p.verdict
		m.end(op)
	case p.kind == kindReady && op.phase == offering:
		op.phase = sent
		m.sendInto(op.peer, p.ours, op.buf, 0)
	case p.kind == kindData && op.phase == landing:
		m.land(op, f)
	}
}

// find takes the oldest receive for a message out of the queue, or returns nil.
func (m *module) find(from transport.Peer, c channel) *operation {
	op := m.posted.Find(key(from, c))
	if op == nil {
		m.events.vacant(c)
		op = m.posted.Find(key(from, c))
	}
	if op != nil {
		m.posted.Remove(&op.entry)
		op.phase = landing
	}
	return op
}

func (m *module) keep(e *envelope, c channel) *message {
	kept := m.spare.Get()
	kept.entry.Key, kept.entry.Value = key(e.from, c), kept
	kept.envelope, kept.data = *e, kept.data[:0]
	return kept
}

// drop gives up a message that its sender has revoked, if it is still kept.
func (m *module) drop(from transport.Peer, send fabric.Ticket) {
	for kept := range m.kept.All() {
		if kept.from == from && kept.send == send {
			m.kept.Remove(&kept.entry)
			m.spare.Put(kept)
			m.judge(from, send, revoked)
			return
		}
	}
}

func (m *module) takeShort(from transport.Peer, p *packet, f *fabric.Fragment) {
	a := &m.arriving[from]
	if f.Offset == 0 && f.Total <= maxShort && *a == (arrival{}) {
		e := envelope{from: from, send: p.ours, length: f.Total}
		if a.into = m.find(from, p.channel); a.into == nil {
			a.kept = m.keep(&e, p.channel)
		} else if m.accept(a.into, &e); !f.Last() {
			m.watch(a.into)
		}
	}
	into, kept := a.into, a.kept
	if f.Last() {
		*a = arrival{}
	}
	switch {
	case into != nil:
		m.land(into, f)
	case kept == nil || uint64(len(kept.data)+len(f.Data)) > kept.length:
	case !f.Last():
		kept.data = append(kept.data, f.Data...)
	default:
		kept.data = append(kept.data, f.Data...)
		if op := m.find(from, p.channel); op != nil {
			m.collect(op, kept)
		} else {
			m.kept.Push(&kept.entry)
		}
	}
}

// watch enrols a receive that has more to wait for from a peer which is not lost.
func (m *module) watch(op *operation) {
	if op.ticket == 0 {
		m.enrol(op)
	}
}

// accept pairs a receive with a message, and answers an offer.
func (m *module) accept(op *operation, e *envelope) {
	op.phase, op.peer, op.remote, op.length = landing, e.from, e.send, e.length
	if op.verdict == confirmed && e.length > uint64(len(op.buf)) {
		op.verdict = tooLong
	}
	switch {
	case !e.offer:
	case op.verdict != confirmed:
		m.conclude(op)
	default:
		m.watch(op)
		m.tell(op.peer, packet{kind: kindReady, theirs: e.send, ours: op.ticket})
	}
}

// collect gives a kept message to a receive.
func (m *module) collect(op *operation, kept *message) {
	if m.accept(op, &kept.envelope); !kept.offer {
		m.land(op, &fabric.Fragment{Data: kept.data, Total: uint64(len(kept.data))})
	}
	m.spare.Put(kept)
}

// land copies a fragment to its place in the posted buffer.
func (m *module) land(op *operation, f *fabric.Fragment) {
	if op.verdict == confirmed {
		if f.Aborted || f.Total != op.length || op.region != 0 && !m.Registered(op.region) {
			op.verdict = refused
		} else {
			copy(op.buf[f.Offset:], f.Data)
		}
	}
	if f.Last() {
		m.conclude(op)
	}
}

// conclude ends a receive, and tells the sender if it waits.
func (m *module) conclude(op *operation) {
	if op.remote != 0 {
		m.judge(op.peer, op.remote, op.verdict)
	}
	m.end(op)
}
