package elbrus

import (
	"bytes"
	"errors"
	"fmt"
	"math"

	"github.com/weftmpi/weft/internal/region"
	"github.com/weftmpi/weft/transport"
	"github.com/weftmpi/weft/transport/elbrus/maintenance"
)

// The limits of a NIC.
const (
	MaxTransfer = 1 << 30 // bytes in a Put or Get
	MaxMessage  = 4 << 10 // bytes in a Message
	MaxInline   = 256 * 8 // bytes in a PIO descriptor: 256 double words
	MaxSegments = 1024    // in a list

	Mailboxes    = 16
	MailboxDepth = 64 // Messages

	PIODepth  = 16 // descriptors that have no status yet
	RingDepth = 256
)

// Errors of an endpoint, for errors.Is. Exchanges also end with those of packages transport and maintenance.
var (
	ErrLimit      = errors.New("elbrus: over a limit of the NIC")
	ErrDescriptor = errors.New("elbrus: bad descriptor")
	ErrFull       = errors.New("elbrus: no room for another descriptor until one has its status")
	ErrNotReady   = errors.New("elbrus: the endpoint is not connected, or is closed")
)

// Exchange is a kind of operation.
type Exchange uint8

// The exchanges.
const (
	Put Exchange = iota + 1
	Get
	Message
	Maintenance
)

// Mailbox is a number below [Mailboxes].
type Mailbox uint8

// Segment is a stretch of a registered region.
type Segment struct {
	Key            transport.Key
	Offset, Length int
}

// Descriptor describes an exchange.
type Descriptor struct {
	Exchange Exchange
	Peer     transport.Peer
	Token    transport.Token // comes back in the status

	// Inline is the data of a Put or Message that is submitted by PIO. It is copied.
	Inline []byte
	// Local is gathered by any other Put or Message, and a Get scatters to it.
	Local []Segment
	// Remote is the peer's end of a Put or Get, as long as the local one but cut in any way.
	Remote []Segment

	Mailbox   Mailbox               // of a Message
	Operation maintenance.Operation // of Maintenance
}

// Status tells how an exchange ended.
type Status struct {
	Exchange Exchange
	Peer     transport.Peer
	Token    transport.Token
	Values   []uint64 // that Maintenance read
	Err      error
}

// order is a descriptor that has been checked, and refers to none of the caller's lists.
type order struct {
	Descriptor
	pieces []piece
}

// prepare checks a descriptor for the PIO block or the ring.
func prepare(d Descriptor, pio bool, regions *region.Table) (order, error) {
	o := order{Descriptor: d}
	o.Inline, o.Local, o.Remote = nil, nil, nil
	bad := func(why string) (order, error) { return o, fmt.Errorf("%w: %s", ErrDescriptor, why) }
	inline := pio && d.Exchange != Get
	switch {
	case d.Exchange < Put || d.Exchange > Maintenance:
		return bad("its Exchange is not set")
	case d.Exchange == Maintenance && !pio:
		return bad("Maintenance goes by PIO only")
	case inline && len(d.Local) > 0, !inline && len(d.Inline) > 0:
		return bad("PIO takes data from Inline, and the ring and Get use Local")
	case d.Mailbox >= Mailboxes:
		return o, fmt.Errorf("%w: mailbox %d, of %d", ErrLimit, d.Mailbox, Mailboxes)
	case len(d.Inline) > MaxInline:
		return o, fmt.Errorf("%w: %d bytes inline, where PIO takes %d", ErrLimit, len(d.Inline), MaxInline)
	case d.Operation.Count > maintenance.MaxCount:
		return o, fmt.Errorf("%w: a read of %d registers, of at most %d", ErrLimit, d.Operation.Count, maintenance.MaxCount)
	}
	limit := MaxTransfer
	if d.Exchange == Message {
		limit = MaxMessage
	}
	length, err := measure(d.Local, limit)
	if err != nil {
		return o, err
	}
	if inline {
		o.pieces, length = []piece{{local: bytes.Clone(d.Inline)}}, len(d.Inline)
	}
	for i, s := range d.Local {
		local, ok := regions.Resolve(s.start(), uint64(s.Length), 0)
		if !ok {
			return bad(fmt.Sprintf("local segment %d is not within a registered region", i))
		}
		o.pieces = append(o.pieces, piece{local: local, region: s.Key})
	}
	if d.Exchange != Put && d.Exchange != Get {
		return o, nil
	}
	switch far, err := measure(d.Remote, limit); {
	case err != nil:
		return o, err
	case far != length || length == 0:
		return bad(fmt.Sprintf("it has %d local bytes and %d remote ones, where both need the same and some", length, far))
	}
	o.pieces = align(o.pieces, d.Remote)
	return o, nil
}

func (s Segment) start() transport.Remote {
	return transport.Remote{Key: s.Key, Offset: uint64(s.Offset)}
}

// measure returns the bytes in a list.
func measure(list []Segment, limit int) (total int, err error) {
	if len(list) > MaxSegments {
		return 0, fmt.Errorf("%w: %d segments, of at most %d", ErrLimit, len(list), MaxSegments)
	}
	for i, s := range list {
		if s.Offset < 0 || s.Length < 0 {
			return 0, fmt.Errorf("%w: segment %d has a negative offset or length", ErrDescriptor, i)
		}
		if s.Length > limit-total {
			return 0, fmt.Errorf("%w: more than %d bytes in one exchange", ErrLimit, limit)
		}
		total += s.Length
	}
	return total, nil
}

// align cuts the local pieces wherever a remote segment ends. Both lists have the same bytes.
func align(local []piece, remote []Segment) (pieces []piece) {
	for _, s := range remote {
		for at, left := s.start(), s.Length; left > 0; {
			next := &local[0]
			if n := min(left, len(next.local)); n > 0 {
				pieces = append(pieces, piece{next.local[:n], next.region, at})
				next.local, at, left = next.local[n:], advance(at, n), left-n
			} else {
				local = local[1:]
			}
		}
	}
	return pieces
}

// advance moves a position on. It stops at the end of the range, so that a bad offset cannot wrap into a good one.
func advance(at transport.Remote, n int) transport.Remote {
	at.Offset += min(uint64(n), math.MaxUint64-at.Offset)
	return at
}
