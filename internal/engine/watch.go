package engine

import (
	"runtime"
	"time"

	"github.com/weftmpi/weft/internal/diagnose"
	"github.com/weftmpi/weft/transport"
)

// This file finds out that a wait is in vain, because the ranks that could end it have finalized or are lost.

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

// alone reports whether every goroutine of the program is blocked for good, or in a call. With many of
// them it does not look.
func alone() bool {
	return runtime.NumGoroutine() < 64 && diagnose.TakeCensus(diagnose.Goroutines()) == diagnose.Census{}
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

// watchAll has every rank on another host watched that g may depend on. A wait that has only just stalled
// makes do with the first, or a job of wildcard receives would connect each rank to every other.
func (e *Engine) watchAll(g goal) {
	watch := func(id transport.Peer) {
		if id != anyPeer && id != e.Self && !e.nearby(id) {
			e.watch(id)
		}
	}
	e.needed = g.needs(e.needed[:0])
	for _, n := range e.needed {
		if watch(n.peer); n.everybody && !n.core.members.watched {
			n.core.members.watched = true
			for _, id := range n.core.members.peers {
				watch(id)
			}
		}
	}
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
	e.pings++
	for _, w := range e.stalled {
		if w.lasting {
			e.watchAll(w.goal)
		}
		w.lasting = true
	}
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
		if e.ping(time.Now()); e.pings > 1 {
			e.watchAll(g)
		}
	}
	e.driver.Poll()
}

// glancesPerPing is prime, so that a loop over several requests has each looked at.
const glancesPerPing = 61
