package ships

import (
	"unsafe"
)

// A ring carries records from one rank to another. A record begins a cache line, so a short one shares
// its line with the stamp that announces it, and crosses between cores in one transfer.
//
// The stamp is the record's position in the stream, mixed with a secret. Nothing is ever cleared:
// left-over data passes for a stamp with probability 2^-64.

type recordKind uint32

const (
	skipRecord    recordKind = iota // the rest of this lap is empty
	messageRecord                   // for the handler
	fetchRecord                     // a span: send me these bytes
	dataRecord                      // the next bytes of the oldest fetch
	storeRecord                     // a span that has yet to be stored, and its first bytes
	verdictRecord                   // one byte on the oldest store: accepted or not
	refusalRecord                   // the oldest fetch is refused
	helpRecord                      // a plea
)

const (
	recordHeadBytes = int(unsafe.Sizeof(recordHead{}))
	ringHeadBytes   = int(unsafe.Sizeof(ringHead{}))

	// claimAhead bounds the lines that a sender takes into its cache for its next record.
	claimAhead = 2 << 10
)

// ringEnd is what the two ends have in common.
type ringEnd struct {
	head     *ringHead
	data     []byte
	position uint64
	secret   uint64
}

func newRingEnd(memory []byte, secret uint64) ringEnd {
	return ringEnd{head: overlay[ringHead](memory), data: memory[ringHeadBytes:], secret: secret}
}

func (r *ringEnd) offset() int   { return int(r.position) & (len(r.data) - 1) }
func (r *ringEnd) stamp() uint64 { return r.position ^ r.secret }

func recordSpan(length int) int { return roundUp(recordHeadBytes+length, line) }

type ringWriter struct {
	ringEnd
	limit uint64 // the position up to which there is known to be room
}

// write appends a record of at most a quarter of the ring, if there is room. It ends with a full fence.
func (w *ringWriter) write(kind recordKind, header, payload []byte) bool {
	length := len(header) + len(payload)
	span, at := recordSpan(length), w.offset()
	skip := 0
	if at+span > len(w.data) {
		skip = len(w.data) - at
	}
	if end := w.position + uint64(skip+span); end > w.limit && (!w.refresh() || end > w.limit) {
		return false
	}
	if skip > 0 {
		w.publish(w.data[at:], skipRecord, 0)
		w.position += uint64(skip)
		at = 0
	}
	record := w.data[at : at+span]
	body := record[recordHeadBytes:]
	// The receiver polls the first line and takes it back after every store, so that line comes last.
	if first := line - recordHeadBytes - len(header); span > line && first >= 0 {
		copy(record[line:], payload[first:])
		payload = payload[:first]
	}
	copy(body[copy(body, header):], payload)
	w.publish(record, kind, length)
	w.position += uint64(span)

	// The next record is likely to resemble this one. Its first line is left to the polling receiver.
	if next := at + span + line; next < len(w.data) && w.position+claimAhead+line < w.limit {
		claimLines(w.data[next:min(next+min(span, claimAhead), len(w.data))])
	}
	return true
}

func (w *ringWriter) publish(record []byte, kind recordKind, length int) {
	head := overlay[recordHead](record)
	head.length, head.kind = uint32(length), kind
	head.stamp.Store(w.stamp())
}

// refresh learns of the room that the receiver has made, and reports whether there was news.
func (w *ringWriter) refresh() bool {
	before := w.limit
	w.limit = w.head.consumed.Load() + uint64(len(w.data))
	return w.limit != before
}

type ringReader struct {
	ringEnd
	next     *recordHead
	reported uint64
}

func (r *ringReader) ready() bool { return r.next.stamp.Load() == r.stamp() }

// record returns the record that is ready.
func (r *ringReader) record() (recordKind, []byte) {
	at := r.offset() + recordHeadBytes
	return r.next.kind, r.data[at : at+int(r.next.length)]
}

// advance passes the record that is ready, and reports whether the sender has to hear of the room.
func (r *ringReader) advance() (unblocked bool) {
	if r.next.kind == skipRecord {
		r.position += uint64(len(r.data) - r.offset())
	} else {
		r.position += uint64(recordSpan(int(r.next.length)))
	}
	r.next = overlay[recordHead](r.data[r.offset():])
	if r.position-r.reported < uint64(len(r.data)/4) {
		return false
	}
	r.reported = r.position
	r.head.consumed.Store(r.position)
	return r.head.blocked.Load() != 0
}
