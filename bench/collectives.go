package bench

import "github.com/weftmpi/weft/mpi"

// A manner says whether a collective is called, or started and then waited for.
type manner bool

const (
	blocking manner = false
	started  manner = true
)

// A shape says whether the parts of a collective are alike. If not, every other one is halved.
type shape bool

const (
	even   shape = false
	uneven shape = true
)

func (r *rank) root() int { return r.step % r.size }

// parts returns a buffer with a part for each rank. Shift says which of them are halved.
func (r *rank) parts(s shape, shift int) ([]float64, [][]float64) {
	return cut(r.size, func(i int) int {
		if s == uneven && (i+shift)%2 == 1 {
			return r.n - r.n/2
		}
		return r.n
	})
}

func barrier(m manner) func(*rank) (work, error) {
	return func(r *rank) (work, error) {
		if m == started {
			return work{step: func() error { return failure(r.world.Ibarrier().Wait()) }}, nil
		}
		return work{step: r.world.Barrier}, nil
	}
}

func bcast(m manner) func(*rank) (work, error) {
	return func(r *rank) (work, error) {
		data := r.buffer()
		return work{step: func() error {
			if r.self == r.root() {
				stamp(data, r.step)
			}
			if m == started {
				return firstError(failure(mpi.Ibcast(r.world, data, r.root()).Wait()), check(data, r.step))
			}
			return firstError(mpi.Bcast(r.world, data, r.root()), check(data, r.step))
		}}, nil
	}
}

// summing is the work of a reduction, which returns how many ranks' stamps the caller should have got.
func (r *rank) summing(reduction func(out, in []float64) (terms int, err error)) (work, error) {
	out, in := r.buffer(), r.buffer()
	return work{step: func() error {
		stamp(out, r.step+r.self)
		terms, err := reduction(out, in)
		if err != nil || terms == 0 {
			return err
		}
		return checkSum(in, r.step, terms)
	}}, nil
}

func reduce(r *rank) (work, error) {
	return r.summing(func(out, in []float64) (terms int, err error) {
		root := r.root()
		if r.self == root {
			terms = r.size
		}
		return terms, mpi.Reduce(r.world, out, in, mpi.Sum, root)
	})
}

func allreduce(m manner) func(*rank) (work, error) {
	return func(r *rank) (work, error) {
		return r.summing(func(out, in []float64) (int, error) {
			if m == started {
				return r.size, failure(mpi.Iallreduce(r.world, out, in, mpi.Sum).Wait())
			}
			return r.size, mpi.Allreduce(r.world, out, in, mpi.Sum)
		})
	}
}

func scan(r *rank) (work, error) {
	return r.summing(func(out, in []float64) (int, error) { return r.self + 1, mpi.Scan(r.world, out, in, mpi.Sum) })
}

func exscan(r *rank) (work, error) {
	return r.summing(func(out, in []float64) (int, error) { return r.self, mpi.Exscan(r.world, out, in, mpi.Sum) })
}

func reduceScatter(r *rank) (work, error) {
	out, parts := r.parts(even, 0)
	in := r.buffer()
	return work{step: func() error {
		stampParts(parts, r.step+r.self)
		return firstError(mpi.ReduceScatter(r.world, out, in, nil, mpi.Sum), checkSum(in, r.step+r.self, r.size))
	}}, nil
}

func gather(s shape) func(*rank) (work, error) {
	return func(r *rank) (work, error) {
		in, parts := r.parts(s, 0)
		out := make([]float64, len(parts[r.self]))
		return work{step: func() (err error) {
			root := r.root()
			stamp(out, r.step+r.self)
			if s == uneven {
				err = mpi.Gatherv(r.world, out, parts, root)
			} else {
				err = mpi.Gather(r.world, out, in, root)
			}
			if err != nil || r.self != root {
				return err
			}
			return checkParts(parts, r.step)
		}}, nil
	}
}

func scatter(s shape) func(*rank) (work, error) {
	return func(r *rank) (work, error) {
		out, parts := r.parts(s, 0)
		in := make([]float64, len(parts[r.self]))
		return work{step: func() (err error) {
			root := r.root()
			if r.self == root {
				stampParts(parts, r.step)
			}
			if s == uneven {
				err = mpi.Scatterv(r.world, parts, in, root)
			} else {
				err = mpi.Scatter(r.world, out, in, root)
			}
			return firstError(err, check(in, r.step+r.self))
		}}, nil
	}
}

func allgather(s shape) func(*rank) (work, error) {
	return func(r *rank) (work, error) {
		in, parts := r.parts(s, 0)
		out := make([]float64, len(parts[r.self]))
		return work{step: func() (err error) {
			stamp(out, r.step+r.self)
			if s == uneven {
				err = mpi.Allgatherv(r.world, out, parts)
			} else {
				err = mpi.Allgather(r.world, out, in)
			}
			return firstError(err, checkParts(parts, r.step))
		}}, nil
	}
}

func alltoall(s shape, m manner) func(*rank) (work, error) {
	return func(r *rank) (work, error) {
		out, outParts := r.parts(s, r.self)
		in, inParts := r.parts(s, r.self)
		return r.transposing(outParts, inParts, func() error {
			switch {
			case s == uneven:
				return mpi.Alltoallv(r.world, outParts, inParts)
			case m == started:
				return failure(mpi.Ialltoall(r.world, out, in).Wait())
			}
			return mpi.Alltoall(r.world, out, in)
		})
	}
}

// transposing is the work of an exchange that moves part j of rank i to part i of rank j.
func (r *rank) transposing(out, in [][]float64, exchange func() error) (work, error) {
	return work{step: func() error {
		for i, part := range out {
			stamp(part, r.step+i*r.size+r.self)
		}
		return firstError(exchange(), checkParts(in, r.step+r.self*r.size))
	}}, nil
}
