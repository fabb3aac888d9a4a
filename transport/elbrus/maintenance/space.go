// Package maintenance is the management side of Elbrus: the configuration space of an element, the
// operations on its registers, and how a host finds, claims and numbers elements. NICs, switches and
// gorun's agents are all elements. docs/elbrus.md lists the registers.
//
// Nothing here does I/O or reads a clock. The package imports only internal/frame and internal/fifo.
package maintenance

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"net/netip"
	"time"
)

// Time is the time since any fixed moment.
type Time = time.Duration

// HostID names a host: whatever claims elements. Zero is nobody. In a race, the lower one wins.
type HostID uint64

func (h HostID) String() string { return fmt.Sprintf("%016x", uint64(h)) }

// DeviceID is an element's number in its network. Zero is none.
type DeviceID uint32

// Register is the address of a 64-bit word of an element.
type Register uint32

// The configuration space, which every element has.
const (
	ElementType Register = iota
	Abilities
	Status
	// BaseDeviceID is written by the owner, unless the element has a static one.
	BaseDeviceID
	// HostBaseDeviceID is the owner. A host claims a free element by writing its own ID, and frees it with zero.
	HostBaseDeviceID
	// Lease reads as the milliseconds that are left of the claim. Every write of the owner renews it.
	Lease
	Cores
	Memory
	ControlPort
	ControlAddress                      // 16 bytes
	Architecture   = ControlAddress + 2 // 16 bytes
	Name           = Architecture + 2   // 64 bytes

	// SpaceSize is the number of registers in the configuration space.
	SpaceSize = int(Name) + 8
)

// The registers of particular elements, which their owner may write.
const (
	// TimeoutValue is the nanoseconds after which a NIC repeats an unanswered packet; zero has it measured.
	TimeoutValue Register = 0x100
	// RetryCount is how often a NIC repeats before it gives a peer up; zero leaves that to the peer timeout.
	RetryCount Register = 0x101
	// Neighbour, plus a port's number, reads as the ID of the switch behind it, or zero if the link is down.
	Neighbour Register = 0x200
	// ChannelMap, plus a port's number, has bit N set if traffic class N takes the slow virtual channel there.
	ChannelMap Register = 0x300
	// RouteTable, plus a switch's ID, is one more than the port that leads to it. Zero makes it automatic again.
	RouteTable Register = 0x10000
)

// Type says what an element is.
type Type uint8

// The types of element.
const (
	NIC Type = iota + 1
	Switch
	Agent
)

// Ability is a set of things that an element does.
type Ability uint8

// The abilities.
const (
	Exchanges Ability = 1 << iota // Put, Get and Message
	Forwards
	RunsPrograms
)

// State is the value of the Status register.
type State uint8

// The states of an element.
const (
	Free       State = iota
	Claimed          // it has an owner
	Configured       // and an ID
)

func (s State) String() string {
	return [...]string{"free", "claimed", "configured"}[min(s, Configured)]
}

// Space is the content of a configuration space.
type Space struct {
	Type      Type
	Abilities Ability
	ID        DeviceID
	Owner     HostID
	Lease     time.Duration

	Cores        int
	Memory       uint64         // bytes
	Control      netip.AddrPort // where an agent takes jobs
	Architecture string         // such as linux/amd64
	Name         string
}

// State returns how far a host has got with the element.
func (s *Space) State() State {
	switch {
	case s.Owner == 0:
		return Free
	case s.ID == 0:
		return Claimed
	}
	return Configured
}

// Words returns the registers. Text that is too long for them is cut.
func (s *Space) Words() [SpaceSize]uint64 {
	words := [SpaceSize]uint64{
		ElementType: uint64(s.Type), Abilities: uint64(s.Abilities), Status: uint64(s.State()),
		BaseDeviceID: uint64(s.ID), HostBaseDeviceID: uint64(s.Owner), Lease: uint64(s.Lease.Milliseconds()),
		Cores: uint64(s.Cores), Memory: s.Memory, ControlPort: uint64(s.Control.Port()),
	}
	address := s.Control.Addr().As16()
	fill(words[ControlAddress:Architecture], address[:])
	fill(words[Architecture:Name], []byte(s.Architecture))
	fill(words[Name:], []byte(s.Name))
	return words
}

// SpaceOf is the inverse of [Space.Words].
func SpaceOf(words [SpaceSize]uint64) Space {
	text := func(words []uint64) string { return string(bytes.TrimRight(appendWords(nil, words), "\x00")) }
	s := Space{
		Type: Type(words[ElementType]), Abilities: Ability(words[Abilities]),
		ID: DeviceID(words[BaseDeviceID]), Owner: HostID(words[HostBaseDeviceID]),
		Lease: time.Duration(uint32(words[Lease])) * time.Millisecond,
		Cores: int(uint16(words[Cores])), Memory: words[Memory],
		Architecture: text(words[Architecture:Name]), Name: text(words[Name:]),
	}
	if port := uint16(words[ControlPort]); port != 0 {
		address := [16]byte(appendWords(nil, words[ControlAddress:Architecture]))
		s.Control = netip.AddrPortFrom(netip.AddrFrom16(address).Unmap(), port)
	}
	return s
}

const wordLen = 8

// fill reads words from data, which counts as padded with zeros.
func fill(words []uint64, data []byte) {
	for i := range words {
		var word [wordLen]byte
		data = data[copy(word[:], data):]
		words[i] = binary.BigEndian.Uint64(word[:])
	}
}

func appendWords(buf []byte, words []uint64) []byte {
	for _, word := range words {
		buf = binary.BigEndian.AppendUint64(buf, word)
	}
	return buf
}
