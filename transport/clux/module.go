package clux

import (
	"github.com/weftmpi/weft/internal/fabric"
	"github.com/weftmpi/weft/internal/match"
	"github.com/weftmpi/weft/internal/reliable"
	"github.com/weftmpi/weft/transport"
	"github.com/weftmpi/weft/transport/link"
)

var protocol = fabric.Protocol{
	Name: "clux", EtherType: EtherType, Policy: reliable.Policy{Recovery: reliable.GoBack, Stripe: true},
}

// maxShort is the length up to which a message leaves without waiting for its receive.
const maxShort = 65 << 10

// anyPeer is the peer of a receive that takes a message from anyone, until it has matched.
const anyPeer transport.Peer = match.Any

// events is where a module reports.
type events interface {
	// ended gives an operation back. That happens during Poll, or when a receive meets a kept message.
	ended(op *operation)
	// vacant tells of a message that no receive matches. One that is posted now still gets it directly.
	vacant(c channel)
	lost(peer transport.Peer, err error)
}

// module does what the dissertation gives to the kernel: send, receive and receive_any, with no lock
// and no waiting. [Endpoint] and the MPI adapter are its two users.
type module struct {
	*fabric.Node
	events   events
	tickets  fabric.Table[operation] // the operations that wait for one peer
	posted   match.Receives[operation]
	kept     match.Messages[message]
	spare    fabric.Spares[message]
	arriving []arrival    // by peer
	failed   []*operation // those for lost peers, to be ended by the next Poll
	head     [maxPacket]byte
}

type phase uint8

const (
	idle      phase = iota
	unmatched       // a receive in the queue
	landing         // a receive that has its message
	offering        // a send whose data has yet to be asked for
	sent            // a send that waits for its verdict
)

// operation is a send or a receive. The module's user fills in the first group of fields.
type operation struct {
	peer    transport.Peer
	channel channel
	buf     []byte
	region  transport.Key // that the buffer of a receive lies in, or zero
	token   transport.Token
	served  bool // for a peer that asked, not for a caller here

	length  uint64  // of the message that a receive matched
	verdict verdict // a receive that starts with another than confirmed drops its message
	lost    error

	phase          phase
	ticket, remote fabric.Ticket
	entry          match.Entry[operation]
}

func (m *module) open(cfg transport.Config, links link.Source, events events) (err error) {
	m.events, m.arriving = events, make([]arrival, len(cfg.Hosts))
	m.Node, err = fabric.Open(cfg, protocol, links, (*receiver)(m))
	return err
}

// enrol gives an operation a ticket, and watches its peer. It returns false if that is lost already.
func (m *module) enrol(op *operation) bool {
	if op.lost = m.Err(op.peer); op.lost != nil {
		m.failed = append(m.failed, op)
		return false
	}
	op.ticket = m.tickets.Add(op)
	m.Expect(op.peer, 1)
	return true
}

func (m *module) end(op *operation) {
	if op.phase == unmatched {
		m.posted.Remove(&op.entry)
	}
	if op.ticket != 0 {
		m.tickets.Remove(op.ticket)
		m.Expect(op.peer, -1)
	}
	op.phase, op.ticket = idle, 0
	m.events.ended(op)
}

func (m *module) tell(to transport.Peer, p packet) {
	m.Send(to, p.appendTo(m.head[:0]), nil, nil, transport.Soon)
}

// send starts a send, which ends with the receiver's verdict.
func (m *module) send(op *operation) {
	if !m.enrol(op) {
		return
	}
	p := packet{kind: kindShort, channel: op.channel, ours: op.ticket}
	if len(op.buf) <= maxShort && m.Room(op.peer) {
		op.phase = sent
		m.Send(op.peer, p.appendTo(m.head[:0]), op.buf, nil, transport.Soon)
		return
	}
	op.phase, p.kind, p.length = offering, kindOffer, uint64(len(op.buf))
	m.tell(op.peer, p)
}

// sendShort sends a copy of a short message, and asks for no verdict.
func (m *module) sendShort(to transport.Peer, c channel, first, second []byte, urgency transport.Urgency) {
	p := packet{kind: kindShort, channel: c}
	m.Send(to, p.appendTo(m.head[:0]), first, second, urgency)
}

// sendInto sends a message to a receive that is known to be posted. The data may lie in a region.
func (m *module) sendInto(to transport.Peer, receive fabric.Ticket, data []byte, region transport.Key) {
	p := packet{kind: kindData, theirs: receive}
	m.Stream(to, p.appendTo(m.head[:0]), data, region)
}

// judge ends a peer's operation.
func (m *module) judge(peer transport.Peer, op fabric.Ticket, v verdict) {
	m.tell(peer, packet{kind: kindVerdict, theirs: op, verdict: v})
}

// receive starts a receive of the next message from op.peer, which may be anyPeer.
func (m *module) receive(op *operation) {
	op.entry.Key, op.entry.Value = key(op.peer, op.channel), op
	if kept := m.kept.Find(op.entry.Key); kept != nil {
		m.kept.Remove(&kept.entry)
		m.collect(op, kept)
	} else if op.peer == anyPeer || m.enrol(op) {
		op.phase = unmatched
		m.posted.Push(&op.entry)
	}
}

// reserve starts a receive that only a send which names its ticket fills. The message must be as long
// as the buffer. The ticket is zero if the peer is lost.
func (m *module) reserve(op *operation) fabric.Ticket {
	if m.enrol(op) {
		op.phase, op.length = landing, uint64(len(op.buf))
	}
	return op.ticket
}

// revoke ends an operation early, unless it has been matched. For a send, the receiver decides.
func (m *module) revoke(op *operation) {
	switch op.phase {
	case unmatched:
		op.verdict = revoked
		m.end(op)
	case offering, sent:
		m.tell(op.peer, packet{kind: kindRevoke, ours: op.ticket})
	case idle, landing:
	}
}

// Poll moves messages, and reports events.
func (m *module) Poll() bool {
	failed := m.failed
	m.failed = nil
	for _, op := range failed {
		m.end(op)
	}
	return m.Node.Poll() || failed != nil
}

// Arm prepares for sleep, and returns false if there is work.
func (m *module) Arm(s *transport.Sleep) bool { return m.failed == nil && m.Node.Arm(s) }
