package bench

import (
	"fmt"
	"io"
	"runtime"

	"github.com/weftmpi/weft/bench/record"
	"github.com/weftmpi/weft/mpi"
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
	r, prepare := newRank(world, c), test.prepare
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
