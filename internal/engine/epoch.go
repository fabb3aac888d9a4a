package engine

import (
	"sync/atomic"
)

// The epochs of a window as a whole.
const (
	noEpoch uint32 = iota
	fenced
	allLocked
)

// LockMode is the kind of a lock on one rank's part of a window.
type LockMode uint32

// The kinds of lock.
const (
	Shared LockMode = 1 + iota
	Exclusive
)

// What a target's held can be, besides a LockMode.
const (
	unlocked  uint32 = 0
	acquiring uint32 = 3
)

// lockCount is the number of shared holders, or -1 for an exclusive one.
type lockCount int64

func (n lockCount) with(mode LockMode) (_ lockCount, granted bool) {
	if mode == Exclusive {
		return -1, n == 0
	}
	return n + 1, n >= 0
}

func (n lockCount) without() lockCount { return max(n-1, 0) }

// guard holds the locks on one part of a window whose ranks all share memory.
type guard struct {
	holders  atomic.Int64 // a lockCount
	updating atomic.Bool  // somebody is in an atomic operation
	_        [guardBytes - 12]byte
}

const guardBytes = 64

// Fence completes the operations of all ranks, and allows more.
func (w *Window) Fence() error {
	if err := w.FlushAll(); err != nil {
		return err
	}
	if w.epoch.Load() == allLocked {
		return w.comm.fail(Invalid("Fence was called between LockAll and UnlockAll"))
	}
	w.epoch.Store(fenced)
	return w.comm.synchronise(Fence)
}

// Lock returns when this rank holds the lock on a rank's part.
func (w *Window) Lock(rank int, mode LockMode) error {
	if recorder != nil {
		defer recorder.Record(begun("Lock", 0, rank))
	}
	t, err := w.target(rank)
	switch {
	case t == nil:
	case mode != Shared && mode != Exclusive:
		err = Invalid("lock mode %d is neither Shared nor Exclusive", mode)
	case w.epoch.Load() == allLocked || !t.held.CompareAndSwap(unlocked, acquiring):
		err = Invalid("this rank has locked rank %d already", rank)
	default:
		err = t.acquire(mode)
	}
	return w.Comm().Fail(err)
}

// LockAll takes a shared lock on every part. It asks another host for one only when that part is first
// used, so that it costs nothing per rank.
func (w *Window) LockAll() error {
	if err := w.ready(); err != nil {
		return w.Comm().fail(err)
	}
	for rank := range w.targets {
		if w.targets[rank].held.Load() != unlocked {
			return w.comm.fail(Invalid("this rank has locked rank %d already", rank))
		}
	}
	w.epoch.Store(allLocked)
	for rank := range w.targets {
		if t := &w.targets[rank]; t.memory != nil {
			if err := t.admit(); err != nil {
				return w.comm.fail(err)
			}
		}
	}
	return nil
}

// Unlock completes this rank's operations on a rank's part, and gives up the lock.
func (w *Window) Unlock(rank int) error {
	if recorder != nil {
		defer recorder.Record(begun("Unlock", 0, rank))
	}
	t, err := w.target(rank)
	switch {
	case t == nil:
	case w.epoch.Load() == allLocked || !t.locked():
		err = Invalid("this rank has not locked rank %d with Lock", rank)
	default:
		err = t.flush()
		t.letGo()
	}
	return w.Comm().Fail(err)
}

// UnlockAll undoes LockAll.
func (w *Window) UnlockAll() error {
	if err := w.ready(); err != nil {
		return w.Comm().fail(err)
	}
	if !w.epoch.CompareAndSwap(allLocked, noEpoch) {
		return w.comm.fail(Invalid("LockAll has not been called"))
	}
	err := w.FlushAll()
	for rank := range w.targets {
		if t := &w.targets[rank]; t.locked() {
			t.letGo()
		}
	}
	return err
}

// target returns nil, and no error, for ProcNull.
func (w *Window) target(rank int) (*target, error) {
	if err := w.ready(); err != nil || rank == ProcNull {
		return nil, err
	}
	if uint(rank) >= uint(len(w.targets)) {
		return nil, w.comm.CheckRank("target", rank)
	}
	return &w.targets[rank], nil
}

func (t *target) locked() bool { return t.held.Load()-1 < uint32(Exclusive) }

// admit checks that an operation on the target is allowed, and takes the lock that LockAll has put off.
// The engine's lock is not held.
func (t *target) admit() error {
	w := t.window
	for !t.locked() {
		switch epoch := w.epoch.Load(); {
		case epoch == fenced:
			return nil
		case epoch != allLocked:
			return Invalid("the window is not open: call Fence, Lock or LockAll first")
		case t.held.CompareAndSwap(unlocked, acquiring):
			return t.acquire(Shared)
		}
		if err := t.await(t.acquired); err != nil { // another goroutine is at it
			return err
		}
	}
	return nil
}

func (t *target) acquired() bool { return t.held.Load() != acquiring }

// acquire follows the change of held to acquiring. The engine's lock is not held.
func (t *target) acquire(mode LockMode) (err error) {
	if t.guard == nil {
		err = t.claim(mode)
	} else if !t.guard.try(mode) {
		taken := false
		err = t.await(func() bool {
			taken = taken || t.guard.try(mode)
			return taken
		})
	}
	if err != nil {
		mode = LockMode(unlocked)
	}
	t.held.Store(uint32(mode))
	return err
}

// claim joins the target's queue for its lock, unless a lost rank may hold that. It takes the engine's lock.
func (t *target) claim(mode LockMode) error {
	c := t.window.comm
	e := c.engine
	if err := e.lock(); err != nil {
		return err
	}
	defer e.unlock()
	if err := c.lostMember(); err != nil {
		return err
	}
	o := e.newOp(c, accessing, moving)
	o.locking = true
	t.ask(o, header{word: uint32(kindLock), tag: int32(mode)}, nil)
	_, err := e.finish(o)
	return err
}

func (g *guard) try(mode LockMode) bool {
	before := g.holders.Load()
	after, granted := lockCount(before).with(mode)
	return granted && g.holders.CompareAndSwap(before, int64(after))
}

// letGo gives up a lock. The engine's lock is not held.
func (t *target) letGo() {
	core := t.window.comm.core
	switch mode, e := LockMode(t.held.Swap(unlocked)), core.engine; {
	case t.guard != nil && mode == Exclusive:
		t.guard.holders.Store(0)
	case t.guard != nil:
		t.guard.holders.Add(-1)
	case e.lock() == nil:
		e.tell(e.peer(t.peer), header{word: uint32(kindUnlock), context: core.context})
		e.unlock()
	}
}

// await waits for a change of the lock that rings no bell. The engine's lock is not held.
func (t *target) await(met func() bool) error {
	e := t.window.comm.engine
	if err := e.lock(); err != nil {
		return err
	}
	defer e.unlock()
	e.napping, e.nap = e.napping+1, 0
	defer func() { e.napping-- }()
	return e.wait(&change{t, met}, nil)
}

type change struct {
	*target
	met func() bool
}

func (c *change) Met() bool { return c.met() }

func (c *change) needs(list []need) []need {
	list = c.target.needs(list)
	list[len(list)-1].locking = true
	return list
}
