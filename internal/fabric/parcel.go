package fabric

import (
	"sort"

	"github.com/weftmpi/weft/internal/reliable"
	"github.com/weftmpi/weft/transport"
)

// stream is a long record, whose data stays in one place while it is sent.
type stream struct {
	head      []byte
	lead      []byte // a copy of the start of the record's data
	rest      []byte // of the data, what is in no parcel yet
	total     int
	piece     int // the data in one frame
	region    transport.Key
	ordered   bool // no frame of it may pass another
	withdrawn bool
	space     [2 * maxHead]byte
}

// parcel is the payload of some consecutive frames: whole fragments for one, or a stretch of a stream.
type parcel struct {
	data       []byte // without the stream's lead
	stream     *stream
	from, to   int // the stretch
	first, end reliable.Seq
	pooled     bool    // data is the pool's
	closes     *stream // whose last fragment this has
}

// loose reports whether the parcel's frames before end may be delivered ahead of earlier ones.
func (c *parcel) loose(end reliable.Seq) bool {
	return c.stream != nil && !c.stream.ordered && (end != c.end || c.to < c.stream.total)
}

// payload returns the frames from first to end as one fragment: a start, which it appends to buf, and the rest.
func (c *parcel) payload(buf []byte, first, end reliable.Seq) (start, rest []byte) {
	s := c.stream
	if s == nil {
		return buf, c.data
	}
	from, to := c.from+first.Minus(c.first)*s.piece, min(c.from+end.Minus(c.first)*s.piece, c.to)
	buf = appendPrefix(buf, s.head, to-from, from, s.total, 0)
	if from < len(s.lead) {
		buf = append(buf, s.lead[from:min(to, len(s.lead))]...)
	}
	dataAt := c.to - len(c.data)
	return buf, c.data[max(from-dataAt, 0):max(to-dataAt, 0)]
}

// add puts an empty parcel for some frames at the end of the outbox.
func (p *peer) add(frames int) *parcel {
	c := p.outbox.Add()
	c.first, c.end = p.end, p.end+reliable.Seq(frames)
	p.end = c.end
	return c
}

// cut adds up to some frames of a stream to the outbox. A stream with a lead is cut all at once.
func (p *peer) cut(s *stream, frames int) *parcel {
	from := s.total - len(s.rest) - len(s.lead)
	length := min(s.total-from, frames*s.piece)
	c := p.add((length + s.piece - 1) / s.piece)
	c.stream, c.from, c.to = s, from, from+length
	if c.data, s.rest = s.rest[:length-len(s.lead)], s.rest[length-len(s.lead):]; c.to == s.total {
		c.closes = s
	}
	return c
}

// find returns the place in the outbox of the parcel that has a frame.
func (p *peer) find(seq reliable.Seq) int {
	last := p.outbox.Len() - 1
	if seq.Minus(p.outbox.At(last).first) >= 0 {
		return last
	}
	return sort.Search(last, func(i int) bool { return p.outbox.At(i).end.Minus(seq) > 0 })
}
