package ships

import (
	"unsafe"

	"github.com/weftmpi/weft/internal/fifo"
	"github.com/weftmpi/weft/transport"
)

// relay carries transfers through the ring, with the region's owner copying at its end.
// Requests are answered in order, so the records need no names.
type relay struct {
	requests fifo.Queue[transfer] // not yet, or not wholly, written to the ring
	fetching fifo.Queue[transfer]
	storing  fifo.Queue[transfer]

	fetches  fifo.Queue[span] // the neighbour's, to be served
	verdicts fifo.Queue[bool] // on the neighbour's stores, to be written
	spoiled  bool             // a piece of the neighbour's current store was refused
}

// span is what remains of a transfer, at the owner's end.
type span struct {
	at     transport.Remote
	length uint64
}

const spanBytes = int(unsafe.Sizeof(span{}))

func (s *span) advance(n int) {
	s.at.Offset += uint64(n)
	s.length -= uint64(n)
}

func (r *relay) pending() bool { return r.requests.Len()+r.fetches.Len()+r.verdicts.Len() > 0 }

// advanceRelay writes some records, answers first.
func (t *Transport) advanceRelay(n *neighbour) (worked bool) {
	r := &n.relay
	for range 16 {
		switch {
		case n.blocked || !r.pending():
			return worked
		case r.verdicts.Len() > 0:
			if n.write(verdictRecord, bytesOf(r.verdicts.At(0)), nil, transport.Soon) {
				r.verdicts.Pop()
			}
		case r.fetches.Len() > 0:
			t.serveFetch(n, r.fetches.At(0))
		default:
			t.request(n, r.requests.At(0))
		}
		worked = true
	}
	return worked
}

func (t *Transport) serveFetch(n *neighbour, s *span) {
	rest, granted := t.regions.Resolve(s.at, s.length, transport.Read)
	kind, piece := dataRecord, rest[:min(len(rest), t.piece())]
	if !granted {
		kind = refusalRecord
	}
	if n.write(kind, nil, piece, transport.Soon) {
		if s.advance(len(piece)); s.length == 0 || !granted {
			n.relay.fetches.Pop()
		}
	}
}

func (t *Transport) request(n *neighbour, x *transfer) {
	r := &n.relay
	rest := span{x.at, uint64(len(x.buf))}
	if x.way == inward {
		if n.write(fetchRecord, bytesOf(&rest), nil, transport.Soon) {
			r.fetching.Push(r.requests.Pop())
		}
		return
	}
	rest.advance(x.moved)
	piece := x.buf[x.moved:min(x.moved+t.piece(), len(x.buf))]
	if n.write(storeRecord, bytesOf(&rest), piece, transport.Soon) {
		if x.moved += len(piece); x.moved == len(x.buf) {
			r.storing.Push(r.requests.Pop())
		}
	}
}

// relayed handles a record of a relayed transfer.
func (t *Transport) relayed(n *neighbour, kind recordKind, body []byte) {
	r := &n.relay
	switch kind {
	case fetchRecord:
		r.fetches.Push(*overlay[span](body))
		t.list(n)
	case dataRecord:
		x := r.fetching.At(0)
		if x.moved += copy(x.buf[x.moved:], body); x.moved == len(x.buf) {
			t.config.Handler.Complete(r.fetching.Pop().token, nil)
		}
	case refusalRecord:
		t.config.Handler.Complete(r.fetching.Pop().token, transport.ErrAccess)
	case storeRecord:
		s, piece := overlay[span](body), body[spanBytes:]
		rest, granted := t.regions.Resolve(s.at, s.length, transport.Write)
		if r.spoiled = r.spoiled || !granted; !r.spoiled {
			copy(rest, piece)
		}
		if uint64(len(piece)) == s.length {
			r.verdicts.Push(!r.spoiled)
			r.spoiled = false
			t.list(n)
		}
	case verdictRecord:
		var err error
		if !*overlay[bool](body) {
			err = transport.ErrAccess
		}
		t.config.Handler.Complete(r.storing.Pop().token, err)
	}
}
