package bench

import "github.com/weftmpi/weft/mpi"

// target is the rank whose memory rank 0 works on. It makes no call of its own during a batch.
const target = 1

// oneSided is the work of rank 0 doing access in each step. Between batches the target may inspect its memory.
func (r *rank) oneSided(access, inspect func() error) work {
	if r.self == target {
		return work{step: func() error { return nil }, settle: inspect}
	}
	return work{step: access}
}

// checkPut inspects the memory that each step puts its stamp to.
func (r *rank) checkPut(local []float64) func() error {
	return func() error { return checkSum(local, r.step, min(r.step, 1)) }
}

// getting is the work of fetching, to in, what the target wrote to local before the batch.
func (r *rank) getting(in, local []float64, fetch func() error) work {
	written := 0
	w := r.oneSided(func() error {
		in[0] = -1
		return firstError(fetch(), check(in, written))
	}, nil)
	w.settle = func() error {
		if written = r.step; r.self == target {
			stamp(local, written)
		}
		return nil
	}
	return w
}

// onWindow prepares work on a window of the case's size, which stays locked.
func onWindow[T any](r *rank, prepare func(*mpi.Window[T]) work) (work, error) {
	window, err := mpi.AllocWindow[T](r.world, r.n)
	if err != nil {
		return work{}, err
	}
	w := prepare(window)
	if settle := w.settle; settle != nil {
		w.settle = func() error { return firstError(window.Sync(), settle(), window.Sync()) }
	}
	w.close = func() error { return firstError(window.UnlockAll(), r.world.Barrier(), window.Free()) }
	return w, window.LockAll()
}

func put(r *rank) (work, error) {
	out := r.buffer()
	return onWindow(r, func(w *mpi.Window[float64]) work {
		return r.oneSided(func() error {
			stamp(out, r.step)
			return firstError(w.Put(out, target, 0), w.Flush(target))
		}, r.checkPut(w.Local()))
	})
}

func get(r *rank) (work, error) {
	in := r.buffer()
	return onWindow(r, func(w *mpi.Window[float64]) work {
		return r.getting(in, w.Local(), func() error { return firstError(w.Get(in, target, 0), w.Flush(target)) })
	})
}

func putGet(r *rank) (work, error) {
	out, in := r.buffer(), r.buffer()
	both, err := onWindow(r, func(w *mpi.Window[float64]) work {
		return r.oneSided(func() error {
			stamp(out, r.step)
			return firstError(w.Put(out, target, 0), w.Flush(target), w.Get(in, target, 0), w.Flush(target), check(in, r.step))
		}, nil)
	})
	both.operations = 2
	return both, err
}

func accumulate(r *rank) (work, error) {
	out := r.buffer()
	return onWindow(r, func(w *mpi.Window[float64]) work {
		return r.oneSided(func() error {
			stamp(out, r.step)
			return firstError(mpi.Accumulate(w, out, target, 0, mpi.AtomicSum), w.Flush(target))
		}, func() error { return checkSum(w.Local(), 1, r.step) })
	})
}

func fetchAdd(r *rank) (work, error) {
	return onWindow(r, func(w *mpi.Window[int64]) work {
		return r.oneSided(func() error {
			old, err := mpi.FetchAndOp(w, 1, target, 0, mpi.AtomicSum)
			return firstError(err, expect(old, int64(r.step-1)))
		}, nil)
	})
}

func compareSwap(r *rank) (work, error) {
	return onWindow(r, func(w *mpi.Window[int64]) work {
		return r.oneSided(func() error {
			old, err := mpi.CompareAndSwap(w, int64(r.step-1), int64(r.step), target, 0)
			return firstError(err, expect(old, int64(r.step-1)))
		}, nil)
	})
}
