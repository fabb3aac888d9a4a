package ships

import (
	"github.com/weftmpi/weft/internal/fifo"
	"github.com/weftmpi/weft/transport"
)

// A direct transfer copies between the two buffers themselves, a piece at a time, and needs nothing from
// the region's owner. If it is long the owner is asked to help: then the initiator claims pieces from the
// front and the owner from the back, so two cores copy, and an owner that is computing holds nothing up.

const (
	// maxPiece bounds the time for which a copy keeps the garbage collector and other traffic waiting.
	maxPiece = 512 << 10
	// minShared is the length from which a second core gains more than the plea costs.
	minShared  = 32 << 10
	helpFailed = 1 << 32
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
	piece  int
	pieces uint64
	round  uint64
	err    error
	stuck  bool // the kernel refused a copy

	helping bool
	plea    plea
}

type attachState uint8

const (
	untried attachState = iota
	attached
	refused
)

// plea asks the owner of a region for help.
type plea struct {
	at      transport.Remote
	address uint64 // of the initiator's buffer, which it keeps until every claimed piece is finished
	length  uint64
	round   uint64
	piece   uint32
	way     direction // as the initiator sees it
}

// claim is the unclaimed range of pieces, and the round that tells one transfer from the next.
type claim uint64

const claimBits = 22 // enough pieces for 2 TiB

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
	if n.berth.descriptor(x.at.Key) != nil && len(x.buf) > 0 && len(x.buf)/maxPiece < 1<<claimBits-1 && t.attaches(n) {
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
	if d.helping || !d.begun {
		return d.pending()
	}
	c := claim(n.out.head.claims.Load())
	return c.front() < c.back() || n.helperIsDone(c)
}

func (n *neighbour) helperIsDone(c claim) bool {
	return n.out.head.helped.Load()%helpFailed == n.direct.pieces-c.back()
}

// advanceDirect copies one piece, of this rank's own transfers first.
func (t *Transport) advanceDirect(n *neighbour) bool {
	d := &n.direct
	if d.queue.Len() == 0 {
		return t.help(n)
	}
	x, head := d.queue.At(0), n.out.head
	if !d.begun {
		t.begin(n, x)
	}
	c := claim(head.claims.Load())
	if c.front() < c.back() {
		if head.claims.CompareAndSwap(uint64(c), uint64(c)+1) && d.err == nil && !d.stuck {
			t.copyPiece(n, x, int(c.front())*d.piece)
		}
		return true
	}
	if !n.helperIsDone(c) {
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
	d := &n.direct
	share := len(x.buf) >= minShared && !t.config.Crowded && !d.helping && n.berth.asleep.Load() == 0
	d.piece = maxPiece
	if share {
		d.piece = min(roundUp((len(x.buf)+1)/2, 4<<10), maxPiece)
	}
	d.begun, d.err, d.stuck = true, nil, false
	d.pieces = uint64((len(x.buf) + d.piece - 1) / d.piece)
	fresh := newClaim(d.round+1, d.pieces)
	d.round = fresh.round()
	n.out.head.helped.Store(0)
	n.out.head.claims.Store(uint64(fresh))
	if share && !n.blocked {
		p := plea{x.at, addressOf(x.buf), uint64(len(x.buf)), d.round, uint32(d.piece), x.way}
		n.write(helpRecord, bytesOf(&p), nil, transport.Now)
	}
}

func (t *Transport) copyPiece(n *neighbour, x *transfer, from int) {
	d := n.berth.descriptor(x.at.Key)
	if !d.pin(x.at, len(x.buf), x.way) {
		n.direct.err = transport.ErrAccess
		return
	}
	defer d.unpin()
	piece := x.buf[from:min(from+n.direct.piece, len(x.buf))]
	offset := x.at.Offset + uint64(from)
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

func (t *Transport) hearPlea(n *neighbour, body []byte) {
	copy(bytesOf(&n.direct.plea), body)
	n.direct.helping = t.attaches(n)
	t.list(n)
}

// help copies one piece of the neighbour's transfer, if any is left. It reports whether it was asked to.
func (t *Transport) help(n *neighbour) bool {
	if !n.direct.helping {
		return false
	}
	p, head := &n.direct.plea, n.in.head
	own, granted := t.regions.Resolve(p.at, p.length, p.way.needs())
	c := claim(head.claims.Load())
	if !granted || c.round() != p.round || c.front() >= c.back() {
		n.direct.helping = false
		return true
	}
	if !head.claims.CompareAndSwap(uint64(c), uint64(c)-1<<claimBits) {
		return true
	}
	from := (c.back() - 1) * uint64(p.piece)
	piece, way := own[from:min(from+uint64(p.piece), p.length)], inward+outward-p.way
	outcome := uint64(1)
	if t.harbour.copyDirect(n.local, piece, p.address+from, way) != nil {
		outcome += helpFailed
	}
	t.count(len(piece), way)
	head.helped.Add(outcome)
	t.rouse(n.berth, n.local)
	return true
}
