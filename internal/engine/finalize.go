package engine

import (
	"errors"
	"fmt"
	"runtime"
	"slices"

	"github.com/weftmpi/weft/internal/profile"
	"github.com/weftmpi/weft/transport"
)

// Finalize ends the rank's part in the job. It serves the others until all have called it, and then
// reports what was left unfinished.
func (e *Engine) Finalize() error {
	if err := e.answerFault(); err != nil {
		return e.world.fail(err)
	}
	var record profile.Rank
	if e.recording != nil {
		record = e.recorded()
	}
	if err := e.announce(); err != nil {
		return e.world.fail(err)
	}
	unflushed := e.flushWindows()
	if err := e.settle(); err != nil {
		return e.world.fail(err)
	}
	for (*source)(e).Poll() {
		runtime.Gosched()
	}
	leftovers := errors.Join(unflushed, e.leftovers())
	e.publishing = true
	e.unlock()
	if e.recording != nil {
		leftovers = errors.Join(leftovers, e.publish(record))
		if err := e.settle(); err != nil {
			return e.world.fail(errors.Join(leftovers, err))
		}
		e.unlock()
	}
	return e.world.Fail(errors.Join(leftovers, e.Close(), e.Launcher.Finalize()))
}

// flushWindows completes what the program has left in its windows, and returns one failure. It takes the lock.
func (e *Engine) flushWindows() (failure error) {
	if err := e.lock(); err != nil {
		return err
	}
	defer e.unlock()
	for _, w := range e.windows {
		if err := w.drain(); err != nil && !w.comm.recoverable {
			failure = fmt.Errorf("a one-sided operation that nobody flushed: %w", err)
		}
	}
	return failure
}

// settle takes the lock once every rank has seen its last messages off.
func (e *Engine) settle() error {
	err := e.lock()
	if err == nil {
		// What was sent to a lost peer has been dropped, and the barrier may wait for that peer for ever.
		if err = e.wait((*drained)(e), nil); err == nil {
			err = e.loss
		}
		e.unlock()
	}
	if err == nil {
		err = e.Launcher.Barrier()
	}
	if err == nil {
		err = e.lock()
	}
	return err
}

// announce tells those who wait for this rank that they do so in vain.
func (e *Engine) announce() error {
	if err := e.lock(); err != nil {
		return err
	}
	defer e.unlock()
	if e.finalizing {
		return Invalid("Finalize has been called already")
	}
	e.finalizing = true
	e.stalls.Add(1)
	for _, c := range e.boards {
		(*board)(c).finish()
	}
	for _, p := range e.peers {
		if p != nil && p.watching {
			e.tell(p, header{word: uint32(kindFinalized)})
		}
	}
	return nil
}

type drained Engine

func (d *drained) Met() bool {
	return len(d.due) == 0 && !slices.ContainsFunc(d.polled, func(t transport.Transport) bool { return t.Backlog() != transport.Drained })
}

func (*drained) needs(list []need) []need { return list }

// Close releases the rank's resources without regard for the other ranks.
func (e *Engine) Close() error {
	e.Halt(Invalid("Finalize has been called"))
	e.driver.Lock()
	for e.waiting > 0 {
		e.driver.Unlock()
		runtime.Gosched()
		e.driver.Lock()
	}
	closed := e.closed
	e.closed = true
	e.driver.Unlock()
	if closed {
		return nil
	}
	e.driver.Stop()
	var errs []error
	for _, c := range e.Carriers {
		errs = append(errs, c.Close())
	}
	return errors.Join(errs...)
}
