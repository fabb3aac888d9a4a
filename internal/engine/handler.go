package engine

import (
	"errors"
	"fmt"
	"slices"

	"github.com/weftmpi/weft/transport"
)

// handler is the engine as its transports see it.
type handler Engine

func (hd *handler) Receive(from transport.Peer, message []byte) {
	e := (*Engine)(hd)
	if e.arriveExpress(from, message) {
		return
	}
	p := e.peer(from)
	var h header
	data, ok := h.parse(message)
	k := h.kind()
	if !ok || k <= kindOffer && !e.plausible(p, &h, data) {
		hd.Lost(from, detail(ErrPeerLost, "it sent a malformed message"))
		return
	}
	if k != kindWatch {
		e.activity++
	}
	switch k {
	case kindEager, kindLabelled, kindSynchronous, kindOffer:
		e.arrive(p, &h, data)
	case kindMore:
		e.extend(p, data)
	case kindPull:
		e.stream(p, &h)
	case kindStream:
		e.streamed(p, &h, data)
	case kindCredit:
		p.credit += int(h.tag)
	case kindTaken, kindRevoked:
		e.answered(p, ticket(h.context), k == kindTaken)
	case kindRevoke:
		e.revoke(p, &h)
	case kindWatch:
		if !p.watching && e.finalizing {
			e.tell(p, header{word: uint32(kindFinalized)})
		}
		p.watching = true
	case kindFinalized:
		p.finalized = true
		e.reviewAll()
	case kindAnswer:
		e.hearAnswer(p, &h, data)
	default:
		e.serveWindow(p, &h, data)
	}
}

// plausible checks the start of a message.
func (e *Engine) plausible(p *peer, h *header, data []byte) bool {
	if p.missing > 0 {
		return false
	}
	if length := h.dataLength(); h.kind() != kindOffer {
		return len(data) <= length && length <= e.window
	}
	return len(data) == 0 && h.dataLength() >= 0
}

func (hd *handler) Complete(token transport.Token, err error) {
	e := (*Engine)(hd)
	switch o := e.redeem(ticket(token)); {
	case o == nil:
	case errors.Is(err, ErrPeerLost):
		e.complete(o, o.peer.blame(err))
	case o.role == receiving:
		e.received(o, err)
	default:
		e.complete(o, refusal(o, err))
	}
}

func (p *peer) blame(err error) error { return fmt.Errorf("rank %d of the job: %w", p.id, err) }

func (hd *handler) Lost(id transport.Peer, err error) {
	e := (*Engine)(hd)
	p := e.peer(id)
	if p.lost != nil {
		return
	}
	p.lost = p.blame(err)
	for p.outbox.Len() > 0 {
		p.outbox.Pop()
	}
	p.into, p.stored, e.loss = nil, nil, p.lost
	for _, o := range e.ops.all {
		switch {
		case o.state == lent || o.state == done:
		case o.peer != p && (!o.dependsOnAll() || !slices.Contains(o.comm.Peers(), id)):
		case o.state == posted:
			e.withdraw(o, p.lost)
		case o.role == sending:
			o.err = p.lost
			e.answered(p, o.ticket(), false)
		default:
			e.complete(o, p.lost)
		}
	}
	e.reviewAll()
}
