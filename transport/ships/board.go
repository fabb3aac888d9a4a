package ships

import (
	"encoding/binary"
	"sync/atomic"
)

const (
	boardSteps  = 64 // how far a member may run ahead of the slowest
	boardDepth  = 4  // the same, in posts of full size
	inlineBytes = 32
)

// Label says what a post is part of. The board carries it and gives it no meaning.
type Label struct {
	Size       uint64
	Call, Type uint32
}

// Board lets a group of ranks on one host exchange data in steps: in each, every member posts to memory of
// its own, which all the others can read. Its methods never wait, and one goroutine at a time may call
// them without the exclusion that the Transport needs, unless they say otherwise.
type Board struct {
	transport *Transport
	members   []member
	self      int
	slot      BoardSlot
	secret    uint64

	step    Step   // the last that this member posted
	safe    Step   // every member is known to have posted it
	history uint32 // a hash of the labels so far, without their types
	cursor  uint64 // bytes of the data ring that have been used
	starts  [boardSteps]uint64
	oldest  Step // no post before it takes room in the data ring
	length  int  // of the post being made

	last     habits
	awaiting int // one more than the member that is waited for
	armed    bool
	warm     bool
	fence    atomic.Uint32
	seats    []atomic.Int32 // nil unless all the host's ranks are members
}

// Step counts a board's posts from one.
type Step uint64

type member struct {
	head  *boardHead
	data  []byte // the ring
	shelf []byte
	berth *berth
	local local
}

// Capacity is the size of the largest post.
func (b *Board) Capacity() int { return b.transport.postBytes }

// Shelf is Capacity more bytes of a member's, on whose use the members agree among themselves.
func (b *Board) Shelf(member int) []byte { return b.members[member].shelf }

// Last is the step that this member posted last.
func (b *Board) Last() Step { return b.step }

// Prepare places the next post, of n bytes. It returns a step that all members must have posted, as
// told to [Board.Cleared], before [Board.Space] is called; or zero. A member that has posted a step has
// finished reading the one before.
func (b *Board) Prepare(n int) Step {
	b.length = n
	if next := b.step + 1; n <= inlineBytes && next-b.safe < boardSteps {
		b.starts[next%boardSteps] = b.cursor
		return 0
	}
	return b.place(n)
}

// place is Prepare for a post that may need room in either ring.
func (b *Board) place(n int) Step {
	next, size := b.step+1, uint64(boardDepth*b.Capacity())
	b.oldest = max(b.oldest, b.safe)
	end := b.cursor
	if n > inlineBytes {
		if b.cursor%size+uint64(n) > size {
			b.cursor += size - b.cursor%size
		}
		end = b.cursor + uint64(roundUp(n, line))
	}
	for b.oldest < next && (next-b.oldest >= boardSteps || end-b.starts[b.oldest%boardSteps] > size) {
		b.oldest++
	}
	b.starts[next%boardSteps], b.cursor = b.cursor, end
	if b.oldest <= max(b.safe, 1) {
		return 0
	}
	return (b.oldest + b.step) / 2 // more than is needed, so that the question comes up seldom
}

// Cleared records that every member has posted a step.
func (b *Board) Cleared(step Step) { b.safe = step }

// Space returns the memory of the prepared post.
func (b *Board) Space() []byte {
	own, next := &b.members[b.self], (b.step+1)%boardSteps
	if b.length <= inlineBytes {
		return own.head.posts[next].inline[:b.length]
	}
	if !b.warm && b.cursor >= 8<<10 {
		b.warm = true
		b.transport.harbour.populate(own.data)
	}
	at := int(b.starts[next] % uint64(len(own.data)))
	return own.data[at : at+b.length : at+b.length]
}

// Post publishes the prepared post, as a part of the group's number-th call.
func (b *Board) Post(label Label, number uint32) {
	b.step++
	own := &b.members[b.self]
	p := b.postAt(b.self, b.step)
	b.history = (b.history + number ^ label.Call ^ uint32(label.Size*0x9E3779B97F4A7C15>>32)) * 0x01000193
	if b.length > inlineBytes {
		binary.NativeEndian.PutUint64(p.inline[:], b.starts[b.step%boardSteps]%uint64(len(own.data)))
	}
	p.length, p.history, p.label = uint32(b.length), b.history, label
	b.sendAhead(p, label)
	release(&p.stamp, b.stamp())
	b.fence.Add(1)
	if b.members[0].head.sleepers.Load() == 0 {
		return
	}
	for _, m := range b.members {
		if int(m.head.awaiting.Load()) == b.self+1 {
			b.transport.rouse(m.berth, m.local)
		}
	}
}

func (b *Board) postAt(member int, step Step) *post {
	return &b.members[member].head.posts[step%boardSteps]
}

func (b *Board) stamp() uint64 { return uint64(b.step) ^ b.secret }

// Posted reports whether a member has posted a step, which is one of this member's last 64, or the next.
func (b *Board) Posted(member int, step Step) bool {
	seen := Step(b.postAt(member, step).stamp.Load() ^ b.secret)
	return seen == step || seen == step+boardSteps
}

// Idles reports whether all the ranks on this rank's core have posted a step, so that none needs the core.
func (b *Board) Idles(step Step) bool {
	if b.seats == nil {
		return false
	}
	own := b.seats[b.transport.self].Load()
	for i := range b.members {
		if seat := b.seats[b.members[i].local].Load(); (seat == own || seat == 0 || own == 0) && !b.Posted(i, step) {
			return false
		}
	}
	return true
}

// Read returns what a member has posted in this member's last step, and whether the two agree on the
// sizes and calls of all their labels so far.
func (b *Board) Read(member int) (data []byte, label Label, agreed bool) {
	m := &b.members[member]
	p := b.latest(member)
	if p.length <= inlineBytes {
		data = p.inline[:p.length]
	} else {
		data = m.data[binary.NativeEndian.Uint64(p.inline[:]):][:p.length]
	}
	return data, p.label, p.history == b.history
}

// Expect makes a member's next post end the Transport's sleep; -1 is nobody. It needs the Transport's exclusion.
func (b *Board) Expect(member int) { b.awaiting = member + 1 }

func (t *Transport) armBoards() {
	for _, use := range &t.boards {
		if b := use.open; b != nil && b.awaiting != 0 {
			b.armed = true
			b.members[b.self].head.awaiting.Store(int32(b.awaiting))
			b.members[0].head.sleepers.Add(1)
		}
	}
}

func (t *Transport) disarmBoards() {
	for _, use := range &t.boards {
		if b := use.open; b != nil && b.armed {
			b.armed = false
			b.members[b.self].head.awaiting.Store(0)
			b.members[0].head.sleepers.Add(-1)
		}
	}
}

// Divergence returns the first labels on which this member and another differ, if they are recent. It is
// for explaining a disagreement that [Board.Read] has shown.
func (b *Board) Divergence(member int) (ours, theirs Label, found bool) {
	// The other may be overwriting the older posts.
	for step := b.step; step > 0 && step+boardSteps/4 > b.step; step-- {
		mine, other := b.postAt(b.self, step), b.postAt(member, step)
		if step == b.step {
			other = b.latest(member)
		}
		if other.stamp.Load() != mine.stamp.Load() {
			break
		}
		if mine.label.Call != other.label.Call || mine.label.Size != other.label.Size {
			ours, theirs, found = mine.label, other.label, true
		}
	}
	return ours, theirs, found
}
