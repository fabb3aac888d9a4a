package fabric

import (
	"github.com/weftmpi/weft/internal/reliable"
	"github.com/weftmpi/weft/transport"
)

const (
	// smallRecord is the length up to which a record moves to the next frame rather than be split.
	smallRecord = 128
	// shortStream is the length up to which a record is copied at once, and so shares frames with others.
	shortStream = 4096
)

// Room reports whether a peer's backlog is short enough for another Send. Send itself never refuses,
// so that a backend can always answer.
func (n *Node) Room(to transport.Peer) bool {
	p := n.peers[to]
	return p == nil || p.outbox.Len() == 0 || p.end.Minus(p.sender.Base()) < reliable.MaxWindow && n.pool.inUse < poolBudget
}

// Send copies a record whose data is first followed by second. All its fragments arrive in order,
// after those of earlier calls. A record for a lost peer is dropped.
func (n *Node) Send(to transport.Peer, head, first, second []byte, urgency transport.Urgency) {
	p := n.connected(to)
	if p.err != nil {
		return
	}
	long := len(second) > shortStream
	if !long {
		n.pack(p, head, first, second)
	} else {
		s := n.newStream(p, head, first, second)
		s.ordered = true
		p.cut(s, s.total)
	}
	end := p.end
	n.settle(p)
	if urgency == transport.Now {
		n.flush(p, unlimited)
		n.heed()
	} else {
		if p.unsent() >= p.trainFrames {
			n.flush(p, 1)
		}
		n.hold(p)
	}
	if long { // the copy that a repeat would need is made only now, while the peer is already at work
		n.keep(p.outbox.At(p.find(end - 1)))
	}
}

// keep ends a parcel's borrowing of its data.
func (n *Node) keep(c *parcel) { c.data, c.pooled = n.pool.clone(c.data), true }

func (n *Node) newStream(p *peer, head, lead, rest []byte) *stream {
	s := n.spare.Get()
	s.head, s.piece = append(s.space[:0], head...), p.payload()-partPrefix-len(head)
	s.lead, s.rest, s.total = s.head[len(head):], rest, len(lead)+len(rest)
	s.lead = append(s.lead, lead...)
	return s
}

// Stream sends a record Soon, from data that it borrows until the peer has the last fragment or is lost.
// Any number may be queued. They leave in turn, and later calls of Send may pass them. If the data lies
// in a registered region, pass its key, for Deregister; else zero.
func (n *Node) Stream(to transport.Peer, head, data []byte, region transport.Key) {
	p := n.connected(to)
	switch {
	case p.err != nil:
		return
	case len(data) <= shortStream && p.streams.Len() == 0 && n.Room(to):
		n.pack(p, head, data, nil)
	default:
		s := n.newStream(p, head, nil, data)
		if s.region = region; region != 0 {
			n.lent[region]++
		}
		p.streams.Push(s)
	}
	n.settle(p)
	n.hold(p)
}

// withdraw ends the borrowing of a region. Its streams that are not wholly cut into frames are aborted.
func (n *Node) withdraw(region transport.Key) {
	if n.lent[region] == 0 {
		return
	}
	n.heed() // what it acknowledges needs no copy
	for _, p := range n.peers {
		if p == nil {
			continue
		}
		for i := range p.outbox.Len() {
			if c := p.outbox.At(i); !c.pooled && c.stream.region == region {
				n.keep(c)
			}
		}
		for i := range p.streams.Len() {
			if s := *p.streams.At(i); s.region == region {
				s.withdrawn, s.rest = true, nil
			}
		}
	}
}

func (n *Node) release(s *stream) {
	if s.region != 0 {
		if n.lent[s.region]--; n.lent[s.region] == 0 {
			delete(n.lent, s.region)
		}
	}
	*s = stream{}
	n.spare.Put(s)
}

// retire drops the parcels whose frames all lie before a number.
func (n *Node) retire(p *peer, before reliable.Seq) {
	for ; p.outbox.Len() > 0; p.outbox.Drop() {
		c := p.outbox.At(0)
		if c.end.Minus(before) > 0 {
			return
		}
		if c.pooled {
			n.pool.put(c.data)
		}
		if c.closes != nil {
			n.release(c.closes)
		}
	}
}

// open returns an unsent parcel at the end of the outbox that has room for some bytes.
func (n *Node) open(p *peer, room int) *parcel {
	if p.unsent() > 0 {
		if c := p.outbox.At(p.outbox.Len() - 1); c.stream == nil && c.closes == nil && len(c.data)+room <= p.payload() {
			return c
		}
	}
	c := p.add(1)
	c.data, c.pooled = n.pool.get(p.mtu), true
	return c
}

// pack copies a record into the outbox. It fills each frame, since only frames of one size make a train.
func (n *Node) pack(p *peer, head, first, second []byte) {
	total := len(first) + len(second)
	for offset := 0; ; {
		left, prefix := total-offset, len(head)+partPrefix
		c := n.open(p, prefix+min(left, smallRecord))
		length := min(left, p.payload()-len(c.data)-prefix)
		c.data = appendPrefix(c.data, head, length, offset, total, 0)
		some := min(length, len(first))
		if some > 0 {
			c.data = append(c.data, first[:some]...)
		}
		c.data = append(c.data, second[:length-some]...)
		if offset += length; offset == total {
			return
		}
		first, second = first[some:], second[length-some:]
	}
}

// refill cuts streams into parcels, until a train of them waits. Cutting no further ahead lets
// messages pass bulk, and cutting that far lets bulk through a flood of messages.
func (n *Node) refill(p *peer) {
	unsent := p.unsent()
	waiting := min(max(0, unsent-p.end.Minus(p.cutEnd)), unsent)
	for target := p.end + reliable.Seq(p.trainFrames-waiting); p.streams.Len() > 0 && target.Minus(p.end) > 0; p.cutEnd = p.end {
		switch s := *p.streams.At(0); {
		case s.withdrawn:
			c := n.open(p, p.payload())
			c.data, c.closes = appendPrefix(c.data, s.head, 0, 0, s.total, aborted), p.streams.Pop()
		case s.total <= shortStream:
			n.pack(p, s.head, s.rest, nil)
			n.release(p.streams.Pop())
		case p.cut(s, target.Minus(p.end)).closes != nil:
			p.streams.Pop()
		}
	}
}
