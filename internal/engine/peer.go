package engine

import (
	"github.com/weftmpi/weft/internal/fifo"
	"github.com/weftmpi/weft/transport"
	"github.com/weftmpi/weft/transport/ships"
)

// Eager messages draw on credit, which the receiver returns when it no longer stores them. All peers
// together can make a rank store about creditBudget bytes.
const (
	creditBudget = 8 << 20
	minCredit    = 24 << 10
	maxCredit    = 2 << 20
	// messageCost is what a stored message takes besides its data.
	messageCost = 192
)

// peer is the state of the exchanges with one rank.
type peer struct {
	transport  transport.Transport
	lane       *ships.Lane // nil unless the transport is ships
	id         transport.Peer
	fragment   int // the most data in one message of the transport's
	short      int // the most data in an express message
	eager      int
	credit     int
	owed       int
	burst      uint64 // one more than Engine.polls at the last non-blocking send
	burstBytes int    // sent in the present burst

	outbox fifo.Queue[outgoing]
	due    bool

	// The data of the last message, if more is to come, goes to one of these, or nowhere.
	missing int
	into    *op
	stored  *message

	watched, watching bool // by this rank; this rank
	finalized         bool
	lost              error
}

// outgoing is a message that the transport had no room for, or that a handler made.
type outgoing struct {
	header header
	data   []byte
	op     *op // completes when the message has been handed over
}

func (e *Engine) peer(id transport.Peer) *peer {
	if p := e.peers[id]; p != nil {
		return p
	}
	return e.meet(id)
}

func (e *Engine) meet(id transport.Peer) *peer {
	p := &peer{id: id, credit: e.window}
	if id == e.Self {
		p.transport = &loopback{self: id, handler: e.Handler()}
		e.polled = append(e.polled, p.transport)
	} else {
		if p.transport = e.Carriers[e.routes[id]].Transport; e.nearby(id) {
			p.lane = e.shared.Lane(id)
		}
	}
	limits := p.transport.Limits()
	p.fragment, p.eager = (limits.Message-dataHeader)&^15, min(limits.Eager, e.window/4)
	if p.lane != nil {
		p.short = p.lane.Piece(0)
	}
	e.peers[id] = p
	return p
}

// piece is the size of a message's fragments. Only a user's message can have more than one.
func (p *peer) piece(h *header) int {
	if k := h.kind(); p.lane != nil && (k <= kindMore || k == kindStream) {
		return p.lane.Piece(h.dataLength())
	}
	return p.fragment
}

// transmit hands over as much of a message as fits, and leaves h and the result as what remains.
func (p *peer) transmit(h *header, data []byte, urgency transport.Urgency) (rest []byte, whole bool) {
	for n := p.piece(h); len(data) > n; data = data[n:] {
		if !p.transport.Send(p.id, h.bytes(), data[:n], transport.Soon) {
			return data, false
		}
		h.setKind(kindMore)
	}
	return data, p.transport.Send(p.id, h.bytes(), data, urgency)
}

// enqueue is the only way for a handler to send.
func (e *Engine) enqueue(p *peer, m outgoing) {
	if p.lost != nil {
		return
	}
	p.outbox.Push(m)
	if !p.due {
		p.due = true
		e.due = append(e.due, p)
	}
}

func (e *Engine) tell(p *peer, h header) { e.enqueue(p, outgoing{header: h}) }

// drain hands over what the transport has room for, and reports whether that was anything.
func (e *Engine) drain(p *peer) (worked bool) {
	for p.outbox.Len() > 0 {
		m := p.outbox.At(0)
		var some, whole bool
		if m.op != nil && m.op.scattered {
			some, whole = e.packAndTransmit(p, m)
		} else {
			before := len(m.data)
			m.data, whole = p.transmit(&m.header, m.data, p.outbox.Len() > 1)
			some = len(m.data) < before
		}
		if !whole {
			return worked || some
		}
		if o := p.outbox.Pop().op; o != nil {
			o.doChore()
		}
		worked = true
	}
	return worked
}

// A burst that has passed floodBytes goes on with offers for its messages above floodMessage. On a network
// their handshakes overlap, and they spare a copy.
const (
	floodBytes   = 128 << 10
	floodMessage = 8 << 10
)

// floods counts a message into the burst, and reports whether it had better be an offer.
func (p *peer) floods(length int, urgency transport.Urgency) bool {
	if urgency == transport.Now {
		p.burstBytes = 0
	}
	p.burstBytes += length
	return urgency == transport.Soon && length > floodMessage && p.burstBytes > floodBytes
}

// spend takes the credit for an eager message, if a message of that length can be one.
func (p *peer) spend(length int) bool {
	if length > p.eager || length+messageCost > p.credit {
		return false
	}
	p.credit -= length + messageCost
	return true
}

// refund accounts for an eager message that is no longer stored.
func (e *Engine) refund(p *peer, length int) {
	if p.owed += length + messageCost; p.owed >= e.window/4 {
		e.tell(p, header{word: uint32(kindCredit), tag: int32(p.owed)})
		p.owed = 0
	}
}
