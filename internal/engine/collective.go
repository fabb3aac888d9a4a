package engine

import (
	"errors"
	"sync/atomic"

	"github.com/weftmpi/weft/collectives"
	"github.com/weftmpi/weft/internal/bulk"
	"github.com/weftmpi/weft/internal/datatype"
	"github.com/weftmpi/weft/internal/profile"
	"github.com/weftmpi/weft/transport/ships"
)

// collective is the state of a communicator's collective calls. It belongs to the goroutine that set busy.
type collective struct {
	busy     atomic.Bool
	view     *Comm
	label    label
	sequence uint64 // counts the calls, and is the tag of their messages
	spoiled  error
	record   profile.Event // its bytes count what the rank has sent or posted

	algorithms *collectives.Group
	started    []*op
	portErr    error
	scratch    []byte

	board     *ships.Board
	writer    bulk.Writer
	awaited   awaitedPost
	boardless uint64 // calls made without a board
}

// Begin starts a collective call: the caller runs one algorithm of the group, and gives the result to
// [Comm.End]. All ranks must give the same call and size, and matching types; t may be nil.
// An error has been through [Comm.Fail].
func (c *Comm) Begin(call Call, size uint64, t *datatype.Type) (*collectives.Group, error) {
	if t == nil {
		t = datatype.Raw
	}
	if t.Err != nil {
		return nil, c.fail(Invalid("%v", t.Err))
	}
	if err := c.enter(); err != nil {
		return nil, c.fail(err)
	}
	core := c.core
	core.label.call, core.label.size, core.label.print = call, size, t.Print
	if recorder != nil {
		core.record = begun(call.kind().String(), 0, Undefined)
	}
	if core.board == nil {
		if err := core.prepare(); err != nil {
			return nil, c.End(err)
		}
	}
	return core.algorithms, nil
}

// enter takes the communicator's next place in the order of collective calls. The lock is not held.
func (c *Comm) enter() error {
	if err := c.ready(); err != nil {
		return err
	}
	core := c.core
	if !core.busy.CompareAndSwap(false, true) {
		return Invalid("another goroutine is in a collective call on this communicator; give each its own Dup")
	}
	if core.spoiled == nil && c.ctx != nil {
		if err := c.ctx.Err(); err != nil {
			return c.End(err)
		}
	}
	if core.spoiled != nil {
		defer core.busy.Store(false)
		return Invalid("the communicator is spoiled, because a collective call on it failed: %v", core.spoiled)
	}
	core.view = c
	core.sequence++
	return nil
}

// End ends the call that Begin started.
func (c *Comm) End(err error) error {
	if err != nil {
		if lengths, differ := errors.AsType[*collectives.LengthError](err); differ {
			err = detail(ErrMismatch, "in %v, %v", c.core.label, lengths)
		}
		e := c.engine
		e.driver.Lock()
		c.core.spoiled, e.abandoned[c.core.context] = err, true
		for m := range e.unexpected.All() {
			e.dropIfStray(m)
		}
		e.unlock()
		err = c.fail(err)
	}
	if recorder != nil {
		c.core.recordCall()
	}
	c.core.busy.Store(false)
	return err
}

// Scratch returns memory that is the caller's until End, aligned for any type.
func (c *Comm) Scratch(n int) []byte {
	if cap(c.core.scratch) < n {
		c.core.scratch = make([]byte, max(n, 64))
	}
	return c.core.scratch[:n]
}

// Barrier returns when all ranks have called it.
func (c *Comm) Barrier() error { return c.synchronise(Barrier) }

func (c *Comm) synchronise(k Kind) error {
	g, err := c.Begin(NewCall(k, 0), 0, nil)
	if err != nil {
		return err
	}
	return c.End(g.Barrier())
}

func (c *communicator) disagreement(rank int, theirs label) error {
	return detail(ErrMismatch, "rank %d called %v, but rank %d called %v", c.rank(), c.label, rank, theirs)
}
