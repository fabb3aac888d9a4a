package engine

import (
	"context"
	"runtime"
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
	place    int // in Engine.stalled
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
	w.stalled, w.place = true, len(e.stalled)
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

func (e *Engine) reviewAll() {
	for _, w := range e.stalled {
		e.review(w)
	}
}

// review ends a wait that has become hopeless. Otherwise it has the peers that matter watched.
func (e *Engine) review(w *waiter) {
	if w.Met() {
		return
	}
	var reason error
	e.needed = w.goal.needs(e.needed[:0])
	for _, n := range e.needed {
		// A program that can cancel a wait may well mean to, after its peers have finished.
		if reason = e.hopeless(n, w.ctx != nil); reason == nil {
			return
		}
	}
	if reason != nil {
		w.fail(reason)
	}
}

func (e *Engine) hopeless(n need, cancellable bool) error {
	if n.role == running || n.peer == e.Self {
		return nil
	}
	if n.peer != anyPeer {
		switch p := e.watch(n.peer); {
		case !n.unmatched:
			return nil // if the peer is lost, the operation ends by itself
		case p.lost != nil:
			return p.lost
		case p.finalized && !cancellable && !e.publishing:
			return detail(ErrPeerLost, "%s, which has called Finalize%s", n, e.nearMiss(n))
		}
		return nil
	}
	for _, id := range n.core.members.peers {
		if id != e.Self && !e.watch(id).finalized {
			return nil
		}
	}
	// A census takes a goroutine for blocked even if its wait has just been met.
	if cancellable || len(n.core.members.peers) == 1 || e.waiting > 1 || !alone() || e.sendsToItself() {
		return nil // another goroutine may yet send to this rank
	}
	return detail(ErrPeerLost, "%s, and every other rank has called Finalize%s", n, e.nearMiss(n))
}

// sendsToItself reports whether a message from this rank may be on its way to it. It follows the census,
// which takes a goroutine that queues for the lock for blocked.
func (e *Engine) sendsToItself() bool {
	p := e.peers[e.Self]
	return e.driver.Wanted() || p != nil && !p.transport.(*loopback).idle()
}

// watch asks a peer, once, to say when it finalizes. The answer follows all that the peer has sent.
func (e *Engine) watch(id transport.Peer) *peer {
	p := e.peer(id)
	if !p.watched {
		p.watched = true
		e.tell(p, header{word: uint32(kindWatch)})
	}
	return p
}

// A wait whose end rings no bell is looked at after naps that grow, by napStep each, up to maxNap.
const (
	napStep = 200 * time.Microsecond
	maxNap  = 20 * time.Millisecond
)

// keepAlive sends something now and then to the peers on other hosts that are waited for, since a
// transport notices a dead peer only by its silence. It reports whether it has just done so.
func (e *Engine) keepAlive(sleep *transport.Sleep) bool {
	if len(e.stalled) == 0 {
		return false
	}
	now := time.Now()
	if e.napping > 0 {
		e.nap = min(e.nap+napStep, maxNap)
		sleep.Until(now.Add(e.nap))
	}
	pinged := e.ping(now)
	sleep.Until(e.nextPing)
	return pinged
}

func (e *Engine) ping(now time.Time) bool {
	if now.Before(e.nextPing) {
		return false
	}
	e.nextPing = now.Add(e.PeerTimeout / 8)
	for _, p := range e.peers {
		if p != nil && p.watched && p.outbox.Len() == 0 && !e.nearby(p.id) {
			e.tell(p, header{word: uint32(kindWatch)})
		}
	}
	return true
}

// glance polls for a call that will not wait for g.
func (e *Engine) glance(g goal) {
	if e.catchUp(); g.Met() {
		return
	}
	// A loop of such calls never stalls, and has to learn of a dead host all the same.
	if e.glances++; e.glances%glancesPerPing == 0 {
		e.needed = g.needs(e.needed[:0])
		for _, n := range e.needed {
			_ = e.hopeless(n, true) // a lost peer ends the operation itself
		}
		e.ping(time.Now())
	}
	e.driver.Poll()
}

// glancesPerPing is prime, so that a loop over several requests has each looked at.
const glancesPerPing = 61

// alone reports whether every goroutine of the program is blocked for good, or in a call. With many of
// them it does not look.
func alone() bool {
	return runtime.NumGoroutine() < 64 && diagnose.TakeCensus(diagnose.Goroutines()) == diagnose.Census{}
}
