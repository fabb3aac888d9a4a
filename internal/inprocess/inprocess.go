// Package inprocess runs a job whose ranks are goroutines, for tests.
package inprocess

import (
	"errors"
	"fmt"
	"runtime"
	"slices"
	"sync"
	"time"

	"github.com/weftmpi/weft/internal/diagnose"
	"github.com/weftmpi/weft/internal/engine"
	"github.com/weftmpi/weft/internal/settings"
	"github.com/weftmpi/weft/internal/startup"
	"github.com/weftmpi/weft/transport"
	"github.com/weftmpi/weft/transport/ships"
)

// ErrReleased ends the calls of the other ranks when one has failed.
var ErrReleased = errors.New("another rank has failed")

// Job describes a job.
type Job struct {
	Ranks    int
	Settings settings.Settings
	// Openers replace the registered transports of their names. Without any, ships runs in Go memory.
	Openers map[string]transport.Opener
	// Deadline, unless it is zero, ends the job with a report.
	Deadline time.Time
}

// Run runs f on every rank, and Finalize. It returns the first failure: an error that f returns or that
// any goroutine passes to fail, an Abort, a hang, or a rank that exits. That releases the other ranks.
func (j Job) Run(f func(world *engine.Comm, fail func(error)) error) error {
	if j.Openers == nil {
		j.Openers = map[string]transport.Opener{ships.Name: ships.InProcess()}
	}
	r := &run{
		size: j.Ranks, cards: make([][]byte, j.Ranks), engines: make([]*engine.Engine, j.Ranks),
		goroutines: map[diagnose.GoroutineID]int{}, older: map[diagnose.GoroutineID]bool{},
	}
	r.changed.L = &r.mu
	for _, g := range diagnose.Goroutines() {
		r.older[g.ID] = true
	}
	var ranks sync.WaitGroup
	for rank := range j.Ranks {
		ranks.Go(func() {
			err := fmt.Errorf("rank %d ended early", rank)
			defer func() { r.fail(err) }()
			err = j.runRank(&member{r, rank}, f)
		})
	}
	ended := make(chan struct{})
	go func() {
		ranks.Wait()
		close(ended)
	}()
	r.watch(ended, j.Deadline)
	for _, e := range r.started() {
		if e != nil {
			r.fail(e.Close())
		}
	}
	return r.failed()
}

func (j Job) runRank(m *member, f func(*engine.Comm, func(error)) error) error {
	world, err := startup.Start(m, j.Settings, startup.Options{Openers: j.Openers, InProcess: true})
	if err != nil {
		return err
	}
	m.mu.Lock()
	m.engines[m.rank], m.goroutines[diagnose.Current()] = world.Engine(), m.rank
	m.mu.Unlock()
	if err := m.Barrier(); err != nil {
		return err
	}
	if err := f(world, m.fail); err != nil {
		return err
	}
	return world.Engine().Finalize()
}

// run is the launcher.
type run struct {
	mu       sync.Mutex
	changed  sync.Cond
	size     int
	arrived  int
	round    int
	cards    [][]byte
	gathered [][]byte
	engines  []*engine.Engine
	failure  error

	goroutines map[diagnose.GoroutineID]int  // those of the ranks
	older      map[diagnose.GoroutineID]bool // those from before the job
}

func (r *run) started() []*engine.Engine {
	r.mu.Lock()
	defer r.mu.Unlock()
	return slices.Clone(r.engines)
}

func (r *run) failed() error {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.failure
}

func (r *run) fail(err error) {
	r.mu.Lock()
	if err == nil || r.failure != nil {
		r.mu.Unlock()
		return
	}
	r.failure = err
	engines := slices.Clone(r.engines)
	r.changed.Broadcast()
	r.mu.Unlock()
	for _, e := range engines {
		if e != nil {
			e.Halt(ErrReleased)
		}
	}
}

// member is a rank's [startup.Launcher].
type member struct {
	*run
	rank int
}

func (m *member) Rank() int       { return m.rank }
func (m *member) Size() int       { return m.size }
func (m *member) Finalize() error { return nil }

func (m *member) Allgather(card []byte) ([][]byte, error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	round := m.round
	m.cards[m.rank] = card
	if m.arrived++; m.arrived == m.size {
		m.arrived, m.round, m.gathered = 0, round+1, slices.Clone(m.cards)
		m.changed.Broadcast()
	}
	for m.round == round {
		if m.failure != nil {
			return nil, ErrReleased
		}
		m.changed.Wait()
	}
	return slices.Clone(m.gathered), nil
}

func (m *member) Barrier() error {
	_, err := m.Allgather(nil)
	return err
}

func (m *member) Abort(code int, reason string) {
	m.fail(fmt.Errorf("rank %d aborted with status %d: %s", m.rank, code, reason))
	runtime.Goexit()
}
