package bench

import (
	"fmt"
	"io"
	"runtime"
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

// Run takes the turn on one rank of world. Rank 0 writes the batches to out.
func (t Turn) Run(world *mpi.Comm, out io.Writer) error {
	p, err := openProbe(t.Probe, world)
	if err != nil {
		return err
	}
	defer p.close()
	if world.Rank() != 0 {
		out = io.Discard
	}
	for _, c := range t.Cases {
		emit := func(b record.Batch) error {
			_, err := fmt.Fprintf(out, "%s %.5g %.3g\n", spell(c), b.Seconds, b.Probe)
			return err
		}
		if c == Census {
			err = census(world, emit)
		} else {
			err = t.measure(world, c, p, emit)
		}
		if err != nil {
			return fmt.Errorf("%v: %w", c, err)
		}
	}
	return world.Barrier()
}

func census(world *mpi.Comm, emit func(record.Batch) error) error {
	host, err := world.SplitByHost()
	if err != nil {
		return err
	}
	hosts, err := mpi.AllreduceValue(world, 1-min(host.Rank(), 1), mpi.Sum)
	if err = firstError(err, host.Free()); err != nil {
		return err
	}
	return emit(record.Batch{Seconds: float64(world.Size()), Probe: float64(hosts)})
}

func (t Turn) measure(world *mpi.Comm, c record.Case, p *probe, emit func(record.Batch) error) error {
	test, ok := testOf(c)
	if !ok || test.prepare == nil || test.Pair() && world.Size() != 2 || t.Native != nil && !RunsNatively(c, t.Native) {
		return fmt.Errorf("no such case for %d ranks", world.Size())
	}
	r, prepare := &rank{world: world, self: world.Rank(), size: world.Size(), n: int(c.Bytes / word)}, test.prepare
	if t.Native != nil {
		prepare = test.native.through(t.Native)
	}
	w, err := prepare(r)
	if err != nil {
		return err
	}
	runtime.GC() // the buffers of the case before are not this one's to collect
	steps, err := r.warmUp(w, t.Batch)
	if err != nil {
		return err
	}
	if test.gauge == tail {
		steps = max(steps, tailSteps)
	}
	for range t.Batches {
		b := record.Batch{Probe: p.delay()}
		if b.Seconds, err = r.batch(w, steps, test.gauge); err != nil {
			return err
		}
		if test.gauge == mean { // a stall in the warm-up must not leave every batch short
			steps = r.fill(t.Batch, b.Seconds)
		}
		b.Seconds /= float64(max(w.operations, 1))
		if err := emit(b); err != nil {
			return err
		}
	}
	return optional(w.close)
}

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
