package engine

import (
	"cmp"
	"context"
	"slices"
	"sync/atomic"

	"github.com/weftmpi/weft/collectives"
	"github.com/weftmpi/weft/internal/datatype"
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

// contextID keeps the messages of communicators apart. Its lowest bit marks those of collectives.
//
// It is a hash of the path of calls that led to the communicator, so making one takes no agreement and
// there is no supply to run out. Two live ones collide with probability 2^-63.
type contextID uint64

const worldContext contextID = 0

func (id contextID) collective() bool { return id&1 != 0 }

func (id contextID) child(n uint64) contextID {
	x := uint64(id) + (n+1)*0x9E3779B97F4A7C15
	x = (x ^ x>>30) * 0xBF58476D1CE4E5B9
	x = (x ^ x>>27) * 0x94D049BB133111EB
	return contextID(x^x>>31) &^ 1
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

// Host numbers the host of a rank.
func (c *Comm) Host(rank int) int { return c.core.members.placement.Hosts[rank] }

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
