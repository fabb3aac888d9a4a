package engine

import (
	"github.com/weftmpi/weft/internal/datatype"
	"github.com/weftmpi/weft/internal/layout"
	"github.com/weftmpi/weft/internal/match"
	"github.com/weftmpi/weft/internal/progress"
	"github.com/weftmpi/weft/transport"
)

// op is an operation in progress.
type op struct {
	entry      match.Entry[op] // its key is also that of a send
	id         uint32
	generation uint32
	role       role
	state      state
	awaited    bool
	detached   bool // nobody will wait for it

	nextFree *op
	follower *progress.Follower // of the goroutine that waits for it, if that does not poll
	comm     *Comm
	peer     *peer // nil while a receive from any source is unmatched
	buf      []byte
	typ      *datatype.Type
	status   Status
	err      error

	scattered bool // the data is where cursor says, not in buf
	cursor    *layout.Cursor
	sink      Sink
	finisher  Finisher

	key    transport.Key // of an offer
	remote ticket        // of the op at the other end, if that has to hear of this one

	extras
}

// extras are the fields that a plain send or receive leaves alone.
type extras struct {
	claimed *message
	target  *target
	number  uint64 // among those of the target
	parent  *op    // the one-sided operation that this is a part of
	parts   int    // those that are unfinished
	task    *task
	locking bool // it asks for a window's lock, which any member may hold
}

type role uint8

const (
	sending role = iota
	receiving
	probing  // completes on seeing a message
	claiming // takes a message out of matching, without its data
	accessing
	running
)

type state uint8

const (
	unused  state = iota
	posted        // in the queue of receives
	offered       // waits for the receiver to match it
	moving        // past matching, or needing none
	lent          // a transport has its buffer
	done
)

// Sink supplies a receive's buffer once the length is known. It is called with the engine locked.
type Sink interface {
	Buffer(bytes int) []byte
}

// Allocation is a Sink that makes a new slice.
type Allocation[T any] []T

// Buffer implements [Sink].
func (a *Allocation[T]) Buffer(bytes int) []byte {
	*a = make([]T, bytes/max(datatype.Of[T]().Size, 1))
	return datatype.Bytes(*a)
}

// Finisher has the last word on a request. It is called, without the lock, by the goroutine that
// learns of the completion; or with the lock, if there is no request to wait for.
type Finisher interface {
	Finish(status Status, err error) (Status, error)
}

// ticket names one use of an op to a transport or a peer. It is never zero.
type ticket uint64

func (o *op) ticket() ticket { return ticket(o.generation)<<32 | ticket(o.id) }

type opPool struct {
	all  []*op
	free *op
}

func (e *Engine) newOp(c *Comm, r role, s state) *op {
	o := e.ops.free
	if o == nil {
		o = e.ops.grow()
	}
	e.ops.free, o.comm, o.role, o.state = o.nextFree, c, r, s
	return o
}

func (p *opPool) grow() *op {
	o := &op{id: uint32(len(p.all)), generation: 1, status: NoStatus}
	o.entry.Value = o
	p.all = append(p.all, o)
	return o
}

func (e *Engine) freeOp(o *op) {
	o.generation = max(o.generation+1, 1)
	o.state, o.awaited, o.detached, o.key, o.remote, o.peer, o.buf = unused, false, false, 0, 0, nil, nil
	if o.scattered {
		o.scattered, *o.cursor = false, layout.Cursor{}
	}
	o.status.Source, o.status.Tag, o.status.Count = Undefined, Undefined, 0
	if o.role > receiving || o.err != nil || o.sink != nil || o.finisher != nil {
		o.err, o.sink, o.finisher, o.extras = nil, nil, nil, extras{}
	}
	o.nextFree, e.ops.free = e.ops.free, o
}

// redeem returns the unfinished op that a ticket names, or nil.
func (e *Engine) redeem(t ticket) *op {
	if id := int(uint32(t)); id < len(e.ops.all) {
		if o := e.ops.all[id]; o.ticket() == t && o.state != unused && o.state != done {
			return o
		}
	}
	return nil
}

// complete ends an op. An error that it already has stands.
func (e *Engine) complete(o *op, err error) {
	if o.state = done; o.err == nil {
		o.err = err
	}
	if o.follower != nil {
		e.driver.Wake(o.follower)
	}
	if o.target != nil {
		o.target.settle(o)
	}
	if o.detached {
		if o.finisher != nil {
			_, _ = o.finisher.Finish(o.status, o.err) // nobody is left to tell
		}
		e.freeOp(o)
	}
}

// doChore starts the Get of a matched offer, or ends a send.
func (o *op) doChore() {
	p := o.peer
	if o.role == receiving {
		p.transport.Get(p.id, o.buf, transport.Remote{Key: o.key}, transport.Token(o.ticket()))
		return
	}
	if o.key != 0 {
		p.transport.Deregister(o.key)
	}
	o.comm.engine.complete(o, nil)
}

// Met implements goal.
func (o *op) Met() bool { return o.state == done }

func (o *op) needs(list []need) []need {
	n := need{core: o.comm.core, role: o.role, peer: anyPeer, key: o.entry.Key, bytes: o.room(), unmatched: o.state == posted || o.state == offered}
	if n.locking, n.everybody = o.locking, o.dependsOnAll(); o.peer != nil {
		n.peer = o.peer.id
	}
	return append(list, n)
}

// dependsOnAll reports whether any member of its communicator may be the one that an op waits for.
func (o *op) dependsOnAll() bool {
	return o.state == posted && o.peer == nil || o.state == moving && o.locking
}

// withdraw takes back an op that is not matched yet. A send ends only when the receiver has agreed.
func (e *Engine) withdraw(o *op, reason error) {
	switch o.state {
	case posted:
		e.posted.Remove(&o.entry)
		e.complete(o, reason)
	case offered:
		k := o.entry.Key
		o.state, o.err = moving, reason
		e.tell(o.peer, header{word: uint32(kindRevoke) | uint32(k.Source)<<8, tag: k.Tag, context: contextID(k.Context), ticket: o.ticket()})
	}
}

// expire withdraws an op if its context has ended, and reports whether it has.
func (e *Engine) expire(o *op) bool {
	err := o.comm.contextError()
	if err != nil {
		e.withdraw(o, err)
	}
	return err != nil
}

var errAwaited = Invalid("another goroutine is waiting for this request")

// finish waits for an op, and frees it.
func (e *Engine) finish(o *op) (Status, error) {
	if o.awaited {
		return NoStatus, errAwaited
	}
	if o.state == posted && o.peer != nil {
		e.awaitExpress(o.peer)
	}
	if o.state != done {
		if o.awaited = true; o.task != nil {
			o.task.await()
		}
		if err := e.wait(o, o.comm.ctx); err != nil && !e.abandon(o, err) {
			o.awaited = false
			return NoStatus, e.halt
		}
	}
	status, err := o.status, o.err
	e.freeOp(o)
	return status, err
}

// abandon withdraws an op or, if it is too late for that, sees it through. It fails if the engine halts.
func (e *Engine) abandon(o *op, reason error) bool {
	if e.halt == nil {
		e.withdraw(o, reason)
		_ = e.wait(o, nil) // nothing but a halt ends the wait for a matched op
	}
	return o.state == done
}
