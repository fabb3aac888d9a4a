package ships

import (
	"time"

	"github.com/weftmpi/weft/internal/clock"
	"github.com/weftmpi/weft/internal/fifo"
	"github.com/weftmpi/weft/transport"
)

// A direct transfer copies between the two buffers themselves, a piece at a time, and needs nothing from
// the region's owner. If it is long the owner is asked to help: then the initiator claims pieces from the
// front and the owner from the back, so two cores copy, and an owner that is computing holds nothing up.
//
// The owner sends the pieces of a Get through the ring. The two copies overlap, and are faster than the
// kernel's one, so the initiator holds back for as long as the owner keeps at it.

const (
	// maxPiece bounds the time for which a copy keeps the garbage collector and other traffic waiting.
	maxPiece = 512 << 10
	// minShared is the length from which a second core gains more than the plea costs.
	minShared  = 32 << 10
	helpFailed = 1 << 32
	// minRingPiece is the least that a ring must take at once in order to beat the kernel's copy.
	minRingPiece = 16 << 10
	// firstStride is what the initiator copies before it looks again whether the owner has come.
	firstStride = 64 << 10
	// patience is about the time in which an owner that polls hears a plea, or sends a piece.
	patience = 5 * time.Microsecond
	// trust is for an owner that has just sent one, and may be emptying a ring of its own.
	trust = 25 * time.Microsecond
)

// transfer is a Put or a Get.
type transfer struct {
	buf   []byte
	at    transport.Remote
	way   direction
	token transport.Token
	moved int // bytes, when relayed
}

// direct is the state of the direct transfers with one neighbour.
type direct struct {
	attach attachState
	queue  fifo.Queue[transfer]

	// Of the oldest transfer, once begun:
	begun  bool
	asked  plea
	unsent bool          // the plea has found no room yet
	left   uint64        // pieces that have neither been claimed by this rank nor arrived in the ring
	stride uint64        // how many to claim at once
	back   uint64        // of the claim, when last looked at
	resume time.Duration // until when to hold back
	err    error
	stuck  bool // the kernel refused a copy

	lastPiece time.Duration // when the neighbour last sent one

	helping bool
	heard   plea
}

type attachState uint8

const (
	untried attachState = iota
	attached
	refused
)

// claim is the unclaimed range of pieces, and the round that tells one transfer from the next.
type claim uint64

const claimBits = 22

func newClaim(round, pieces uint64) claim { return claim(round<<(2*claimBits) | pieces<<claimBits) }
func (c claim) front() uint64             { return uint64(c) & (1<<claimBits - 1) }
func (c claim) back() uint64              { return uint64(c) >> claimBits & (1<<claimBits - 1) }
func (c claim) round() uint64             { return uint64(c) >> (2 * claimBits) }

// Put implements [transport.Transport].
func (t *Transport) Put(to transport.Peer, src []byte, dst transport.Remote, token transport.Token) {
	t.start(t.neighbour(to), transfer{buf: src, at: dst, way: outward, token: token})
}

// Get implements [transport.Transport].
func (t *Transport) Get(from transport.Peer, dst []byte, src transport.Remote, token transport.Token) {
	t.start(t.neighbour(from), transfer{buf: dst, at: src, way: inward, token: token})
}

func (t *Transport) start(n *neighbour, x transfer) {
	t.list(n)
	if n.berth.descriptor(x.at.Key) != nil && len(x.buf) > 0 && len(x.buf)/minRingPiece < 1<<claimBits-1 && t.attaches(n) {
		n.direct.queue.Push(x)
	} else {
		n.relay.requests.Push(x)
	}
}

func (t *Transport) attaches(n *neighbour) bool {
	if n.direct.attach == untried {
		n.direct.attach = refused
		if t.harbour.attachable(n.local) {
			n.direct.attach = attached
		}
	}
	return n.direct.attach == attached
}

func (d *direct) pending() bool { return d.helping || d.queue.Len() > 0 }

// canCopy is false while a direct transfer waits only for the helper.
func (n *neighbour) canCopy() bool {
	d := &n.direct
	if n.canHelp() || !d.begun {
		return n.canHelp() || d.queue.Len() > 0
	}
	c := claim(n.out.head.claims.Load())
	return c.front() < c.back() || n.finished()
}

