package ships

import (
	"unsafe"

	"github.com/weftmpi/weft/transport"
)

// BoardSlot is one of the few boards that a rank owns.
type BoardSlot int8

// NoBoard stands for a slot when all are taken.
const NoBoard BoardSlot = -1

// boardUse is the state of one of this rank's slots.
type boardUse struct {
	readers int32  // zero if the slot is free; -1 while it is only reserved
	open    *Board // nil once this rank has closed it
}

// ReserveBoard returns a slot for [Transport.OpenBoard] or [Transport.CancelBoard]. The first is slot zero.
func (t *Transport) ReserveBoard() BoardSlot {
	for i := range t.boards {
		use, slot := &t.boards[i], BoardSlot(i)
		if head := overlay[boardHead](t.harbour.board(t.self, slot)); use.readers == 0 || head.released.CompareAndSwap(use.readers, 0) {
			use.readers = -1
			return slot
		}
	}
	return NoBoard
}

// CancelBoard frees a reserved slot.
func (t *Transport) CancelBoard(slot BoardSlot) { t.boards[slot].readers = 0 }

// OpenBoard joins the slots that a group's members have reserved. All give the same arguments, and a
// name that is random and has not been used before.
func (t *Transport) OpenBoard(peers []transport.Peer, slots []BoardSlot, name uint64) *Board {
	b := &Board{transport: t, members: make([]member, len(peers)), secret: (name ^ t.secret) | 1<<63, oldest: 1}
	for i, peer := range peers {
		l, _ := t.localOf(peer)
		memory := t.harbour.board(l, slots[i])
		data, ring := memory[unsafe.Sizeof(boardHead{}):], boardDepth*t.postBytes
		b.members[i] = member{overlay[boardHead](memory), data[:ring], data[ring:][:t.postBytes], t.harbour.berth(l), l}
		if l == t.self {
			b.self, b.slot = i, slots[i]
		}
	}
	if len(peers) == t.ranks {
		b.seats = t.Seats().Cores
	}
	t.boards[b.slot] = boardUse{int32(len(peers)), b}
	return b
}

// Finish declares that this member has made its last post.
func (b *Board) Finish() { b.members[b.self].head.finished.Store(b.secret) }

// Finished reports whether a member has declared that. Of two that do, at least one sees the other.
func (b *Board) Finished(member int) bool { return b.members[member].head.finished.Load() == b.secret }

// Close ends this member's use. A slot is free again when all have closed. It needs the Transport's exclusion.
func (b *Board) Close() {
	for _, m := range b.members {
		m.head.released.Add(1)
	}
	b.transport.boards[b.slot].open = nil
}
