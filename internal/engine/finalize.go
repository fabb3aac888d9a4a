package engine

import (
	"errors"
	"fmt"
	"maps"
	"runtime"
	"slices"
	"strings"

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
	if err := e.settle(); err != nil {
		return e.world.fail(err)
	}
	for (*source)(e).Poll() {
		runtime.Gosched()
	}
	leftovers := e.leftovers()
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

// maxListed bounds the items of one kind in a report.
const maxListed = 8

func (e *Engine) leftovers() error {
	var requests, messages []string
	var errs []error
	kind := ErrInvalid
	for _, o := range e.ops.all {
		switch {
		case o.state == done && o.err != nil && !o.comm.recoverable && !errors.Is(o.err, ErrCancelled):
			errs = append(errs, fmt.Errorf("a request that nobody waited for: %w", o.err))
		case o.state == unused || o.detached || o.comm.contextError() != nil:
		case o.state != done:
			requests = append(requests, "a request that "+o.needs(nil)[0].String())
		case o.role == receiving && o.err == nil && !o.awaited:
			requests = append(requests, fmt.Sprintf("a receive with tag %d from rank %d that nobody waited for", o.status.Tag, o.status.Source))
		}
	}
	for _, m := range slices.AppendSeq(slices.Collect(e.unexpected.All()), maps.Keys(e.claimed)) {
		if m.header.context == recordContext {
			continue
		}
		text := fmt.Sprintf("%s from rank %d", m.describe(), m.from.id)
		if h := &m.header; h.context.collective() {
			kind = ErrMismatch
			if own := e.lately[uint(h.tag)%uint(len(e.lately))]; own.context == h.context && own.tag == h.tag {
				text += fmt.Sprintf(", where rank %d called %v", e.Self, own.label)
			}
		}
		messages = append(messages, text)
	}
	if requests != nil {
		errs = append(errs, detail(ErrInvalid, "unfinished: %s", some(requests)))
	}
	if messages != nil {
		errs = append(errs, detail(kind, "never received: %s", some(messages)))
	}
	errs = errs[:min(len(errs), maxListed)]
	for _, c := range e.boards {
		errs = append(errs, (*board)(c).audit())
	}
	return errors.Join(errs...)
}

func some(items []string) string {
	if len(items) > maxListed {
		items = append(items[:maxListed:maxListed], fmt.Sprintf("and %d more", len(items)-maxListed))
	}
	return strings.Join(items, "; ")
}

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

// Engine returns the engine that a communicator belongs to.
func (c *Comm) Engine() *Engine { return c.engine }
