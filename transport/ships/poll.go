package ships

import (
	"math/bits"
	"slices"

	"github.com/weftmpi/weft/transport"
)

// Poll implements [transport.Transport]. It looks beyond a record only if the sender has said that more
// is coming: otherwise that would be a cache miss between a message and the program that waits for it.
func (t *Transport) Poll() bool {
	worked := false
	for _, n := range t.senders {
		if n.in.ready() {
			t.consume(n)
			worked = true
		}
	}
	if t.own.arrivals.Load() != t.arrivals {
		t.welcome()
		worked = true
	}
	return len(t.busy) > 0 && t.attend() || worked
}

func (t *Transport) consume(n *neighbour) {
	for range maxRun {
		more := n.in.next.more
		if more {
			n.in.lookAhead()
		}
		switch kind, body := n.in.record(); kind {
		case messageRecord:
			t.config.Handler.Receive(n.peer, body)
		case helpRecord:
			t.hearPlea(n, body)
		case pieceRecord:
			n.direct.takePiece(body)
		default:
			t.relayed(n, kind, body)
		}
		if n.pass(); !more || !n.in.ready() {
			return
		}
	}
}

// pass goes on to the next record.
func (n *neighbour) pass() {
	t := n.transport
	if n.in.next.kind != skipRecord {
		t.counters.FramesReceived++
		t.counters.BytesReceived += uint64(n.in.next.length)
	}
	if !n.in.warm {
		n.in.warmUp(t.harbour)
	}
	if n.in.advance() {
		t.rouse(n.berth, n.local)
	}
}

// welcome starts to poll the rings that have come into use.
func (t *Transport) welcome() {
	t.arrivals = t.own.arrivals.Load()
	for word := range (t.ranks + 63) / 64 {
		for set := t.own.senders[word].Swap(0); set != 0; set &= set - 1 {
			n := t.neighbour(t.peers[word*64+bits.TrailingZeros64(set)])
			n.in.ringEnd = newRingEnd(t.harbour.ring(n.local, t.self), t.secret)
			n.in.next = overlay[recordHead](n.in.data)
			t.senders = append(t.senders, n)
		}
	}
}

// attend advances the transfers, and notices room in full rings.
func (t *Transport) attend() (worked bool) {
	t.busy = slices.DeleteFunc(t.busy, func(n *neighbour) bool {
		if n.blocked && n.hasRoom() {
			n.blocked, worked = false, true
			n.out.head.blocked.Store(0)
		}
		worked = t.advanceDirect(n) || worked
		worked = t.advanceRelay(n) || worked
		n.listed = n.blocked || n.direct.pending() || n.relay.pending()
		return !n.listed
	})
	return worked
}

// Arm implements [transport.Transport].
func (t *Transport) Arm(s *transport.Sleep) bool {
	s.Readable = append(s.Readable, t.harbour.bell())
	t.own.asleep.Store(1)
	t.armBoards()
	return t.own.arrivals.Load() == t.arrivals &&
		!slices.ContainsFunc(t.senders, func(n *neighbour) bool { return n.in.ready() }) &&
		!slices.ContainsFunc(t.busy, (*neighbour).hasWork)
}

func (n *neighbour) hasRoom() bool { return n.out.currentLimit() != n.blockedAt }

func (n *neighbour) hasWork() bool {
	if n.blocked {
		return n.hasRoom() || n.canCopy()
	}
	return n.relay.pending() || n.canCopy()
}

// Disarm implements [transport.Transport].
func (t *Transport) Disarm() {
	t.own.asleep.Store(0)
	t.disarmBoards()
	t.harbour.hush()
}