func (n *neighbour) finished() bool { return n.out.head.helped.Load()%helpFailed == n.direct.left }

// advanceDirect copies a little, of this rank's own transfers first.
func (t *Transport) advanceDirect(n *neighbour) bool {
	d := &n.direct
	if d.queue.Len() == 0 {
		return t.help(n)
	}
	x, head := d.queue.At(0), n.out.head
	if !d.begun {
		t.begin(n, x)
	}
	if d.unsent {
		d.unsent = !n.write(helpRecord, bytesOf(&d.asked), nil, transport.Now)
	}
	if d.left > 0 && d.resume > 0 && clock.Now() < d.resume {
		t.help(n)
		return true
	}
	if c := claim(head.claims.Load()); c.front() < c.back() {
		t.takeTurn(n, x, c)
		return true
	}
	if !n.finished() {
		return t.help(n)
	}
	d.begun = false
	if done := d.queue.Pop(); d.err == nil && (d.stuck || head.helped.Load() >= helpFailed) {
		n.relay.requests.Push(done) // the ring either carries it or finds out what is wrong
	} else {
		t.config.Handler.Complete(done.token, d.err)
	}
	return true
}

func (t *Transport) begin(n *neighbour, x *transfer) {
	d, length := &n.direct, len(x.buf)
	share := length >= minShared && !t.config.Crowded && n.berth.asleep.Load() == 0
	piece, address := maxPiece, addressOf(x.buf)
	d.resume = 0
	if share && x.way == inward && t.piece() >= minRingPiece {
		piece, address, d.resume = max(t.pieceOf(length), minRingPiece), 0, max(clock.Now()+patience, d.lastPiece+trust)
	} else if share = share && !d.helping; share {
		piece = min(roundUp((length+1)/2, 4<<10), maxPiece)
	}
	d.begun, d.unsent, d.err, d.stuck = true, share, nil, false
	d.left = uint64((length + piece - 1) / piece)
	d.stride, d.back = uint64(max(firstStride/piece, 1)), d.left
	fresh := newClaim(d.asked.round+1, d.left)
	d.asked = plea{x.at, address, uint64(length), fresh.round(), uint32(piece), x.way}
	n.out.head.helped.Store(0)
	n.out.head.claims.Store(uint64(fresh))
}

// takeTurn copies some unclaimed pieces, unless the owner has sent one since the last turn. It takes more
// each time that the owner has not.
func (t *Transport) takeTurn(n *neighbour, x *transfer, c claim) {
	d, piece := &n.direct, uint64(n.direct.asked.piece)
	if d.asked.throughRing() && c.back() != d.back {
		d.back, d.stride, d.resume = c.back(), 1, clock.Now()+trust
		return
	}
	pieces := min(d.stride, c.back()-c.front())
	if !n.out.head.claims.CompareAndSwap(uint64(c), uint64(c)+pieces) {
		return
	}
	d.left, d.stride = d.left-pieces, min(4*d.stride, maxPiece/piece)
	if from := c.front() * piece; d.err == nil && !d.stuck {
		t.copyPiece(n, x, from, min(from+pieces*piece, d.asked.length))
	}
}

func (t *Transport) copyPiece(n *neighbour, x *transfer, from, to uint64) {
	d := n.berth.descriptor(x.at.Key)
	if !d.pin(x.at, len(x.buf), x.way) {
		n.direct.err = transport.ErrAccess
		return
	}
	defer d.unpin()
	piece, offset := x.buf[from:to], x.at.Offset+from
	t.count(len(piece), x.way)
	switch block := t.blocks.borrow(t.harbour, d.block); {
	case block == nil:
		n.direct.stuck = t.harbour.copyDirect(n.local, piece, d.address+offset, x.way) != nil
	case x.way == inward:
		copy(piece, block[d.within+offset:])
	default:
		copy(block[d.within+offset:], piece)
	}
}

func (t *Transport) count(bytes int, way direction) {
	if way == inward {
		t.counters.BytesReceived += uint64(bytes)
	} else {
		t.counters.BytesSent += uint64(bytes)
	}
}
