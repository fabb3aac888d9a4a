package engine

import (
	"github.com/weftmpi/weft/transport"
)

// This file holds the requests that a window's target serves, and their answers.

// serveWindow handles a request to this rank as a target.
func (e *Engine) serveWindow(p *peer, h *header, data []byte) {
	w := e.windows[h.context]
	switch k := h.kind(); {
	case w == nil:
		if h.ticket != 0 {
			e.answer(p, h.ticket, nil, false)
		}
	case k == kindLock:
		w.claimers.Push(claimer{p, h.ticket, LockMode(h.tag)})
		w.grant()
	case k == kindUnlock:
		w.holders = w.holders.without()
		w.grant()
	case k == kindAtomic:
		old, ok := w.serveAtomic(h, data)
		e.answer(p, h.ticket, old, ok)
	case k == kindGather || k == kindScatter:
		read, ok := w.serveExtents(data, k == kindScatter)
		e.answer(p, h.ticket, read, ok)
	case k == kindRetired:
		w.retire()
	case k == kindReleased:
		e.chores = append(e.chores, w)
	}
}

// claimer waits for a lock that its target hands out.
type claimer struct {
	peer   *peer
	ticket ticket
	mode   LockMode
}

// grant serves the claimers in order, so that none starves.
func (w *Window) grant() {
	for w.claimers.Len() > 0 {
		holders, granted := w.holders.with(w.claimers.At(0).mode)
		if !granted {
			return
		}
		c := w.claimers.Pop()
		w.holders = holders
		w.comm.engine.answer(c.peer, c.ticket, nil, true)
	}
}

func (e *Engine) answer(p *peer, t ticket, data []byte, ok bool) {
	h := reply(kindAnswer, t)
	if !ok {
		h.tag, data = 1, nil
	}
	e.enqueue(p, outgoing{header: h, data: data})
}

func (e *Engine) hearAnswer(p *peer, h *header, data []byte) {
	o := e.redeem(ticket(h.context))
	if o == nil || o.peer != p || o.role != accessing {
		return
	}
	var err error
	if copy(o.buf, data); h.tag != 0 {
		err = transport.ErrAccess
	}
	e.complete(o, refusal(o, err))
}
