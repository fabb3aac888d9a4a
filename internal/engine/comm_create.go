package engine

import (
	"cmp"
	"slices"

	"github.com/weftmpi/weft/internal/datatype"
	"github.com/weftmpi/weft/transport"
)

// This file makes communicators, and frees them.

// derive makes a communicator as part of the collective call that c is in. It is seen as c is.
func (c *Comm) derive(members *group, name string) *Comm {
	return c.onto(c.engine.newCommunicator(c.core.context.child(c.core.sequence), members, name))
}

// Dup returns a communicator with the same ranks and grid. It does not communicate.
func (c *Comm) Dup() (*Comm, error) {
	if err := c.enter(); err != nil {
		return nil, c.fail(err)
	}
	dup := c.derive(c.core.members, "a duplicate")
	dup.core.grid = c.core.grid
	return dup, c.End(nil)
}

// Self returns a new communicator of the caller alone. It is not a collective call.
func (c *Comm) Self() *Comm {
	if c == nil {
		return nil
	}
	e := c.engine
	return c.onto(e.newCommunicator(worldContext.child(1<<63|e.selves.Add(1)), e.newGroup([]transport.Peer{e.Self}), "self"))
}

// Split makes a communicator for each color, ordered by key and then by rank. The color Undefined gives nil.
func (c *Comm) Split(color, key int) (*Comm, error) {
	if color < 0 && color != Undefined {
		return nil, c.fail(Invalid("color %d is negative", color))
	}
	type choice struct{ color, key, rank int }
	g, err := c.Begin(NewCall(Split, 0), 0, datatype.Raw)
	if err != nil {
		return nil, err
	}
	all, rank := make([]choice, c.Size()), c.Rank()
	all[rank] = choice{color, key, rank}
	if err := g.Allgather(datatype.BytesOf(&all[rank]), datatype.Bytes(all)); err != nil || color == Undefined {
		return nil, c.End(err)
	}
	all = slices.DeleteFunc(all, func(x choice) bool { return x.color != color })
	slices.SortStableFunc(all, func(a, b choice) int { return cmp.Compare(a.key, b.key) })
	peers := make([]transport.Peer, len(all))
	for i, x := range all {
		peers[i] = c.Peers()[x.rank]
	}
	part := c.derive(c.engine.newGroup(peers), "a part of the job")
	return part, c.End(nil)
}

// Create makes a communicator of the given ranks of c, in that order. Only they need to call it, and it
// does not communicate. Any other caller gets nil. Calls with the same ranks and tag pair up in order.
func (c *Comm) Create(ranks []int, tag int) (*Comm, error) {
	if err := c.ready(); err != nil {
		return nil, c.fail(err)
	}
	core, peers, seen := c.core, make([]transport.Peer, len(ranks)), make([]bool, c.Size())
	// No sequence number reaches 2^62, and the length keeps one list from being the start of another.
	id := core.context.child(1<<62 | uint64(len(ranks))).child(uint64(tag))
	for i, rank := range ranks {
		if err := c.CheckRank("rank", rank); err != nil {
			return nil, c.fail(err)
		}
		if seen[rank] {
			return nil, c.fail(Invalid("rank %d is listed twice", rank))
		}
		peers[i], seen[rank], id = core.members.peers[rank], true, id.child(uint64(rank))
	}
	if !seen[c.Rank()] {
		return nil, nil
	}
	e := core.engine
	if err := e.lock(); err != nil {
		return nil, c.fail(err)
	}
	defer e.unlock()
	if core.created == nil {
		core.created = map[contextID]uint64{}
	}
	core.created[id]++
	return c.onto(e.newCommunicator(id.child(core.created[id]), e.newGroup(peers), "a part of the job")), nil
}

// Free releases the communicator without waiting for anybody. Operations in progress go on.
func (c *Comm) Free() error {
	switch {
	case c == nil:
		return nil
	case c.core.context == worldContext:
		return c.fail(Invalid("the world cannot be freed"))
	case c.core.busy.Load():
		return c.fail(Invalid("a collective call is using the communicator"))
	}
	live, err := c.core.free()
	if !live {
		err = Invalid("the communicator has been freed already")
	}
	return c.Fail(err)
}

// free reports whether the communicator was live, and any mismatch that shows now. The lock is not held.
func (c *communicator) free() (live bool, err error) {
	if c.freed.Swap(true) {
		return false, nil
	}
	if e := c.engine; (c.board != nil || c.queue != nil) && e.lock() == nil {
		err = c.retire()
		e.unlock()
	}
	return true, err
}

// retire gives up what the communicator holds.
func (c *communicator) retire() (err error) {
	if c.freed.Store(true); c.queue != nil {
		err, c.queue = c.queue.close(), nil
	}
	if e := c.engine; c.board != nil && e.halt == nil {
		(*board)(c).finish()
		err = cmp.Or((*board)(c).audit(), err)
		c.board.Close()
		c.board, e.boards = nil, slices.DeleteFunc(e.boards, func(other *communicator) bool { return other == c })
	}
	return err
}
