package ships

import (
	"unsafe"

	"github.com/weftmpi/weft/internal/bulk"
)

// A ring carries records from one rank to another. A record begins a cache line, so a short one shares
// its line with the stamp that announces it, and crosses between cores in one transfer.
//
// The stamp is the record's position in the stream, mixed with a secret. Nothing is ever cleared:
// left-over data passes for a stamp with probability 2^-64.

type recordKind uint8

const (
	skipRecord    recordKind = iota // the rest of this lap is empty
	messageRecord                   // for the handler
	fetchRecord                     // a span: send me these bytes
	dataRecord                      // the next bytes of the oldest fetch
	storeRecord                     // a span that has yet to be stored, and its first bytes
	verdictRecord                   // one byte on the oldest store: accepted or not
	refusalRecord                   // the oldest fetch is refused
	helpRecord                      // a plea
	pieceRecord                     // an offset in the oldest direct transfer, and the bytes there
)

const (
	recordHeadBytes = int(unsafe.Sizeof(recordHead{}))
	ringHeadBytes   = int(unsafe.Sizeof(ringHead{}))

	// claimAhead is the longest record for whose successor a sender takes the lines into its cache.
	claimAhead = 2 << 10
)

// ringEnd is what the two ends have in common.
type ringEnd struct {
	head     *ringHead
	data     []byte
	position uint64
	secret   uint64
	warm     bool
}

func newRingEnd(memory []byte, secret uint64) ringEnd {
	return ringEnd{head: overlay[ringHead](memory), data: memory[ringHeadBytes:], secret: secret}
}

func (r *ringEnd) offset() int   { return int(r.position) & (len(r.data) - 1) }
func (r *ringEnd) stamp() uint64 { return r.position ^ r.secret }

// warmUp maps the whole ring once it has shown itself to be in use.
func (r *ringEnd) warmUp(h harbour) {
	if r.position >= 4*line {
		r.warm = true
		h.populate(r.data)
	}
}

func recordSpan(length int) int { return roundUp(recordHeadBytes+length, line) }

type ringWriter struct {
	ringEnd
	limit uint64 // the position up to which there is known to be room
	bulk  bulk.Writer
}

// reserve returns the lines for a record of at most a quarter of the ring, or nil if there is no room.
func (w *ringWriter) reserve(length int) []byte {
	span, at := recordSpan(length), w.offset()
	if at+span > len(w.data) || w.position+uint64(span) > w.limit {
		return w.makeRoom(span, at)
	}
	return w.data[at : at+span]
}

func (w *ringWriter) makeRoom(span, at int) []byte {
	skip := 0
	if at+span > len(w.data) {
		skip = len(w.data) - at
	}
	if end := w.position + uint64(skip+span); end > w.limit {
		if w.limit = w.currentLimit(); end > w.limit {
			return nil
		}
	}
	if skip > 0 {
		head := overlay[recordHead](w.data[at:])
		head.length, head.kind, head.more = uint32(skip-recordHeadBytes), skipRecord, true
		head.stamp.Store(w.stamp())
		w.position += uint64(skip)
	}
	return w.data[w.offset():][:span]
}

// publish shows the receiver the record that was reserved.
func (w *ringWriter) publish(record []byte, kind recordKind, length int, more bool) {
	head := overlay[recordHead](record)
	head.length, head.kind, head.more = uint32(length), kind, more
	release(&head.stamp, w.stamp())
	w.position += uint64(len(record))

	// The next record is likely to resemble this one. Its first line is left to the polling receiver.
	from, to := line, len(record)
	if more {
		from, to = max(to, 3*line), max(to, 3*line)+to
	}
	if at := w.offset(); from < to && len(record) <= claimAhead && at+to <= len(w.data) && w.position+uint64(to) <= w.limit {
		claimLines(w.data[at+from : at+to])
	}
}

func (w *ringWriter) currentLimit() uint64 { return w.head.consumed.Load() + uint64(len(w.data)) }

type ringReader struct {
	ringEnd
	next     *recordHead
	reported uint64
}

func (r *ringReader) ready() bool { return r.next.stamp.Load() == r.stamp() }

// await is ready with some looks, for a ring that may not be in use yet.
func (r *ringReader) await(looks int) bool {
	if next, stamp := r.next, r.stamp(); next != nil {
		for range looks {
			if next.stamp.Load() == stamp {
				return true
			}
		}
	}
	return false
}

// lookAhead starts the record after the one that is ready on its way into the cache.
func (r *ringReader) lookAhead() {
	span := recordSpan(int(r.next.length))
	fetchLine(&r.data[(r.offset()+span)&(len(r.data)-1)])
	if span == line { // several of these are handled in the time that one takes to come
		fetchLine(&r.data[(r.offset()+4*line)&(len(r.data)-1)])
	}
}

// record returns the record that is ready.
func (r *ringReader) record() (recordKind, []byte) {
	at := r.offset() + recordHeadBytes
	return r.next.kind, r.data[at : at+int(r.next.length)]
}

// advance passes the record that is ready, and reports whether the sender has to hear of the room.
func (r *ringReader) advance() (unblocked bool) {
	r.position += uint64(recordSpan(int(r.next.length)))
	r.next = overlay[recordHead](r.data[r.offset():])
	if r.position-r.reported < uint64(len(r.data)/4) {
		return false
	}
	r.reported = r.position
	r.head.consumed.Store(r.position)
	return r.head.blocked.Load() != 0
}
