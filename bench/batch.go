package bench

import (
	"slices"
	"time"

	"golang.org/x/sys/unix"

	"github.com/weftmpi/weft/bench/record"
	"github.com/weftmpi/weft/mpi"
)

// A rank is one process's part in one case.
type rank struct {
	world      *mpi.Comm
	self, size int
	n          int // the case's size, in elements
	step       int // counts from 1, alike on all ranks, so that no two steps move the same data
}

func newRank(world *mpi.Comm, c record.Case) *rank {
	return &rank{world: world, self: world.Rank(), size: world.Size(), n: int(c.Bytes / word)}
}

// work is a test that is ready to run. Every rank makes the same calls.
type work struct {
	step       func() error
	operations int          // in a step, if more than one
	finish     func() error // optional: runs, untimed, after a batch's last step and before any call of MPI
	settle     func() error // optional: runs, untimed, before the first batch and after each
	close      func() error // optional
}

// A gauge is the way in which a batch becomes a figure.
type gauge int

const (
	mean      gauge = iota // the slowest rank's time for all the steps
	median                 // of rank 0's steps, each timed alone
	tail                   // their 99th percentile
	processor              // all ranks' processor time
)

const (
	// tailSteps is the fewest that have a 99th percentile.
	tailSteps = 100
	// A case first moves this many elements, in at most so many steps, to touch a library's rings and pools.
	coldElements, coldSteps = 1 << 15, 32
)

func optional(f func() error) error {
	if f == nil {
		return nil
	}
	return f()
}

// warmUp returns the number of steps that fill a batch. The first steps, which touch new memory and may
// make connections, do not count.
func (r *rank) warmUp(w work, batch time.Duration) (int, error) {
	if err := optional(w.settle); err != nil {
		return 0, err
	}
	cold := min(coldElements/max(r.n*max(w.operations, 1), 1)+1, coldSteps)
	if _, err := r.batch(w, cold, mean); err != nil {
		return 0, err
	}
	for steps := 2; ; steps *= 4 {
		each, err := r.batch(w, steps, mean)
		if err != nil {
			return 0, err
		}
		if each*float64(steps) >= batch.Seconds()/4 {
			return r.fill(batch, each), nil
		}
	}
}

// fill returns how many steps of that many seconds make a batch, with every rank the root equally often.
func (r *rank) fill(batch time.Duration, each float64) int {
	return (int(batch.Seconds()/each)/r.size + 1) * r.size
}

// batch returns the seconds of one step, the same on every rank.
func (r *rank) batch(w work, steps int, g gauge) (float64, error) {
	var ends []time.Duration
	if g == median || g == tail {
		ends = slices.Repeat([]time.Duration{1}, steps) // written, so that no page fault is timed
	}
	if err := r.world.Barrier(); err != nil {
		return 0, err
	}
	timed := ends != nil && r.self == 0
	used, start := processorTime(), time.Now()
	for i := range steps {
		r.step++
		if err := w.step(); err != nil {
			return 0, err
		}
		if timed {
			ends[i] = time.Since(start)
		}
	}
	own, combine := time.Since(start).Seconds()/float64(steps), mpi.Max[float64]
	switch g {
	case processor:
		own, combine = (processorTime()-used).Seconds()/float64(steps), mpi.Sum
	case median:
		own = percentile(ends, 50)
	case tail:
		own = percentile(ends, 99)
	}
	if err := optional(w.finish); err != nil {
		return 0, err
	}
	all, err := mpi.AllreduceValue(r.world, own, combine)
	return all, firstError(err, optional(w.settle))
}

// percentile is of the lengths of steps, given the times at which they ended.
func percentile(ends []time.Duration, percent int) float64 {
	for i := len(ends) - 1; i > 0; i-- {
		ends[i] -= ends[i-1]
	}
	slices.Sort(ends)
	return ends[(len(ends)-1)*percent/100].Seconds()
}

func processorTime() time.Duration {
	var t unix.Timespec
	_ = unix.ClockGettime(unix.CLOCK_PROCESS_CPUTIME_ID, &t) // fails only for an unknown clock
	return time.Duration(t.Nano())
}
