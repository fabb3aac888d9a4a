package clux

import (
	"encoding/binary"

	"github.com/weftmpi/weft/internal/fabric"
)

// EtherType marks Clux's frames on raw Ethernet.
const EtherType = 0x0801

// kind is the type of a packet.
type kind uint8

const (
	kindShort   kind = iota // a whole message, which does not wait for its receive
	kindOffer               // the length of a message that does
	kindReady               // the answer to an offer: the receive is posted
	kindData                // a message for a posted receive
	kindVerdict             // the end of an operation at the other side
	kindRevoke              // a wish to take back a message that no receive has matched
	kinds
)

// channel keeps apart the messages of the users of one module. A receive matches only on its own.
type channel uint8

// verdict says how a message ended.
type verdict uint8

const (
	confirmed verdict = iota
	tooLong
	refused
	revoked
)

// packet is the head of a fabric record; the two processes, the fragment's place and the length of
// the data are in the frame around it.
type packet struct {
	kind    kind
	channel channel       // of a short message or an offer
	verdict verdict       // of a verdict
	theirs  fabric.Ticket // the operation at the packet's destination
	ours    fabric.Ticket // the operation at its source; zero on a short message that wants no verdict
	length  uint64        // of an offer
}

const maxPacket = 1 + 4 + 8

func (k kind) namesTheirs() bool { return k == kindReady || k == kindData || k == kindVerdict }
func (k kind) namesOurs() bool   { return k != kindData && k != kindVerdict }

func (p *packet) appendTo(buf []byte) []byte {
	buf = append(buf, byte(p.kind)|byte(p.channel)<<4|byte(p.verdict)<<6)
	if p.kind.namesTheirs() {
		buf = binary.BigEndian.AppendUint32(buf, uint32(p.theirs))
	}
	if p.kind.namesOurs() {
		buf = binary.BigEndian.AppendUint32(buf, uint32(p.ours))
	}
	if p.kind == kindOffer {
		buf = binary.BigEndian.AppendUint64(buf, p.length)
	}
	return buf
}

var packetLen = [kinds]int{kindShort: 5, kindOffer: 13, kindReady: 9, kindData: 5, kindVerdict: 5, kindRevoke: 5}

func (p *packet) parse(head []byte) bool {
	if len(head) == 0 {
		return false
	}
	*p = packet{kind: kind(head[0] & 0x0f), channel: channel(head[0] >> 4 & 3), verdict: verdict(head[0] >> 6)}
	if p.kind >= kinds || len(head) != packetLen[p.kind] {
		return false
	}
	rest := head[1:]
	if p.kind.namesTheirs() {
		p.theirs, rest = fabric.Ticket(binary.BigEndian.Uint32(rest)), rest[4:]
	}
	if p.kind.namesOurs() {
		p.ours, rest = fabric.Ticket(binary.BigEndian.Uint32(rest)), rest[4:]
	}
	if p.kind == kindOffer {
		p.length = binary.BigEndian.Uint64(rest)
	}
	return true
}
