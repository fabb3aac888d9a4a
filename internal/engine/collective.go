package engine

import (
	"errors"
	"sync/atomic"

	"github.com/weftmpi/weft/collectives"
	"github.com/weftmpi/weft/internal/datatype"
	"github.com/weftmpi/weft/internal/match"
	"github.com/weftmpi/weft/internal/profile"
	"github.com/weftmpi/weft/transport"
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
			err = c.core.wrongLength(lengths)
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

func (c *communicator) wrongLength(err *collectives.LengthError) error {
	return detail(ErrMismatch, "in %v, %v", c.label, err)
}

// checkMessage checks a message of the current call against the receive that it has matched.
func (c *communicator) checkMessage(h *header, length int) error {
	if theirs := (label{h.call, h.size, h.print}); !c.label.agrees(theirs) {
		return c.disagreement(int(h.source()), theirs)
	}
	if h.dataLength() != length {
		return c.wrongLength(&collectives.LengthError{Sender: int(h.source()), Receiver: c.rank(), Sent: h.dataLength(), Expected: length})
	}
	return nil
}

// sentCall is a collective call in which this rank has sent. Finalize compares stray messages with it.
type sentCall struct {
	context contextID
	tag     int32
	label   label
}

// port is a communicator as a [collectives.Port]. Its methods take the lock.
type port communicator

func (p *port) tag() int32 { return int32(p.sequence & MaxTag) }

func (p *port) Send(buf []byte, to int) {
	e := p.engine
	if p.portErr = e.lock(); p.portErr != nil {
		return
	}
	peer := p.view.link(to)
	e.afford(peer, len(buf))
	p.record.Bytes += len(buf)
	e.out = header{
		word: uint32(kindLabelled) | p.word, tag: p.tag(), context: p.context | 1,
		print: p.label.print, size: p.label.size, call: p.label.call,
	}
	e.lately[p.sequence%uint64(len(e.lately))] = sentCall{p.context | 1, p.tag(), p.label}
	if o := e.emit(p.view, peer, buf, transport.Now); o != nil {
		p.started = append(p.started, o)
	}
	e.unlock()
}

func (p *port) Recv(buf []byte, from int) {
	e := p.engine
	if p.portErr = e.lock(); p.portErr != nil {
		return
	}
	o := e.newOp(p.view, receiving, posted)
	o.buf, o.peer = buf, p.view.link(from)
	o.entry.Key = match.Key{Context: uint64(p.context | 1), Source: int32(from), Tag: p.tag()}
	e.post(o)
	p.started = append(p.started, o)
	e.unlock()
}

func (p *port) Wait() error {
	if len(p.started) == 0 {
		return p.portErr
	}
	e := p.engine
	if err := e.lock(); err != nil {
		return err
	}
	var first error
	// Receives come first: they are what shows a mismatch, after which a send may never be taken.
	for _, turn := range [...]role{receiving, sending} {
		for i, o := range p.started {
			if o == nil || o.role != turn {
				continue
			}
			if first != nil {
				e.withdraw(o, first)
			}
			if _, err := e.finish(o); first == nil {
				first = err
			}
			p.started[i] = nil
		}
	}
	p.started = p.started[:0]
	e.unlock()
	return first
}
