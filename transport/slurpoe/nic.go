package slurpoe

import (
	"github.com/weftmpi/weft/internal/fabric"
	"github.com/weftmpi/weft/internal/reliable"
	"github.com/weftmpi/weft/transport"
	"github.com/weftmpi/weft/transport/link"
)

var protocol = fabric.Protocol{
	Name: "slurpoe", EtherType: EtherType, Policy: reliable.Policy{Recovery: reliable.Selective, Stripe: true},
}

// events is where a nic reports, during Poll.
type events interface {
	completed(c *operation, err error)
	notified(from transport.Peer, data []byte)
	lost(peer transport.Peer, err error)
}

// nic does what the thesis gives to the network card: RDMA between registered memory, with no lock
// and no waiting. [Endpoint] and the MPI adapter are its two drivers.
type nic struct {
	*fabric.Node
	events   events
	commands fabric.Table[operation]
	spare    fabric.Spares[operation]
	failed   []*operation  // those for lost peers, to be completed by the next Poll
	transit  transport.Key // a region that is read only as notified, so that a whole write need not land in it
	head     [maxPacket]byte
}

// operation is an outstanding read or write.
type operation struct {
	event  Event
	number fabric.Ticket
	peer   transport.Peer
	token  transport.Token
	local  []byte
	region transport.Key // that local lies in, or zero
}

func (n *nic) open(cfg transport.Config, links link.Source, events events) (err error) {
	n.events = events
	n.Node, err = fabric.Open(cfg, protocol, links, (*receiver)(n))
	return err
}

// writeInline copies data into an RDMA write of which only the target is told. Such writes arrive in order.
func (n *nic) writeInline(to transport.Peer, first, second []byte, dst transport.Remote, urgency transport.Urgency) {
	p := packet{kind: kindWrite, notify: true, silent: true, at: dst}
	n.Send(to, p.appendTo(n.head[:0]), first, second, urgency)
}

// start begins an RDMA read or write.
func (n *nic) start(command operation, remote transport.Remote, notify bool) {
	op := n.spare.Get()
	*op = command
	op.number = n.commands.Add(op)
	n.Expect(op.peer, 1)
	p := packet{command: op.number, at: remote}
	switch {
	case n.Err(op.peer) != nil:
		n.failed = append(n.failed, op)
	case op.event == Written:
		p.kind, p.notify = kindWrite, notify
		n.Stream(op.peer, p.appendTo(n.head[:0]), op.local, op.region)
	default:
		p.kind, p.length = kindRead, uint64(len(op.local))
		n.Send(op.peer, p.appendTo(n.head[:0]), nil, nil, transport.Soon)
	}
}

func (n *nic) finish(op *operation, err error) {
	n.commands.Remove(op.number)
	n.Expect(op.peer, -1)
	n.events.completed(op, err)
	*op = operation{}
	n.spare.Put(op)
}

// Poll serves the peers' reads and writes, and reports events.
func (n *nic) Poll() bool {
	failed := len(n.failed) > 0
	for _, op := range n.failed {
		n.finish(op, n.Err(op.peer))
	}
	n.failed = n.failed[:0]
	return n.Node.Poll() || failed
}

// Arm prepares for sleep, and returns false if there is work.
func (n *nic) Arm(s *transport.Sleep) bool { return len(n.failed) == 0 && n.Node.Arm(s) }

// receiver is the nic as the fabric's handler.
type receiver nic

func (r *receiver) Deliver(from transport.Peer, f *fabric.Fragment) {
	n := (*nic)(r)
	var p packet
	switch {
	case !p.parse(f.Head):
	case p.kind == kindWrite:
		n.serveWrite(from, &p, f)
	case p.kind == kindRead:
		n.serveRead(from, &p)
	default:
		if op := n.commands.Find(p.command); op != nil && op.peer == from {
			n.takeAnswer(op, &p, f)
		}
	}
}

func (r *receiver) Lost(peer transport.Peer, err error) {
	n := (*nic)(r)
	n.events.lost(peer, err)
	for op := range n.commands.All() {
		if op.peer == peer {
			n.finish(op, err)
		}
	}
}

// serveWrite checks the whole write for each fragment, so that a refused one changes nothing.
func (n *nic) serveWrite(from transport.Peer, p *packet, f *fabric.Fragment) {
	dst, ok := n.Regions.Resolve(p.at, f.Total, transport.Write)
	if ok = ok && !f.Aborted; ok && p.at.Key == n.transit && len(f.Data) == len(dst) {
		dst = f.Data
	} else if ok {
		copy(dst[f.Offset:], f.Data)
	}
	if !f.Last() {
		return
	}
	if ok && p.notify {
		n.events.notified(from, dst)
	}
	if !p.silent {
		n.answer(from, p.command, ok)
	}
}

func (n *nic) serveRead(from transport.Peer, p *packet) {
	src, ok := n.Regions.Resolve(p.at, p.length, transport.Read)
	if !ok {
		n.answer(from, p.command, false)
		return
	}
	data := packet{kind: kindData, command: p.command}
	n.Stream(from, data.appendTo(n.head[:0]), src, p.at.Key)
}

func (n *nic) answer(to transport.Peer, number fabric.Ticket, done bool) {
	p := packet{kind: kindRefused, command: number}
	if done {
		p.kind = kindDone
	}
	n.Send(to, p.appendTo(n.head[:0]), nil, nil, transport.Soon)
}

func (n *nic) takeAnswer(op *operation, p *packet, f *fabric.Fragment) {
	ok := p.kind == kindDone && op.event == Written
	if p.kind == kindData && op.event == Read && f.Total == uint64(len(op.local)) && !f.Aborted {
		if ok = op.region == 0 || n.Registered(op.region); ok {
			copy(op.local[f.Offset:], f.Data)
		}
	}
	switch {
	case !f.Last():
	case ok:
		n.finish(op, nil)
	default:
		n.finish(op, transport.ErrAccess)
	}
}
