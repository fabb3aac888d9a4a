package fabric

import (
	"math"

	"github.com/weftmpi/weft/internal/clock"
	"github.com/weftmpi/weft/internal/frame"
	"github.com/weftmpi/weft/internal/reliable"
	"github.com/weftmpi/weft/transport"
)

// The types of frame.
const (
	typeOrdered frame.Type = iota + 1 // fragments, to be delivered after all earlier frames
	typeLoose                         // a fragment that may be delivered as it comes
	typeReport                        // an acknowledgement, with a map of the frames beyond a gap
	typePing                          // a test of a lane
	typePong
	typeProbe // a test of a path, at start-up
	typeProof

	// Flags on data.
	urgent   frame.Type = 0x80 // acknowledge at once
	spanning frame.Type = 0x40 // the payload starts with the number of frames that this one stands for
	flags               = urgent | spanning
)

const (
	unlimited = math.MaxInt
	// maxPadding is the most that is added to a frame to keep a train together, unless trains are cheap.
	maxPadding = 256
)

// Flush sends what is held for a peer, as far as the path has room.
func (n *Node) Flush(to transport.Peer) {
	if p := n.connected(to); p.held {
		n.flush(p, unlimited)
	}
}

// flush sends up to some trains to a peer, as its windows allow.
func (n *Node) flush(p *peer, trains int) {
	count(&n.held, &p.held, false)
	for {
		if p.streams.Len() > 0 {
			n.refill(p)
		}
		lane, frames := p.sender.Plan(p.unsent())
		if frames == 0 {
			break
		}
		if trains == 0 {
			n.hold(p)
			break
		}
		trains--
		port := p.lanes[lane].port
		if frames = min(frames, p.trainFrames); frames > 1 && port.hauler != nil && port.info.Offload && p.sender.Clear(lane) {
			n.sendSpan(p, lane, frames)
		} else {
			n.sendTrain(p, lane, min(frames, p.datagrams()))
		}
		now := clock.Now() // only now, while the peer is already at work
		p.sender.Sent(lane, now)
		port.busyUntil = now + busyTime
	}
	n.schedule(p, p.sender.Deadline())
}

// sendTrain seals frames afresh, whether new or repeated, so that no nonce is used twice.
func (n *Node) sendTrain(p *peer, lane, frames int) {
	way, h := &p.lanes[lane], n.header(p)
	train, end := n.train, 0
	for i := range frames {
		seq, repeat, prompt := p.sender.Take(lane)
		c := p.outbox.At(p.find(seq))
		if h.Type, h.Seq = typeOrdered, uint32(seq); c.loose(seq + 1) {
			h.Type = typeLoose
		}
		if prompt {
			h.Type |= urgent
		}
		if repeat {
			n.counters.Retransmitted++
		}
		buf := train[i*p.mtu:][:p.mtu]
		start, rest := c.payload(buf[frame.HeaderLen:frame.HeaderLen], seq, seq+1)
		length := n.seal(p, buf, &h, len(start), rest)
		end = i*p.mtu + length
		if i == frames-1 || p.mtu-length > maxPadding && !way.port.info.Offload {
			break
		}
		if length < p.mtu {
			clear(buf[length:])
		}
	}
	n.emit(way, train[:end], p.mtu)
}

func (n *Node) header(p *peer) frame.Header {
	return frame.Header{Source: uint32(n.cfg.Self), Dest: uint32(p.id), Ack: uint32(p.receiver.Piggyback())}
}

// number gives a header its nonce, and counts the frames that it stands for.
func (n *Node) number(p *peer, h *frame.Header, frames int) {
	p.counter++
	h.Counter = p.counter
	n.counters.FramesSent += uint64(frames)
}

func (n *Node) seal(p *peer, buf []byte, h *frame.Header, start int, rest []byte) int {
	n.number(p, h, 1)
	return n.sealer.Seal(buf, h, start, rest)
}

// emit sends a train by the link's fastest means. A refusal is recovered as any loss.
func (n *Node) emit(way *path, train []byte, size int) {
	n.counters.BytesSent += uint64(len(train))
	if hauler := way.port.hauler; hauler != nil {
		_ = hauler.Haul(way.to, append(n.pieces[:0], train), size)
	} else {
		_ = way.port.Send(way.to, train, size)
	}
}

// report sends the acknowledgements that are due by a time.
func (n *Node) report(by reliable.Time) {
	for _, p := range n.timed {
		if p.receiver.Deadline() <= by {
			sealed := n.signal(p, typeReport, 0, len(p.receiver.Report(n.payloadSpace()[:0])))
			n.emit(&p.back, sealed, len(sealed))
		}
	}
}

// challenge sends a test of a path, or its answer, in a frame of some size. It leaves from the very
// port that is read, which a hauled one need not.
func (n *Node) challenge(p *peer, way *path, kind frame.Type, token uint32, size int) error {
	padding := size - frame.Overhead
	clear(n.payloadSpace()[:padding])
	n.counters.BytesSent += uint64(size)
	return way.port.Send(way.to, n.signal(p, kind, token, padding), size)
}

// respond answers a challenge, the way it came.
func (n *Node) respond(p *peer, a *arrival, kind frame.Type) {
	_ = n.challenge(p, &a.back, kind, a.Seq, frame.Overhead) // the peer asks again
}

// signal seals a frame that is not itself acknowledged. Its Seq is a token, and its payload the first
// length bytes of payloadSpace.
func (n *Node) signal(p *peer, kind frame.Type, token uint32, length int) []byte {
	h := n.header(p)
	h.Type, h.Seq = kind, token
	return n.train[:n.seal(p, n.train, &h, length, nil)]
}

func (n *Node) payloadSpace() []byte { return n.train[frame.HeaderLen:] }
