package bench

import (
	"cmp"

	"github.com/weftmpi/weft/mpi"
)

// target is the rank whose window rank 0 works on. It makes no call of its own during a batch.
const target = 1

// onWindow is the work of rank 0 doing access in each step. If inspect is not nil, the target calls it on its
// part between batches.
func onWindow[T any](r *rank, access func(*mpi.Window[T]) error, inspect func(local []T) error) (work, error) {
	window, err := mpi.AllocWindow[T](r.world, r.n)
	if err != nil {
		return work{}, err
	}
	w := work{
		step:  func() error { return access(window) },
		close: func() error { return cmp.Or(window.UnlockAll(), r.world.Barrier(), window.Free()) },
	}
	if r.self == target {
		w.step = func() error { return nil }
		if inspect != nil {
			w.settle = func() error { return cmp.Or(window.Sync(), inspect(window.Local()), window.Sync()) }
		}
	}
	return w, window.LockAll()
}

func put(r *rank) (work, error) {
	out := r.buffer()
	return onWindow(r, func(w *mpi.Window[float64]) error {
		stamp(out, r.step)
		return cmp.Or(w.Put(out, target, 0), w.Flush(target))
	}, func(local []float64) error {
		return checkSum(local, r.step, min(r.step, 1))
	})
}

// get reads what the target wrote before the batch.
func get(r *rank) (work, error) {
	in, written := r.buffer(), 0
	w, err := onWindow(r, func(w *mpi.Window[float64]) error {
		in[0] = -1
		return cmp.Or(w.Get(in, target, 0), w.Flush(target), check(in, written))
	}, func(local []float64) error {
		stamp(local, r.step)
		return nil
	})
	if r.self != target {
		w.settle = func() error {
			written = r.step
			return nil
		}
	}
	return w, err
}

func putGet(r *rank) (work, error) {
	out, in := r.buffer(), r.buffer()
	w, err := onWindow(r, func(w *mpi.Window[float64]) error {
		stamp(out, r.step)
		return cmp.Or(w.Put(out, target, 0), w.Flush(target), w.Get(in, target, 0), w.Flush(target), check(in, r.step))
	}, nil)
	w.operations = 2
	return w, err
}

func accumulate(r *rank) (work, error) {
	out := r.buffer()
	return onWindow(r, func(w *mpi.Window[float64]) error {
		stamp(out, r.step)
		return cmp.Or(mpi.Accumulate(w, out, target, 0, mpi.AtomicSum), w.Flush(target))
	}, func(local []float64) error {
		return checkSum(local, 1, r.step)
	})
}

func fetchAdd(r *rank) (work, error) {
	return onWindow(r, func(w *mpi.Window[int64]) error {
		old, err := mpi.FetchAndOp(w, 1, target, 0, mpi.AtomicSum)
		return cmp.Or(err, expect(old, int64(r.step-1)))
	}, nil)
}

func compareSwap(r *rank) (work, error) {
	return onWindow(r, func(w *mpi.Window[int64]) error {
		old, err := mpi.CompareAndSwap(w, int64(r.step-1), int64(r.step), target, 0)
		return cmp.Or(err, expect(old, int64(r.step-1)))
	}, nil)
}
