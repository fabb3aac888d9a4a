package engine

import (
	"github.com/weftmpi/weft/internal/datatype"
	"github.com/weftmpi/weft/internal/layout"
	"github.com/weftmpi/weft/transport"
)

// A message from or to scattered elements is packed and unpacked a fragment at a time, so that the two
// ends work at once and neither needs a copy of the whole. No transport can Get such data, so the
// receiver of an offer asks for it to be streamed instead.

// IsendLayout is Isend for the elements of buf that a layout selects, which must lie within it. The
// destination is not ProcNull.
func (c *Comm) IsendLayout(buf []byte, l *layout.Layout, t *datatype.Type, dest, tag int) Request {
	length := l.Len() * t.Size
	if recorder != nil {
		defer recorder.Record(begun("Isend", length, dest))
	}
	if err := c.begin(t, dest, tag, false); err != nil {
		return c.Failed(err)
	}
	e, p := c.engine, c.link(dest)
	k := kindEager
	if e.Synchronous {
		k = kindOffer
	} else if p.express(length) {
		piece := e.piece(length)
		if l.Pack(piece, buf, t.Size); c.sendExpress(p, piece, t, tag, transport.Now) {
			return e.hand(e.newOp(c, sending, done), nil)
		}
	}
	c.address(p, k, length, t, tag)
	o := e.admit(c, p, length)
	if o == nil {
		o = e.newSend(c, p, moving)
		e.enqueue(p, outgoing{header: e.out, op: o})
	} else {
		e.tell(p, e.out)
	}
	o.scatter(l, buf, t)
	return e.hand(o, nil)
}

// IrecvLayout is Irecv for the elements of buf that a layout selects, which must lie within it. The source
// is not ProcNull.
func (c *Comm) IrecvLayout(buf []byte, l *layout.Layout, t *datatype.Type, source, tag int) Request {
	if recorder != nil {
		defer recorder.Record(begun("Irecv", l.Len()*t.Size, source))
	}
	if err := c.begin(t, source, tag, true); err != nil {
		return c.Failed(err)
	}
	o := c.newReceive(receiving, t, source, tag)
	o.scatter(l, buf, t)
	c.engine.post(o)
	return c.engine.hand(o, nil)
}

func (o *op) scatter(l *layout.Layout, buf []byte, t *datatype.Type) {
	if o.cursor == nil {
		o.cursor = new(layout.Cursor)
	}
	o.scattered = true
	o.cursor.Start(l, buf, t.Size)
}

// room is the size of the op's buffer in bytes, before any data has moved.
func (o *op) room() int {
	if o.scattered {
		return o.cursor.Left()
	}
	return len(o.buf)
}

// piece returns scratch memory.
func (e *Engine) piece(length int) []byte {
	if cap(e.scratch) < length {
		e.scratch = make([]byte, length)
	}
	return e.scratch[:length]
}

// packAndTransmit hands over as much of a scattered message as fits, and reports whether that was any,
// and all. A fragment for which there is no room is packed again later.
func (e *Engine) packAndTransmit(p *peer, m *outgoing) (some, whole bool) {
	cursor := m.op.cursor
	for first := true; first || cursor.Left() > 0; first = false {
		n := min(cursor.Left(), p.piece(&m.header))
		urgency := transport.Urgency(n < cursor.Left())
		if p.lane == nil || !p.lane.Compose(m.header.bytes(), n, cursor, urgency) {
			before, piece := *cursor, e.piece(n)
			if cursor.Pack(piece); !p.transport.Send(p.id, m.header.bytes(), piece, urgency) {
				*cursor = before
				return !first, false
			}
		}
		m.header.setKind(kindMore)
	}
	return true, true
}

// stream answers a receiver's request for the data of an offer.
func (e *Engine) stream(p *peer, h *header) {
	o := e.redeem(ticket(h.context))
	if o == nil || o.peer != p || o.role != sending || o.state == lent || o.remote != 0 {
		return
	}
	o.state, o.err, o.remote = moving, nil, h.ticket // it is too late to be withdrawn
	first := reply(kindStream, h.ticket)
	first.setLength(o.room())
	e.enqueue(p, outgoing{first, o.buf, o})
}

// streamed takes the first data of an offer that this rank has asked to be streamed.
func (e *Engine) streamed(p *peer, h *header, data []byte) {
	if o := e.redeem(ticket(h.context)); o != nil && o.peer == p && o.role == receiving && o.state == moving && p.missing == 0 {
		if p.missing, p.into = len(o.buf), o; o.scattered {
			p.missing = o.status.Count * o.typ.Size
		}
		e.extend(p, data)
	}
}
