package ships

import "github.com/weftmpi/weft/transport"

// Lane is the two rings between this rank and one neighbour. It passes the same messages as the Transport
// does, and needs the same exclusion, but spares a short one the calls that general ones go through.
type Lane neighbour

// Envelope is the start of a message, small enough to stay in registers.
type Envelope struct{ A, B, C uint64 }

const envelopeBytes = 24

// Lane returns the rings to and from a peer that this transport reaches.
func (t *Transport) Lane(peer transport.Peer) *Lane { return (*Lane)(t.neighbour(peer)) }

// Piece is the size of the messages into which so many bytes are best cut.
func (l *Lane) Piece(length int) int { return l.transport.pieceOf(length) }

// Send is [Transport.Send] with an envelope for a header. If it returns false, use that instead.
func (l *Lane) Send(e Envelope, payload []byte, urgency transport.Urgency) bool {
	length := envelopeBytes + len(payload)
	record := l.out.reserve(length)
	if record == nil {
		return false
	}
	const start = recordHeadBytes + envelopeBytes
	switch {
	case len(payload) == 8:
		*(*[8]byte)(record[start:]) = [8]byte(payload)
	case len(payload) > line-start:
		l.out.bulk.Copy(record[line:], payload[line-start:])
		*(*[line - start]byte)(record[start:]) = [line - start]byte(payload)
	default:
		copy(record[start:], payload)
	}
	*overlay[Envelope](record[recordHeadBytes:]) = e
	(*neighbour)(l).commit(record, messageRecord, length, urgency)
	return true
}

// Filler writes a message's payload.
type Filler interface{ Pack(payload []byte) }

// Compose is [Transport.Send] for a payload of n bytes that is written straight into the ring.
// If it returns false, the filler has not been called; use that instead.
func (l *Lane) Compose(header []byte, n int, f Filler, urgency transport.Urgency) bool {
	record := l.out.reserve(len(header) + n)
	if record == nil || !l.out.bulk.Ordinary(n) {
		return false
	}
	body := record[recordHeadBytes:]
	f.Pack(body[len(header):][:n])
	copy(body, header)
	(*neighbour)(l).commit(record, messageRecord, len(header)+n, urgency)
	return true
}

// Peek looks some times for the neighbour's next record. If that is a message, it returns its envelope and
// the rest. [Lane.Take] then keeps the message from the handler.
func (l *Lane) Peek(looks int) (e Envelope, payload []byte, found bool) {
	if !l.in.await(looks) {
		return e, nil, false
	}
	kind, body := l.in.record()
	if kind != messageRecord || len(body) < envelopeBytes {
		return e, nil, false
	}
	return *overlay[Envelope](body), body[envelopeBytes:], true
}

// Take passes the message that Peek has found.
func (l *Lane) Take() { (*neighbour)(l).pass() }

// Poll looks some times for the neighbour's next records, and handles them as [Transport.Poll] would.
func (l *Lane) Poll(looks int) {
	if l.in.await(looks) {
		l.transport.consume((*neighbour)(l))
	}
}
