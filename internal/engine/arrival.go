package engine

// post matches a receive or a probe with the oldest message for it, or queues it.
func (e *Engine) post(o *op) {
	var m *message
	if e.unexpected.Oldest() != nil {
		m = e.unexpected.Find(o.entry.Key)
	}
	switch {
	case m == nil && o.peer != nil && o.peer.lost != nil:
		e.complete(o, o.peer.lost)
	case m == nil && o.peer == nil && o.comm.lostMember() != nil:
		e.complete(o, o.comm.lostMember())
	case m == nil:
		e.posted.Push(&o.entry)
	case o.role == probing:
		e.complete(o, o.inspect(&m.header))
	case o.role == claiming:
		e.unexpected.Remove(&m.entry)
		e.claim(o, m)
	default:
		e.unexpected.Remove(&m.entry)
		e.collect(o, m)
	}
}

func (c *Comm) lostMember() error {
	if c.engine.loss == nil {
		return nil
	}
	for _, id := range c.Peers() {
		if p := c.engine.peers[id]; p != nil && p.lost != nil {
			return p.lost
		}
	}
	return nil
}

// arrive matches a message with the oldest receive for it, or stores it.
func (e *Engine) arrive(p *peer, h *header, data []byte) {
	key := h.matchKey()
	o := e.posted.Find(key)
	for ; o != nil; o = e.posted.Find(key) {
		if e.expire(o) {
			continue
		}
		if o.role != probing {
			break
		}
		e.posted.Remove(&o.entry)
		e.complete(o, o.inspect(h))
	}
	if o == nil {
		m := e.store(p, h, data)
		e.unexpected.Push(&m.entry)
		e.dropIfStray(m)
		return
	}
	e.posted.Remove(&o.entry)
	if o.role == claiming {
		e.claim(o, e.store(p, h, data))
	} else {
		e.accept(o, p, h, data)
	}
}

func (e *Engine) claim(o *op, m *message) {
	o.claimed, e.claimed[m] = m, true
	e.complete(o, o.inspect(&m.header))
}

// collect gives a stored message to a receive.
func (e *Engine) collect(o *op, m *message) {
	if m.from.stored == m {
		m.from.stored = nil
	}
	e.accept(o, m.from, &m.header, m.data)
	e.messages.put(m)
}

// inspect fills in the status, and checks that the message is of the receive's type.
func (o *op) inspect(h *header) error {
	length, size := h.dataLength(), o.typ.Size
	count, whole := o.typ.Count(length)
	o.status.Source, o.status.Tag, o.status.Count = int(h.source()), int(h.tag), count
	if length > 0 && (!whole || !h.print.Matches(o.typ.Print)) {
		return detail(ErrMismatch, "rank %d sent %d bytes of %v with tag %d, but the receive is for %v in elements of %d bytes",
			h.source(), length, h.print, h.tag, o.typ.Print, size)
	}
	return nil
}

// accept begins to move a matched message, of which data has arrived. The data of a message that does
// not fit is dropped, so that the buffer never holds anything wrong.
func (e *Engine) accept(o *op, p *peer, h *header, data []byte) {
	length := h.dataLength()
	o.state, o.peer, o.remote = moving, p, h.ticket
	if h.context.collective() {
		o.err = o.comm.core.checkMessage(h, len(o.buf))
	} else if o.err = o.inspect(h); o.err == nil {
		if o.sink != nil && length <= machineMemory() {
			o.buf = o.sink.Buffer(length)
		}
		if length > o.room() {
			o.err = detail(ErrTruncated, "rank %d sent %d elements (%d bytes) with tag %d, but the buffer holds %d (%d bytes)",
				h.source(), o.status.Count, length, h.tag, o.room()/o.typ.Size, o.room())
		}
	}
	if o.err != nil {
		o.buf, o.scattered = nil, false
	} else if !o.scattered {
		o.buf = o.buf[:length]
	}
	switch {
	case h.kind() != kindOffer:
		e.refund(p, length)
		if o.fill(data, length); len(data) == length {
			e.received(o, nil)
		} else if p.missing, p.into = length-len(data), o; p.lost != nil {
			e.complete(o, p.lost)
		}
	case o.err != nil || length == 0:
		e.received(o, nil)
	case p.lost != nil:
		e.complete(o, p.lost)
	case o.scattered || h.key == 0:
		pull := reply(kindPull, h.ticket)
		pull.ticket, o.remote = o.ticket(), 0
		e.tell(p, pull)
	default:
		o.state, o.key = lent, h.key
		e.chores = append(e.chores, o)
	}
}

// fill stores the next data of a message, of which so many bytes were missing.
func (o *op) fill(data []byte, missing int) {
	if o.scattered {
		o.cursor.Unpack(data)
	} else if o.buf != nil {
		copy(o.buf[len(o.buf)-missing:], data)
	}
}

// received ends a receive, and tells the sender if it is waiting for that.
func (e *Engine) received(o *op, err error) {
	if o.remote != 0 {
		e.tell(o.peer, reply(kindTaken, o.remote))
	}
	e.complete(o, err)
}

// extend takes the next data of a peer's last message.
func (e *Engine) extend(p *peer, data []byte) {
	data = data[:min(len(data), p.missing)]
	if o := p.into; o != nil {
		o.fill(data, p.missing)
	} else if m := p.stored; m != nil {
		m.data = append(m.data, data...)
	}
	if p.missing -= len(data); p.missing == 0 {
		if p.into != nil {
			e.received(p.into, nil)
		}
		p.into, p.stored = nil, nil
	}
}

// revoke drops a message that its sender no longer wants received, unless it has been matched.
func (e *Engine) revoke(p *peer, h *header) {
	for m := range e.unexpected.All() {
		if m.from == p && m.header.ticket == h.ticket {
			e.drop(m)
			e.tell(p, reply(kindRevoked, h.ticket))
			return
		}
	}
}

// drop discards a stored message, and whatever is still to come of it.
func (e *Engine) drop(m *message) {
	if m.header.kind() != kindOffer {
		e.refund(m.from, m.header.dataLength())
	}
	if m.from.stored == m {
		m.from.stored = nil
	}
	e.unexpected.Remove(&m.entry)
	e.messages.put(m)
}

// dropIfStray discards a message of a collective call on a spoiled communicator, which nobody will receive.
func (e *Engine) dropIfStray(m *message) {
	if id := m.header.context; id.collective() && e.abandoned[id&^1] {
		if m.header.ticket != 0 {
			e.tell(m.from, reply(kindTaken, m.header.ticket))
		}
		e.drop(m)
	}
}
