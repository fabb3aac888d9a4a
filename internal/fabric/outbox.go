package fabric

import (
	"github.com/weftmpi/weft/internal/reliable"
	"github.com/weftmpi/weft/transport"
)

const (
	// smallRecord is the length up to which a record moves to the next frame rather than be split.
	smallRecord = 128
	// shortStream is the length up to which a stream is copied, and so shares frames with others.
	shortStream = 4096
)

// parcel is the payload of one frame: its own bytes, or else a piece of a stream.
type parcel struct {
	buf    []byte
	rest   []byte // follows buf; the caller's memory while Send runs, unless it is parked
	stream *stream
	offset int
	length int32
	last   bool // of its stream
	parked bool // rest lies in the yard, in the frame that first carried it
}

// stream is a record whose data is borrowed.
type stream struct {
	head      []byte
	data      []byte // nil once withdrawn
	total     int
	cut       int // bytes that are in parcels
	region    transport.Key
	withdrawn bool
	space     [MaxHead]byte
}

// pieces returns the payload as a start, which it appends to buf, and the rest.
func (c *parcel) pieces(buf []byte) (start, rest []byte) {
	if c.rest != nil {
		return append(buf, c.buf...), c.rest
	}
	if c.buf != nil {
		return buf, c.buf
	}
	s := c.stream
	return appendPrefix(buf, s.head, int(c.length), c.offset, s.total, 0), s.data[c.offset:][:c.length]
}

// borrowing reports whether the outbox ends with a long record whose Send is still running.
func (p *peer) borrowing() bool {
	c := p.outbox.At(max(0, p.outbox.Len()-2)) // the last piece may be short, and copied
	return c.rest != nil && !c.parked
}

// Room reports whether a peer's backlog is short enough for another Send. Send itself never refuses,
// so that a backend can always answer.
func (n *Node) Room(to transport.Peer) bool {
	p := n.peers[to]
	return p == nil || p.outbox.Len() == 0 || p.outbox.Len() < reliable.MaxWindow && n.pool.inUse < poolBudget
}

// Send copies a record whose data is first followed by second. All its fragments arrive in order,
// after those of earlier calls. A record for a lost peer is dropped.
func (n *Node) Send(to transport.Peer, head, first, second []byte, urgency transport.Urgency) {
	p := n.connected(to)
	if p.err != nil {
		return
	}
	oldest := max(0, p.outbox.Len()-1)
	n.pack(p, head, first, second, true)
	n.settle(p)
	if urgency == transport.Now {
		n.flush(p, unlimited)
	} else {
		if p.unsent() > p.trainFrames {
			n.flush(p, 1)
		}
		n.hold(p)
	}
	// The copy that a repeat would need is made only now, while the peer is already at work.
	for i := oldest; i < p.outbox.Len(); i++ {
		if c := p.outbox.At(i); c.rest != nil && !c.parked {
			c.buf, c.rest = append(c.buf, c.rest...), nil
		}
	}
}

// Stream sends a record Soon, from data that it borrows until the peer has the last fragment or is lost.
// Any number may be queued. They leave in turn, and later calls of Send may pass them. If the data lies
// in a registered region, pass its key, for Withdraw; else zero.
func (n *Node) Stream(to transport.Peer, head, data []byte, region transport.Key) {
	p := n.connected(to)
	switch {
	case p.err != nil:
		return
	case len(data) <= shortStream && p.streams.Len() == 0 && n.Room(to):
		n.pack(p, head, data, nil, false)
	default:
		s := n.spare.Get()
		s.head, s.data, s.total, s.region = append(s.space[:0], head...), data, len(data), region
		if region != 0 {
			n.lent[region]++
		}
		p.streams.Push(s)
	}
	n.settle(p)
	n.hold(p)
}

// Withdraw ends the borrowing of a region. Its streams that are not wholly cut into frames are aborted.
func (n *Node) Withdraw(region transport.Key) {
	if n.lent[region] == 0 {
		return
	}
	for _, p := range n.peers {
		if p == nil {
			continue
		}
		for i := range p.outbox.Len() {
			if c := p.outbox.At(i); c.buf == nil && c.stream.region == region {
				var rest []byte
				c.buf, rest = c.pieces(n.pool.get())
				c.buf = append(c.buf, rest...)
			}
		}
		for i := range p.streams.Len() {
			if s := *p.streams.At(i); s.region == region {
				s.withdrawn, s.data = true, nil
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

// retire drops the oldest parcel.
func (n *Node) retire(p *peer) {
	c := p.outbox.At(0)
	if c.buf != nil {
		n.pool.put(c.buf)
	}
	if c.last {
		n.release(c.stream)
	}
	p.outbox.Drop()
}

// open returns an unsent parcel at the end of the outbox that has room for some bytes.
func (n *Node) open(p *peer, room int) *parcel {
	if p.unsent() > 0 {
		if c := p.outbox.At(p.outbox.Len() - 1); c.stream == nil && c.rest == nil && len(c.buf)+room <= p.payload() {
			return c
		}
	}
	c := p.outbox.Add()
	c.buf = n.pool.get()
	return c
}

// pack copies a record into the outbox. It fills each frame, since only frames of one size make a train.
// With borrow, it leaves the copying of second to the caller.
func (n *Node) pack(p *peer, head, first, second []byte, borrow bool) {
	total := len(first) + len(second)
	for offset := 0; ; {
		left, prefix := total-offset, len(head)+partPrefix
		c := n.open(p, prefix+min(left, smallRecord))
		length := min(left, p.payload()-len(c.buf)-prefix)
		c.buf = appendPrefix(c.buf, head, length, offset, total, 0)
		some := min(length, len(first))
		if some > 0 {
			c.buf = append(c.buf, first[:some]...)
		}
		if rest := second[:length-some]; borrow && len(rest) > smallRecord {
			c.rest = rest
		} else {
			c.buf = append(c.buf, rest...)
		}
		if offset += length; offset == total {
			return
		}
		first, second = first[some:], second[length-some:]
	}
}

// refill cuts streams into parcels, until a train of them waits. Cutting no further ahead lets
// messages pass bulk, and cutting that far lets bulk through a flood of messages.
func (n *Node) refill(p *peer) {
	base := p.sender.Base()
	waiting := min(max(0, p.cutEnd.Minus(base)-p.sender.Outstanding()), p.unsent())
	for target := p.outbox.Len() + p.trainFrames - waiting; p.streams.Len() > 0 && p.outbox.Len() < target; {
		switch s := *p.streams.At(0); {
		case s.withdrawn:
			p.outbox.Push(parcel{buf: appendPrefix(n.pool.get(), s.head, 0, 0, s.total, aborted), stream: s, last: true})
			p.streams.Pop()
		case s.total <= shortStream:
			n.pack(p, s.head, s.data, nil, false)
			n.release(p.streams.Pop())
		default:
			length := min(s.total-s.cut, p.payload()-partPrefix-len(s.head))
			c := p.outbox.Add()
			c.stream, c.offset, c.length = s, s.cut, int32(length)
			if s.cut += length; s.cut == s.total {
				c.last = true
				p.streams.Pop()
			}
		}
		p.cutEnd = base + reliable.Seq(p.outbox.Len())
	}
}
