// Package switching is the Elbrus switch, which joins hosts that are cabled to each other in a ring, a
// torus or any other shape. Each host runs one [Switch]; its endpoints reach it through an [Attachment],
// and system software through a [Console]. docs/elbrus.md gives the formats.
//
// This package imports packages maintenance, link and transport, and internal ones.
package switching

import (
	"encoding/binary"

	"github.com/weftmpi/weft/internal/frame"
	"github.com/weftmpi/weft/transport/elbrus/maintenance"
	"github.com/weftmpi/weft/transport/link"
)

// ID numbers the switches of a network, from 1.
type ID = maintenance.DeviceID

// endpoint names an attachment of a switch. Zero is the switch itself.
type endpoint uint32

type address struct {
	at       ID
	endpoint endpoint
}

// Class is a packet's traffic class.
type Class uint8

// The traffic classes.
const (
	Maintenance Class = iota
	Short
	Bulk
	classes
)

// packet is a routing header followed by a payload.
type packet []byte

const (
	classAt   = 2
	hopsAt    = 3
	toAt      = 5
	fromAt    = 11
	headerLen = 17
	maxPacket = link.MaxMTU - frame.Overhead
)

var be = binary.BigEndian

func appendPacket(buf []byte, class Class, to, from address, payload []byte) packet {
	buf = append(be.AppendUint16(buf, uint16(len(payload))), byte(class), 0, 0)
	for _, a := range [...]address{to, from} {
		buf = be.AppendUint32(be.AppendUint16(buf, uint16(a.at)), uint32(a.endpoint))
	}
	return append(buf, payload...)
}

// cutPacket returns the packet at the start of buf, or nil if there is none.
func cutPacket(buf []byte) (p packet, rest []byte) {
	if len(buf) < headerLen {
		return nil, nil
	}
	end := headerLen + int(be.Uint16(buf))
	if end > min(len(buf), maxPacket) || packet(buf).class() >= classes {
		return nil, nil
	}
	return buf[:end:end], buf[end:]
}

func (p packet) class() Class    { return Class(p[classAt]) }
func (p packet) to() address     { return addressAt(p[toAt:]) }
func (p packet) from() address   { return addressAt(p[fromAt:]) }
func (p packet) payload() []byte { return p[headerLen:] }

func addressAt(buf []byte) address { return address{ID(be.Uint16(buf)), endpoint(be.Uint32(buf[2:]))} }

// hop counts a cable, and returns how many the packet has then crossed.
func (p packet) hop() int {
	hops := be.Uint16(p[hopsAt:]) + 1
	be.PutUint16(p[hopsAt:], hops)
	return int(hops)
}

const flowBits = 10

// flow hashes the pair of endpoints.
func (p packet) flow() int {
	const golden = 0x9e3779b97f4a7c15
	return int((uint64(p.to().endpoint)<<32 | uint64(p.from().endpoint)) * golden >> (64 - flowBits))
}
