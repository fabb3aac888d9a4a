package main

import (
	"errors"
	"math/rand/v2"
	"os"
	"syscall"
	"time"

	"github.com/weftmpi/weft/mpi"
)

// The longest pause between two faults, and the longest fault.
const (
	maxCalm  = 2 * time.Second
	maxFault = 500 * time.Millisecond
)

// faults is rank 0's means to harm the job. On the other ranks it has none.
type faults struct {
	random         *rand.Rand
	ranks          []*os.Process // all but rank 0
	ports          []port
	stops, outages int
}

// A port of the emulated switch is set up or down by calling it.
type port func(up bool) error

// newFaults is a collective call. It relies on all ranks being processes of one machine.
func newFaults(world *mpi.Comm, seed uint64) (*faults, error) {
	f := &faults{random: rand.New(rand.NewPCG(0, seed))}
	pids, err := mpi.GatherValue(world, os.Getpid(), 0)
	if world.Rank() != 0 || err != nil {
		return f, err
	}
	for _, pid := range pids[1:] {
		rank, err := os.FindProcess(pid)
		if err != nil {
			return nil, err
		}
		f.ranks = append(f.ranks, rank)
	}
	f.ports, err = switchPorts()
	return f, err
}

// start causes one fault after another until mend is called, which returns once all is well again.
func (f *faults) start() (mend func() error) {
	stop, ended := make(chan struct{}), make(chan error, 1)
	go func() {
		var err error
		for f.ranks != nil && err == nil {
			select {
			case <-stop:
				ended <- nil
				return
			case <-time.After(f.within(maxCalm)):
				err = f.strike()
			}
		}
		ended <- err
	}()
	return func() error {
		close(stop)
		return <-ended
	}
}

func (f *faults) within(most time.Duration) time.Duration {
	return time.Duration(f.random.Int64N(int64(most)))
}

func (f *faults) strike() error {
	i := f.random.IntN(len(f.ranks) + len(f.ports))
	if i < len(f.ranks) {
		f.stops++
		err := f.ranks[i].Signal(syscall.SIGSTOP)
		time.Sleep(f.within(maxFault))
		return errors.Join(err, f.ranks[i].Signal(syscall.SIGCONT))
	}
	f.outages++
	set := f.ports[i-len(f.ranks)]
	err := set(false)
	time.Sleep(f.within(maxFault))
	return errors.Join(err, set(true))
}
