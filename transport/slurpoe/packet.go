package slurpoe

import (
	"encoding/binary"

	"github.com/weftmpi/weft/internal/fabric"
	"github.com/weftmpi/weft/transport"
)

// EtherType marks SLURPoE's frames on raw Ethernet.
const EtherType = 0x88B5

// kind is the type of a packet.
type kind uint8

const (
	kindWrite   kind = iota // data for an address
	kindRead                // a request for the data at an address
	kindData                // the answer to a read: a write to the place that the reader named
	kindDone                // the answer to a write
	kindRefused             // the answer to either, when the address is not open to it
	kinds

	kindMask = 0x0f
	// flagNotify on a write has its target told. flagSilent has its origin not told.
	flagNotify = 0x10
	flagSilent = 0x20
)

// packet is the head of a fabric record; the endpoints, the fragment's place and the length of the
// data are in the frame around it.
type packet struct {
	kind           kind
	notify, silent bool
	command        fabric.Ticket    // unless silent
	at             transport.Remote // of a write or read
	length         uint64           // of a read
}

const maxPacket = 1 + 4 + 16 + 8

func (p *packet) appendTo(buf []byte) []byte {
	first := byte(p.kind)
	if p.notify {
		first |= flagNotify
	}
	if p.silent {
		buf = append(buf, first|flagSilent)
	} else {
		buf = binary.BigEndian.AppendUint32(append(buf, first), uint32(p.command))
	}
	if p.kind <= kindRead {
		buf = binary.BigEndian.AppendUint64(buf, uint64(p.at.Key))
		buf = binary.BigEndian.AppendUint64(buf, p.at.Offset)
	}
	if p.kind == kindRead {
		buf = binary.BigEndian.AppendUint64(buf, p.length)
	}
	return buf
}

func (p *packet) parse(head []byte) bool {
	if len(head) == 0 {
		return false
	}
	first, rest := head[0], head[1:]
	*p = packet{kind: kind(first & kindMask), notify: first&flagNotify != 0, silent: first&flagSilent != 0}
	if p.kind >= kinds || first > kindMask|flagNotify|flagSilent || p.kind != kindWrite && first > kindMask {
		return false
	}
	if !p.silent {
		if len(rest) < 4 {
			return false
		}
		p.command, rest = fabric.Ticket(binary.BigEndian.Uint32(rest)), rest[4:]
	}
	if len(rest) != [kinds]int{kindWrite: 16, kindRead: 24}[p.kind] {
		return false
	}
	if p.kind <= kindRead {
		p.at = transport.Remote{Key: transport.Key(binary.BigEndian.Uint64(rest)), Offset: binary.BigEndian.Uint64(rest[8:])}
	}
	if p.kind == kindRead {
		p.length = binary.BigEndian.Uint64(rest[16:])
	}
	return true
}
