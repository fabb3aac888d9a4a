package mpi

import (
	"github.com/weftmpi/weft/internal/datatype"
	"github.com/weftmpi/weft/internal/engine"
)

// Window is memory that each rank of a communicator opens to the others (MPI_Win). Offsets count elements.
//
// Operations are allowed after a [Window.Fence], or under a lock. They only start a transfer: the buffer
// must be left alone until a fence, a flush or an unlock completes it. The target need make no call.
type Window[T any] engine.Window

func (w *Window[T]) core() *engine.Window { return (*engine.Window)(w) }

// NewWindow is a collective call that opens buf to the other ranks (MPI_Win_create).
func NewWindow[T any](c *Comm, buf []T) (*Window[T], error) {
	w, err := c.core().NewWindow(datatype.Bytes(buf), datatype.Of[T]())
	return (*Window[T])(w), err
}

// AllocWindow is [NewWindow] on n new, zeroed elements (MPI_Win_allocate, MPI_Win_allocate_shared).
// Between ranks on one host they are shared memory, which makes operations plain loads and stores.
func AllocWindow[T any](c *Comm, n int) (*Window[T], error) {
	w, err := c.core().AllocWindow(n, datatype.Of[T](), engine.Aligned)
	return (*Window[T])(w), err
}

// Local returns the caller's part.
func (w *Window[T]) Local() []T { return w.Shared(w.core().Comm().Rank()) }

// Shared returns a rank's part if it is in memory that the caller shares, and else nil (MPI_Win_shared_query).
// Order direct loads and stores with [Window.Sync] and a message, or with [Window.Fence].
func (w *Window[T]) Shared(rank int) []T { return datatype.Slice[T](w.core().Memory(rank)) }

// Free completes the caller's operations and closes the window (MPI_Win_free). It waits for no other
// rank's call, so it can be deferred. The buffer of [NewWindow] is closed to the others at once. The
// memory of [AllocWindow] stays open to them until all have freed it, but the caller must not touch it again.
func (w *Window[T]) Free() error { return w.core().Free() }

// Put starts to copy src into a rank's part (MPI_Put).
func (w *Window[T]) Put(src []T, target, offset int) error {
	return w.core().Move(engine.Put, datatype.Bytes(src), len(src), target, offset)
}

// Get starts to copy from a rank's part to dst (MPI_Get).
func (w *Window[T]) Get(dst []T, target, offset int) error {
	return w.core().Move(engine.Get, datatype.Bytes(dst), len(dst), target, offset)
}

// Rput is [Window.Put] with a request, which completes when the data is at the target (MPI_Rput).
func (w *Window[T]) Rput(src []T, target, offset int) Request {
	return Request(w.core().Imove(engine.Put, datatype.Bytes(src), len(src), target, offset))
}

// Rget is [Window.Get] with a request (MPI_Rget).
func (w *Window[T]) Rget(dst []T, target, offset int) Request {
	return Request(w.core().Imove(engine.Get, datatype.Bytes(dst), len(dst), target, offset))
}

// Fence is a collective call that completes all ranks' operations, and allows more (MPI_Win_fence).
func (w *Window[T]) Fence() error { return w.core().Fence() }

// LockMode is the kind of a lock.
type LockMode engine.LockMode

// The kinds of lock.
const (
	// Shared admits other shared locks (MPI_LOCK_SHARED).
	Shared = LockMode(engine.Shared)
	// Exclusive admits no other lock (MPI_LOCK_EXCLUSIVE).
	Exclusive = LockMode(engine.Exclusive)
)

// Lock returns when the caller's rank holds a lock on a rank's part (MPI_Win_lock).
// It fails with [ErrPeerLost] if any rank of the window is lost, since that one may hold the lock.
func (w *Window[T]) Lock(target int, mode LockMode) error {
	return w.core().Lock(target, engine.LockMode(mode))
}

// Unlock completes the operations on a rank's part, and releases the lock (MPI_Win_unlock).
func (w *Window[T]) Unlock(target int) error { return w.core().Unlock(target) }

// LockAll takes a shared lock on every rank's part (MPI_Win_lock_all). It is not a collective call.
func (w *Window[T]) LockAll() error { return w.core().LockAll() }

// UnlockAll completes all operations, and undoes [Window.LockAll] (MPI_Win_unlock_all).
func (w *Window[T]) UnlockAll() error { return w.core().UnlockAll() }

// Flush completes the caller's operations on a rank's part, at both ends (MPI_Win_flush, MPI_Win_flush_local).
func (w *Window[T]) Flush(target int) error { return w.core().Flush(target) }

// FlushAll is [Window.Flush] for every rank (MPI_Win_flush_all, MPI_Win_flush_local_all).
func (w *Window[T]) FlushAll() error { return w.core().FlushAll() }

// Sync orders the caller's own loads and stores in the window against other ranks' (MPI_Win_sync).
func (w *Window[T]) Sync() error { return w.core().Sync() }
