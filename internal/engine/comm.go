package engine

import (
	"context"
	"slices"
	"sync/atomic"

	"github.com/weftmpi/weft/collectives"
	"github.com/weftmpi/weft/transport"
)

// Comm is a view of a communicator: the communicator, and how its calls treat cancellation and errors.
type Comm struct {
	core *communicator
	// These repeat what core leads to. A short call's time goes mostly on following pointers.
	engine *Engine
	links  []*peer

	ctx         context.Context // nil if it can never be cancelled
	recoverable bool
}

// onto returns a view of another communicator that is seen as c is.
func (c *Comm) onto(core *communicator) *Comm {
	return &Comm{core: core, engine: core.engine, links: core.members.links, ctx: c.ctx, recoverable: c.recoverable}
}

// link returns the state of the exchanges with a rank.
func (c *Comm) link(rank int) *peer {
	if p := c.links[rank]; p != nil {
		return p
	}
	return c.meet(rank)
}

func (c *Comm) meet(rank int) *peer {
	c.links[rank] = c.engine.peer(c.core.members.peers[rank])
	return c.links[rank]
}

type communicator struct {
	engine      *Engine
	members     *group
	context     contextID
	word        uint32 // this rank, as a header has it
	freed       atomic.Bool
	name        string // for reports; empty for the world
	grid        *Grid
	created     map[contextID]uint64 // how often Create has been called, by its arguments
	queue       *runner              // of the non-blocking collectives
	waitsAtOnce bool                 // for the last task
	collective
}

// group is a list of ranks, which communicators may share.
type group struct {
	peers        []transport.Peer
	links        []*peer // by rank, filled in on first use
	rank         int
	placement    collectives.Placement
	sharesMemory bool
	watched      bool // all its ranks on other hosts are
}

func (e *Engine) newGroup(peers []transport.Peer) *group {
	g := &group{peers: peers, links: make([]*peer, len(peers)), rank: slices.Index(peers, e.Self), sharesMemory: len(peers) > 1}
	g.placement = collectives.Placement{Hosts: make([]int, len(peers)), Crowded: e.Crowded}
	for i, p := range peers {
		g.placement.Hosts[i] = int(e.Hosts[p])
		g.sharesMemory = g.sharesMemory && e.nearby(p)
	}
	return g
}

func (e *Engine) newCommunicator(id contextID, members *group, name string) *communicator {
	return &communicator{engine: e, members: members, context: id, name: name, word: uint32(members.rank) << 8}
}

func (c *communicator) rank() int { return c.members.rank }

// Rank is the caller's rank, or Undefined for a nil communicator.
func (c *Comm) Rank() int {
	if c == nil {
		return Undefined
	}
	return c.core.rank()
}

// Size is the number of ranks, or zero for a nil communicator.
func (c *Comm) Size() int {
	if c == nil {
		return 0
	}
	return len(c.links)
}

// Peers returns the members' ranks in the job. The caller must not change them.
func (c *Comm) Peers() []transport.Peer {
	if c == nil {
		return nil
	}
	return c.core.members.peers
}

// Same reports whether two views are of one communicator.
func (c *Comm) Same(other *Comm) bool {
	return c == other || c != nil && other != nil && c.core == other.core
}

// CheckRank returns an error, which calls it what, unless rank is a member's.
func (c *Comm) CheckRank(what string, rank int) error {
	if uint(rank) < uint(c.Size()) {
		return nil
	}
	return Invalid("%s %s is not one of the communicator's %d ranks", what, Spell(rank), c.Size())
}

// WithContext returns a view whose unmatched operations end when ctx does.
func (c *Comm) WithContext(ctx context.Context) *Comm {
	if c == nil {
		return nil
	}
	view := *c
	if view.ctx = ctx; ctx != nil && ctx.Done() == nil {
		view.ctx = nil
	}
	return &view
}

// Recoverable returns a view whose errors are returned and not remembered.
func (c *Comm) Recoverable() *Comm {
	if c == nil {
		return nil
	}
	view := *c
	view.recoverable = true
	return &view
}

func (c *Comm) contextError() error {
	if c.ctx == nil {
		return nil
	}
	return c.ctx.Err()
}

// Host numbers the host of a rank.
func (c *Comm) Host(rank int) int { return c.core.members.placement.Hosts[rank] }

// Engine returns the engine that a communicator belongs to.
func (c *Comm) Engine() *Engine { return c.engine }
