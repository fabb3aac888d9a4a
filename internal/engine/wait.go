package engine

import (
	"context"
	"sync/atomic"
	"time"

	"github.com/weftmpi/weft/internal/callsite"
	"github.com/weftmpi/weft/internal/diagnose"
	"github.com/weftmpi/weft/internal/match"
	"github.com/weftmpi/weft/internal/progress"
	"github.com/weftmpi/weft/transport"
)

// goal is something that a call waits for.
type goal interface {
	progress.Condition
	// needs appends the events of which any one would advance the wait.
	needs(list []need) []need
}

// need is something that another rank has to do.
type need struct {
	core      *communicator
	role      role
	peer      transport.Peer
	key       match.Key
	bytes     int
	unmatched bool // it takes a call of the peer's, not just its progress
	locking   bool // it is for the lock on the peer's part of a window
	everybody bool // any member of core may be the rank
}

const anyPeer transport.Peer = diagnose.AnyPeer

// waits is the engine's record of its waiting goroutines.
type waits struct {
	waiting  int
	spare    []*waiter
	spareSet *anyOf
	stalled  []*waiter
	needed   []need       // scratch
	stalls   atomic.Int32 // the length of stalled, and one for Finalize
	nextPing time.Time
	pings    uint
	glances  uint
	nap      time.Duration
	napping  int // waits whose end rings no bell

	activity, noticed uint64 // counts calls and messages; its value at the last snapshot
	quietSince        time.Time
}

// waiter is one wait. All that makes it cancellable and explicable is put off until it has stalled.
type waiter struct {
	engine *Engine
	goal   goal
	ctx    context.Context
	err    error

	stalled  bool
	lasting  bool // it has been stalled at a ping
	place    int  // in Engine.stalled
	follower *progress.Follower
	stack    callsite.Stack
	unwatch  func() bool
}

// wait returns nil when g is met, or else the reason why it never will be. The context may be nil.
func (e *Engine) wait(g goal, ctx context.Context) error { //nolint:revive // the context is optional, and secondary
	if e.halt != nil {
		return e.halt
	}
	var w *waiter
	if last := len(e.spare) - 1; last >= 0 {
		w, e.spare = e.spare[last], e.spare[:last]
	} else {
		w = &waiter{engine: e}
	}
	w.goal, w.ctx = g, ctx
	if len(e.due)+len(e.chores) > 0 {
		e.dispatch()
	}
	e.waiting++
	e.driver.Wait(w)
	e.waiting--
	if w.stalled || e.halt != nil {
		return e.retire(w)
	}
	e.spare = append(e.spare, w)
	return nil
}

// retire ends a long wait. The waiter is not used again, since its context's callback may still come.
func (e *Engine) retire(w *waiter) error {
	if last := len(e.stalled) - 1; w.stalled {
		e.stalled[w.place], e.stalled[last].place = e.stalled[last], w.place
		e.stalled = e.stalled[:last]
		e.stalls.Add(-1)
		e.activity++
	}
	if w.unwatch != nil {
		w.unwatch()
	} else if w.err == nil {
		w.stalled = false
		e.spare = append(e.spare, w)
	}
	switch {
	case e.halt != nil:
		return e.halt
	case w.goal.Met():
		return nil
	}
	return w.err
}

func (w *waiter) Met() bool { return w.goal.Met() || w.err != nil || w.engine.halt != nil }

func (w *waiter) fail(reason error) {
	w.err = reason
	w.engine.driver.Wake(w.follower)
}

// Notify lets the completion of an op wake its goroutine, however many others wait.
func (w *waiter) Notify(f *progress.Follower) bool {
	o, single := w.goal.(*op)
	if single {
		w.follower, o.follower = f, f
	}
	return single
}

func (w *waiter) Stall() {
	e := w.engine
	w.stalled, w.lasting, w.place = true, false, len(e.stalled)
	e.stalls.Add(1)
	e.activity++
	w.stack.Capture()
	e.stalled = append(e.stalled, w)
	if w.ctx != nil {
		w.unwatch = context.AfterFunc(w.ctx, func() {
			e.driver.Lock()
			w.fail(w.ctx.Err())
			e.driver.Unlock()
		})
	}
	e.review(w)
	e.dispatch()
}
