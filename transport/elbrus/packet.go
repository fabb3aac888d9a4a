package elbrus

import (
	"encoding/binary"

	"github.com/weftmpi/weft/internal/fabric"
	"github.com/weftmpi/weft/transport"
)

// kind is the type of a packet.
type kind uint8

const (
	kindNotice      kind = iota // a Message whose status is the acknowledgement of its frames
	kindMessage                 // one that is answered once its mailbox has taken it
	kindPut                     // data for an address
	kindGet                     // a request for the data at an address
	kindMaintenance             // an operation on registers
	kindData                    // the status of a Get or Maintenance, with what was read
	kindDone                    // the status of a Put or Message
	kindRefused                 // the status of an exchange that was not allowed
	kinds
)

// packet is the head of a fabric record. Each kind has the fields up to some point.
type packet struct {
	kind    kind
	mailbox Mailbox
	tag     fabric.Ticket
	at      transport.Remote
	length  uint32
}

// The places of the fields.
const (
	tagAt     = 2
	keyAt     = 6
	offsetAt  = 14
	lengthAt  = 22
	maxPacket = 26
)

var packetLen = [kinds]int{
	kindNotice: tagAt, kindPut: lengthAt, kindGet: maxPacket,
	kindMessage: keyAt, kindMaintenance: keyAt, kindData: keyAt, kindDone: keyAt, kindRefused: keyAt,
}

func (p *packet) encode(buf *[maxPacket]byte) []byte {
	buf[0], buf[1] = byte(p.kind), byte(p.mailbox)
	binary.BigEndian.PutUint32(buf[tagAt:], uint32(p.tag))
	binary.BigEndian.PutUint64(buf[keyAt:], uint64(p.at.Key))
	binary.BigEndian.PutUint64(buf[offsetAt:], p.at.Offset)
	binary.BigEndian.PutUint32(buf[lengthAt:], p.length)
	return buf[:packetLen[p.kind]]
}

func (p *packet) parse(head []byte) bool {
	if len(head) < tagAt || kind(head[0]) >= kinds || len(head) != packetLen[head[0]] || head[1] >= Mailboxes {
		return false
	}
	*p = packet{kind: kind(head[0]), mailbox: Mailbox(head[1])}
	if len(head) > tagAt {
		p.tag = fabric.Ticket(binary.BigEndian.Uint32(head[tagAt:]))
	}
	if len(head) > keyAt {
		p.at.Key, p.at.Offset = transport.Key(binary.BigEndian.Uint64(head[keyAt:])), binary.BigEndian.Uint64(head[offsetAt:])
	}
	if len(head) > lengthAt {
		p.length = binary.BigEndian.Uint32(head[lengthAt:])
	}
	return p.length <= MaxTransfer
}
