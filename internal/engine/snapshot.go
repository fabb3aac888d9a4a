package engine

import (
	"fmt"
	"slices"
	"time"

	"github.com/weftmpi/weft/internal/diagnose"
)

// Stalled reports whether a long wait is going on. It takes no lock, and disturbs nobody.
func (e *Engine) Stalled() bool { return e.stalls.Load() > 0 }

// Snapshot describes the rank, without a census. Quiet counts from the first snapshot after the last activity.
// A thorough one first takes in what has arrived, which a rank that is short of processor time may not have done.
func (e *Engine) Snapshot(depth diagnose.Depth) diagnose.Snapshot {
	if depth == diagnose.Glance {
		e.driver.LockQuietly()
	} else if e.driver.Lock(); e.halt == nil {
		e.catchUp()
	}
	defer e.driver.Unlock()
	s := diagnose.Snapshot{Rank: int(e.Self), Finalized: e.finalizing}
	if e.halt != nil {
		s.Absent = "has finished"
		return s
	}
	if e.activity != e.noticed || e.quietSince.IsZero() {
		e.noticed, e.quietSince = e.activity, time.Now()
	}
	s.Quiet = time.Since(e.quietSince)
	s.InFlight = !(*drained)(e).Met() || slices.ContainsFunc(e.ops.all, func(o *op) bool {
		return o.role <= receiving && (o.state == moving || o.state == lent)
	})
	for _, w := range e.stalled {
		site := w.stack.Site()
		wait := diagnose.Wait{Call: site.Call, Place: site.Place}
		if w.ctx != nil {
			_, wait.Deadline = w.ctx.Deadline()
		}
		for _, n := range w.goal.needs(nil) {
			wait.Needs = append(wait.Needs, n.explain())
		}
		s.InFlight = s.InFlight || w.Met()
		s.Waits = append(s.Waits, wait)
	}
	if depth != diagnose.Glance { // under LockAll there are as many as ranks
		s.Locks = e.heldLocks()
	}
	for m := range e.unexpected.All() {
		if s.Stored++; len(s.Unmatched) < maxListed {
			id := m.header.context
			s.Unmatched = append(s.Unmatched, diagnose.Message{Text: m.describe(), From: int(m.from.id), Context: uint64(id), Collective: id.collective()})
		}
	}
	return s
}

func (e *Engine) heldLocks() (locks []diagnose.Lock) {
	for _, w := range e.windows {
		for i := range w.targets {
			if t := &w.targets[i]; t.locked() {
				locks = append(locks, diagnose.Lock{Context: uint64(w.comm.core.context), Part: int(t.peer)})
			}
		}
	}
	return locks
}

func (n need) explain() diagnose.Need {
	id := contextID(n.key.Context)
	if n.role == accessing {
		id = n.core.context
	}
	need := diagnose.Need{Comm: "the world", What: n.what(), Peer: int(n.peer), Sending: n.role == sending, Locking: n.locking}
	need.Context, need.Collective = uint64(id), id.collective()
	if n.core.name != "" {
		need.Comm = fmt.Sprintf("%s (#%04x)", n.core.name, uint16(n.core.context>>1))
	}
	if n.role == running {
		need.Peer = diagnose.NoPeer
	}
	return need
}
