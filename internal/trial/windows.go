package trial

import (
	"errors"

	"github.com/weftmpi/weft/mpi"
)

func (t *Traffic) window(c *mpi.Comm, size int) (*mpi.Window[byte], error) {
	if t.plan.IntN(2) == 0 {
		return mpi.AllocWindow[byte](c, size)
	}
	return mpi.NewWindow(c, make([]byte, size))
}

// fencedWindow has each rank write to one rank's part, and then read another's.
func (t *Traffic) fencedWindow(c *mpi.Comm) error {
	size, offset := t.size(t.largest), t.plan.IntN(100)
	parts, written, read := t.payloads(c.Size(), size), t.plan.Perm(c.Size())[c.Rank()], t.plan.Perm(c.Size())[c.Rank()]
	w, err := t.window(c, offset+size)
	if err != nil {
		return err
	}
	got := make([]byte, size)
	if err := errors.Join(w.Fence(), w.Put(parts[written], written, offset), w.Fence(), w.Get(got, read, offset), w.Fence()); err != nil {
		return err
	}
	return errors.Join(t.check("Put", w.Local()[offset:], parts[c.Rank()]), t.check("Get", got, parts[read]), w.Free())
}

// lockedWindow has all ranks add to one rank's part: to its first half atomically, and to the second by
// reading and writing under an exclusive lock. An update that is lost or repeated shows in the sums.
func (t *Traffic) lockedWindow(c *mpi.Comm) error {
	size, target := t.size(t.largest/c.Size()), t.plan.IntN(c.Size())
	terms := t.payloads(c.Size(), size)
	w, err := t.window(c, 2*size)
	if err != nil {
		return err
	}
	own, got := terms[c.Rank()], make([]byte, 2*size)
	err = errors.Join(
		w.LockAll(), mpi.Accumulate(w, own, target, 0, mpi.AtomicSum), w.UnlockAll(),
		w.Lock(target, mpi.Exclusive), w.Get(got[:size], target, size), w.Flush(target),
		w.Put(sum([][]byte{own, got[:size]}), target, size), w.Unlock(target),
		c.Barrier(),
		w.Lock(target, mpi.Shared), w.Get(got, target, 0), w.Unlock(target),
		c.Barrier(),
	)
	if err != nil {
		return err
	}
	want := sum(terms)
	return errors.Join(t.check("Accumulate", got[:size], want), t.check("Put under a lock", got[size:], want), w.Free())
}
