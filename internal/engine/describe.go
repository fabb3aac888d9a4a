package engine

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/weftmpi/weft/internal/match"
)

// Spell writes a rank or a tag.
func Spell(n int) string {
	if AnySource <= n && n <= Undefined {
		return [...]string{"AnySource", "AnyTag", "ProcNull", "Undefined"}[n-AnySource]
	}
	return strconv.Itoa(n)
}

func wildcard(n int32) string {
	if n == match.Any {
		return "any"
	}
	return strconv.Itoa(int(n))
}

// what says what is waited for, up to the name of the peer.
func (n need) what() string {
	switch {
	case n.role == running:
		return "for a non-blocking collective"
	case n.locking:
		return "for the lock on"
	case n.role == accessing:
		return "for an answer from"
	case contextID(n.key.Context).collective():
		return fmt.Sprintf("in collective call %d, %v, for", n.core.sequence, n.core.label)
	case n.role == sending:
		return fmt.Sprintf("to send %d bytes with tag %d to", n.bytes, n.key.Tag)
	}
	return fmt.Sprintf("for a message with tag %s from", wildcard(n.key.Tag))
}

// String numbers the peer as the communicator does.
func (n need) String() string {
	switch {
	case n.role == running:
		return "waits " + n.what()
	case n.peer == anyPeer:
		return fmt.Sprintf("waits %s any rank", n.what())
	}
	return fmt.Sprintf("waits %s rank %d", n.what(), slices.Index(n.core.members.peers, n.peer))
}

func (m *message) describe() string {
	h := &m.header
	if h.context.collective() {
		return fmt.Sprintf("a message of collective call %d, %v,", h.tag, label{h.call, h.size, h.print})
	}
	return fmt.Sprintf("a message of %d bytes with tag %d", h.dataLength(), h.tag)
}

// nearMiss names a stored message that a hopeless receive may have been meant to get, if there is one.
func (e *Engine) nearMiss(n need) string {
	for m := range e.unexpected.All() {
		if id := m.header.context; n.role != sending && id == contextID(n.key.Context) && !id.collective() {
			return fmt.Sprintf("; near miss: %s from rank %d", m.describe(), m.header.source())
		}
	}
	return ""
}
