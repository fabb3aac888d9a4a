package ships

import (
	"encoding/binary"

	"github.com/weftmpi/weft/internal/clock"
	"github.com/weftmpi/weft/transport"
)

// plea asks the owner of a region for help with a direct transfer.
type plea struct {
	at transport.Remote
	// address is that of the initiator's buffer, which it keeps until every claimed piece is finished.
	// It is zero if the pieces are to come through the ring.
	address uint64
	length  uint64
	round   uint64
	piece   uint32
	way     direction // as the initiator sees it
}

func (p *plea) throughRing() bool { return p.address == 0 }

// A piece in the ring follows its offset in the transfer.
const offsetBytes = 8

func (t *Transport) hearPlea(n *neighbour, body []byte) {
	d := &n.direct
	copy(bytesOf(&d.heard), body)
	d.helping = d.heard.throughRing() || t.attaches(n)
	t.list(n)
}

func (n *neighbour) canHelp() bool {
	return n.direct.helping && (!n.blocked || !n.direct.heard.throughRing())
}

// help copies one piece of the neighbour's transfer, if any is left. It reports whether it could try.
func (t *Transport) help(n *neighbour) bool {
	if !n.canHelp() {
		return false
	}
	p, head := &n.direct.heard, n.in.head
	own, granted := t.regions.Resolve(p.at, p.length, p.way.needs())
	c := claim(head.claims.Load())
	if !granted || c.round() != p.round || c.front() >= c.back() {
		n.direct.helping = false
		return true
	}
	from := (c.back() - 1) * uint64(p.piece)
	piece := own[from:min(from+uint64(p.piece), p.length)]
	if p.throughRing() && n.reserve(offsetBytes+len(piece)) == nil || !head.claims.CompareAndSwap(uint64(c), uint64(c)-1<<claimBits) {
		return true
	}
	if p.throughRing() {
		return n.write(pieceRecord, bytesOf(&from), piece, transport.Now)
	}
	way, outcome := inward+outward-p.way, uint64(1)
	if t.harbour.copyDirect(n.local, piece, p.address+from, way) != nil {
		outcome += helpFailed
	}
	t.count(len(piece), way)
	head.helped.Add(outcome)
	t.rouse(n.berth, n.local)
	return true
}

// takePiece stores a piece of the oldest transfer, which cannot end before that.
func (d *direct) takePiece(body []byte) {
	copy(d.queue.At(0).buf[binary.NativeEndian.Uint64(body):], body[offsetBytes:])
	d.left--
	d.lastPiece = clock.Now()
	d.resume = d.lastPiece + trust
}
