package switching

import "github.com/weftmpi/weft/internal/fifo"

// channel is a virtual channel. The fast one is always served first.
type channel uint8

const (
	fast channel = iota
	slow
	channels
)

// channelBytes is the buffer of each channel of a port.
var channelBytes = [channels]int{fast: 2 << 20, slow: 8 << 20}

// outlet holds the packets that wait for one port. It drops what it has no room for, and so never
// makes the port that a packet came by wait: no cycle of waiting can form, whatever the routes are.
type outlet struct {
	pool   *pool
	slowed uint8 // bit N is set if class N takes the slow channel
	queues [channels]fifo.Queue[packet]
	bytes  [channels]int
	behind [1 << flowBits]int32 // packets in the slow channel, by flow
}

func newOutlet(p *pool) *outlet { return &outlet{pool: p, slowed: 1 << Bulk} }

// push copies a packet in. It passes none of its own pair of endpoints: the receiver would only keep
// it waiting, and the sender would take the others for lost.
func (o *outlet) push(p packet) {
	c := fast
	if o.slowed>>p.class()&1 != 0 || o.behind[p.flow()] > 0 {
		c = slow
	}
	if o.bytes[c] >= channelBytes[c] {
		return
	}
	p = o.pool.clone(p)
	o.queues[c].Push(p)
	if o.bytes[c] += cap(p); c == slow {
		o.behind[p.flow()]++
	}
}

// front returns the packet that is to leave next, or nil.
func (o *outlet) front() (packet, channel) {
	for c := range channels {
		if o.queues[c].Len() > 0 {
			return *o.queues[c].At(0), c
		}
	}
	return nil, fast
}

// drop removes the packet that front returned.
func (o *outlet) drop(c channel) {
	p := o.queues[c].Pop()
	if o.bytes[c] -= cap(p); c == slow {
		o.behind[p.flow()]--
	}
	o.pool.put(p)
}

// pool recycles the buffers of packets, in sizes that are multiples of poolStep.
type pool struct {
	free  [maxPacket/poolStep + 1][]packet
	bytes int // in free
}

const (
	poolStep  = 256
	poolBytes = 4 << 20
)

func (l *pool) clone(p packet) packet {
	size := (len(p) - 1) / poolStep
	last := len(l.free[size]) - 1
	if last < 0 {
		return append(make(packet, 0, (size+1)*poolStep), p...)
	}
	buf := l.free[size][last]
	l.free[size][last], l.free[size] = nil, l.free[size][:last]
	l.bytes -= cap(buf)
	return append(buf, p...)
}

func (l *pool) put(p packet) {
	if size := cap(p)/poolStep - 1; l.bytes < poolBytes {
		l.free[size] = append(l.free[size], p[:0])
		l.bytes += cap(p)
	}
}
