package engine

import (
	"github.com/weftmpi/weft/internal/datatype"
	"github.com/weftmpi/weft/internal/match"
	"github.com/weftmpi/weft/transport"
)

// Version changes whenever ranks of two builds could not understand each other.
const Version = 2

// kind says what a message between two engines is.
type kind uint8

const (
	kindEager       kind = iota // a user's message, with the first of its data
	kindLabelled                // the same, in a collective
	kindSynchronous             // the same, and the sender wants kindTaken
	kindOffer                   // a message whose data the receiver is to Get; it answers kindTaken
	kindMore                    // the next data of the last message
	kindPull                    // context: the ticket of an offer whose data is to be streamed to the receive of this ticket
	kindStream                  // context: the ticket of that receive; the first of the data
	kindCredit                  // tag: bytes of credit returned
	kindTaken                   // context: the ticket of a send that has been received
	kindRevoke                  // take back this offer, if it is unmatched
	kindRevoked                 // context: the ticket of a send that was taken back
	kindWatch                   // tell me when you finalize; also a sign of life
	kindFinalized
	kindLock     // context: a window; tag: the LockMode
	kindUnlock   // likewise
	kindAtomic   // context: a window; tag: the AtomicOp; size: the offset; call: 1 to fetch
	kindGather   // context: a window; the data is extents to be read
	kindScatter  // context: a window; the data is extents, each followed by its bytes
	kindAnswer   // context: the ticket of one of the four requests above; tag: 1 if refused
	kindRetired  // context: a window that the sender has freed
	kindReleased // context: a window that all have freed
	kinds
)

// header begins every message, which carries only as much of it as its kind needs. Its fields are
// little-endian, as all the supported machines are.
type header struct {
	word    uint32 // the kind, and above it the sender's rank in the communicator
	tag     int32
	context contextID

	print  datatype.Print
	length uint32 // of the whole data

	size       uint64 // of the collective call
	call       Call
	lengthHigh uint32

	ticket ticket
	key    transport.Key
}

const (
	shortHeader = 24
	// dataHeader is the longest header that data may follow.
	dataHeader = 48
	// MaxRanks is the size of the largest job.
	MaxRanks = 1 << 24
)

var headerBytes = [kinds]int{
	kindEager: shortHeader, kindLabelled: 40, kindSynchronous: dataHeader, kindOffer: 56, kindMore: 16,
	kindPull: 48, kindStream: 16, kindCredit: 8, kindTaken: 16, kindRevoke: 48, kindRevoked: 16, kindWatch: 4, kindFinalized: 4,
	kindLock: 48, kindUnlock: 16, kindAtomic: 48, kindGather: 48, kindScatter: 48, kindAnswer: 16,
	kindRetired: 16, kindReleased: 16,
}

func (h *header) kind() kind      { return kind(h.word) }
func (h *header) setKind(k kind)  { h.word = h.word&^0xFF | uint32(k) }
func (h *header) source() int32   { return int32(h.word >> 8) }
func (h *header) dataLength() int { return int(h.lengthHigh)<<32 | int(h.length) }
func (h *header) setLength(n int) { h.length, h.lengthHigh = uint32(n), uint32(n>>32) }
func (h *header) bytes() []byte   { return datatype.BytesOf(h)[:headerBytes[h.kind()]] }

func (h *header) matchKey() match.Key {
	return match.Key{Context: uint64(h.context), Source: h.source(), Tag: h.tag}
}

// reply is a header that names one of the peer's operations.
func reply(k kind, to ticket) header { return header{word: uint32(k), context: contextID(to)} }

// parse fills a zero header from the start of a message, and returns the rest.
func (h *header) parse(message []byte) (data []byte, ok bool) {
	k := kind(message[0])
	if k >= kinds || len(message) < headerBytes[k] {
		return nil, false
	}
	return message[copy(datatype.BytesOf(h), message[:headerBytes[k]]):], true
}
