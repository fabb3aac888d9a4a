package engine

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/weftmpi/weft/internal/match"
)

// special spells a rank or a tag.
func special(n int) string {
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

// String says what is waited for, with ranks as the communicator numbers them.
func (n need) String() string {
	if n.role == running {
		return "waits for a non-blocking collective"
	}
	rank := "any rank"
	if n.peer != anyPeer {
		rank = fmt.Sprintf("rank %d", slices.Index(n.core.members.peers, n.peer))
	}
	switch {
	case contextID(n.key.Context).collective() || n.role == accessing:
		return "waits for " + rank
	case n.role == sending:
		return fmt.Sprintf("waits to send %d bytes with tag %d to %s", n.bytes, n.key.Tag, rank)
	}
	return fmt.Sprintf("waits for a message with tag %s from %s", wildcard(n.key.Tag), rank)
}

func (m *message) String() string {
	h := &m.header
	if h.context.collective() {
		return fmt.Sprintf("a message of %v from rank %d", label{h.call, h.size, h.print}, m.from.id)
	}
	return fmt.Sprintf("a message of %d bytes with tag %d from rank %d", h.dataLength(), h.tag, m.from.id)
}
