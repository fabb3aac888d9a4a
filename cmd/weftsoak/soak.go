package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"text/tabwriter"
	"time"

	"github.com/weftmpi/weft/internal/trial"
	"github.com/weftmpi/weft/mpi"
)

// largest is above the size at which any transport or collective changes its method.
const largest = 4 << 20

// slack is the growth that is no leak: pools and rings fill up to a bound, but only when traffic happens to need them.
var slack = trial.Usage{Heap: 4 << 10, Private: 16 << 10, Shared: 8 << 10}

// result is a rank's account of the soak. Early is after a quarter of the time.
type result struct {
	Checked     int
	Early, Late trial.Usage
}

// soak is what each rank runs.
func (o options) soak(world *mpi.Comm) error {
	f, err := newFaults(world, o.seed)
	if err != nil {
		return err
	}
	traffic, start := trial.NewTraffic(world, o.seed, largest), time.Now()
	var own result
	if own.Early, err = o.runUntil(start.Add(o.time/4), world, traffic, f); err != nil {
		return err
	}
	if own.Late, err = o.runUntil(start.Add(o.time), world, traffic, f); err != nil {
		return err
	}
	own.Checked = traffic.Checked
	all, err := mpi.GatherValue(world, own, 0)
	if world.Rank() != 0 || err != nil {
		return err
	}
	fmt.Printf("%s, seed %d: %d rounds in %v, with %d ranks stopped and %d links down\n",
		o.transport, o.seed, traffic.Rounds, time.Since(start).Round(time.Second), f.stops, f.outages)
	return report(os.Stdout, all)
}

// runUntil runs rounds under faults until rank 0's clock says to stop, and then measures.
func (o options) runUntil(end time.Time, world *mpi.Comm, traffic *trial.Traffic, f *faults) (_ trial.Usage, err error) {
	mend := f.start()
	for more := true; more && err == nil; {
		if err = traffic.Round(); err == nil {
			time.Sleep(o.idle)
			more, err = mpi.BcastValue(world, time.Now().Before(end), 0)
		}
	}
	if err = errors.Join(err, mend()); err == nil {
		err = world.Barrier()
	}
	if err != nil {
		return trial.Usage{}, err
	}
	// No rank may start on the next windows while another counts the host's shared memory.
	usage, err := trial.Measure()
	return usage, errors.Join(err, world.Barrier())
}

// report prints a table, and returns an error for whatever has grown.
func report(out io.Writer, all []result) (grown error) {
	table, total := tabwriter.NewWriter(out, 0, 0, 3, ' ', tabwriter.AlignRight), 0
	fmt.Fprintln(table, "rank\tbytes checked\theap KiB\tprivate KiB\tshared KiB\tdescriptors\tgoroutines\t")
	for rank, r := range all {
		total += r.Checked
		fmt.Fprintf(table, "%d\t%d\t", rank, r.Checked)
		column := func(name string, early, late, slack int) {
			fmt.Fprintf(table, "%d -> %d\t", early, late)
			if late > early+slack {
				grown = errors.Join(grown, fmt.Errorf("rank %d's %s grew from %d to %d", rank, name, early, late))
			}
		}
		column("heap", r.Early.Heap, r.Late.Heap, slack.Heap)
		column("private memory", r.Early.Private, r.Late.Private, slack.Private)
		column("shared memory", r.Early.Shared, r.Late.Shared, slack.Shared)
		column("descriptors", r.Early.Descriptors, r.Late.Descriptors, len(all)-1) // udp connects a socket to each busy peer
		column("goroutines", r.Early.Goroutines, r.Late.Goroutines, slack.Goroutines)
		fmt.Fprintln(table)
	}
	fmt.Fprintf(table, "all\t%d\t\n", total)
	return errors.Join(table.Flush(), grown)
}
