package fabric

import (
	"bytes"
	"slices"

	"github.com/weftmpi/weft/internal/frame"
	"github.com/weftmpi/weft/internal/reliable"
	"github.com/weftmpi/weft/transport"
	"github.com/weftmpi/weft/transport/link"
)

// maxEarly is how many data frames Connect keeps for the first Poll. Any more are sent again.
const maxEarly = 256

// arrival is an authentic frame.
type arrival struct {
	frame.Header
	payload []byte
	back    path
}

// admit checks a frame, and reports whether it is from this job, to this rank, and new. Nothing is
// changed or allocated for any other.
func (n *Node) admit(port *port, from link.Addr, data []byte) bool {
	a := &n.arrival
	a.back.port, a.back.to = port, from
	var err error
	a.payload, err = n.sealer.Open(data, &a.Header)
	if err != nil || a.Dest != uint32(n.cfg.Self) || int(a.Source) >= len(n.peers) {
		n.counters.Rejected++
		return false
	}
	p := n.peer(transport.Peer(a.Source))
	if !p.replay.Fresh(a.Counter) {
		n.counters.Rejected++
		return false
	}
	n.counters.FramesReceived++
	n.counters.BytesReceived += uint64(len(data))
	switch {
	case a.Type == typeProbe:
		n.respond(p, a, typeProof)
	case a.Type == typeProof:
		if n.meeting != nil {
			n.meeting.proof(p.id, a.Seq)
		}
	case n.meeting == nil:
		n.handle(a)
	case len(n.early) < maxEarly:
		n.early = append(n.early, arrival{a.Header, bytes.Clone(a.payload), a.back})
	}
	return true
}

func (n *Node) replayEarly() {
	for i := range n.early {
		n.handle(&n.early[i])
	}
	n.early = nil
}

func (n *Node) handle(a *arrival) {
	p := n.connected(transport.Peer(a.Source))
	if p.err != nil {
		return
	}
	switch n.heed(); {
	case p.sender.Outstanding() == 0:
	case a.Type == typeReport:
		n.acknowledge(p, reliable.Seq(a.Ack), a.payload)
	case p.held || p.unsent()+p.streams.Len()+p.sender.Missing() > 0:
		n.acknowledge(p, reliable.Seq(a.Ack), nil)
	default:
		n.unheeded, n.unheededAck = p, reliable.Seq(a.Ack)
	}
	switch a.Type &^ flags {
	case typeOrdered, typeLoose:
		n.accept(p, a)
	case typePing:
		n.respond(p, a, typePong)
	case typePong:
		p.sender.Pong(int(a.Seq))
	}
}

// heed takes in the acknowledgement that rode on the last frame. Nothing was waiting for it, so it
// has been put off until the reply is on its way.
func (n *Node) heed() bool {
	p := n.unheeded
	if p != nil {
		n.unheeded = nil
		n.acknowledge(p, n.unheededAck, nil)
	}
	return p != nil
}

func (n *Node) acknowledge(p *peer, next reliable.Seq, report []byte) {
	base := p.sender.Base()
	p.sender.Acknowledge(next, report, n.now)
	if p.sender.Base() == base && len(report) == 0 {
		return
	}
	n.retire(p, p.sender.Base())
	if n.settle(p); p.busy {
		n.hold(p)
	}
}

// accept delivers a data frame and those that waited for it, or keeps it until its turn.
func (n *Node) accept(p *peer, a *arrival) {
	seq, count := reliable.Seq(a.Seq), 1
	if a.Type&spanning != 0 && len(a.payload) > 0 {
		count, a.payload = max(int(a.payload[0]), 1), a.payload[1:]
		n.counters.FramesReceived += uint64(count - 1)
	}
	haste := reliable.OnGap
	if a.Type&urgent != 0 {
		haste = reliable.Urgent
	} else if a.back.port != p.back.port {
		haste = reliable.Detour
	}
	if a.back != p.came {
		p.came, p.back = a.back, n.wayBack(p, a.back)
	}
	arrival := p.receiver.Accept(seq, count, haste, n.now)
	n.schedule(p, p.receiver.Deadline())
	switch {
	case arrival == reliable.InOrder:
		// An answer from the handler must acknowledge all of the span that it answers, so advance first.
		seq += reliable.Seq(count)
		end := seq
		for last, ok := p.receiver.Advance(); ok; last, ok = p.receiver.Advance() {
			end = last + 1
		}
		for n.deliver(p, a.payload); seq != end; seq++ {
			if payload, ok := p.waiting[seq]; ok {
				delete(p.waiting, seq)
				n.deliver(p, payload)
				n.pool.put(payload)
			}
		}
	case arrival == reliable.Stale:
	case a.Type&^flags == typeLoose:
		n.deliver(p, a.payload)
	default:
		if p.waiting == nil {
			p.waiting = map[reliable.Seq][]byte{}
		}
		p.waiting[seq] = n.pool.clone(a.payload)
	}
}

// wayBack returns the way to answer data. A hauler may send from a port that it does not read, so its
// answers go to the address that it offered or, if the network has rewritten that, down a lane.
func (n *Node) wayBack(p *peer, came path) path {
	if o, ok := n.addresses[p.id].find(came.to); ok {
		return path{came.port, o.addr}
	}
	if came.port.hauler == nil {
		return came
	}
	return p.lanes[max(0, slices.IndexFunc(p.lanes, func(lane path) bool { return lane.port == came.port }))]
}

func (n *Node) deliver(p *peer, payload []byte) {
	for len(payload) > 0 {
		var ok bool
		if payload, ok = n.fragment.parse(payload); !ok {
			n.counters.Rejected++
			return
		}
		n.handler.Deliver(p.id, &n.fragment)
	}
}
