package engine

import (
	"context"
	"errors"
	"fmt"
	"os"
	"sync/atomic"

	"github.com/weftmpi/weft/internal/callsite"
	"github.com/weftmpi/weft/transport"
)

// The kinds of error; package mpi documents them.
var (
	ErrTruncated = errors.New("message truncated")
	ErrMismatch  = errors.New("ranks disagree")
	ErrPeerLost  = transport.ErrPeerLost
	ErrInvalid   = errors.New("invalid call")
	ErrCancelled = errors.New("receive cancelled")
)

// Invalid returns an [ErrInvalid] with details.
func Invalid(format string, args ...any) error { return detail(ErrInvalid, format, args...) }

// Mismatch returns an [ErrMismatch] with details.
func Mismatch(format string, args ...any) error { return detail(ErrMismatch, format, args...) }

func detail(kind error, format string, args ...any) error {
	return fmt.Errorf("%w: %s", kind, fmt.Sprintf(format, args...))
}

// callError is an error that has reached the program.
type callError struct {
	site callsite.Site
	rank transport.Peer
	err  error
}

func (c *callError) Error() string {
	if c.site.Place == "" {
		return fmt.Sprintf("mpi.%s on rank %d: %v", c.site.Call, c.rank, c.err)
	}
	return fmt.Sprintf("mpi.%s on rank %d (%s): %v", c.site.Call, c.rank, c.site.Place, c.err)
}

func (c *callError) Unwrap() error { return c.err }

// Process is the world that Init has started, if any. It answers for calls on a nil communicator.
var Process atomic.Pointer[Comm]

// Fail gives an error its call and source line, and remembers it unless the program is prepared for it.
// It passes nil through, and needs no lock.
func (c *Comm) Fail(err error) error {
	if err == nil {
		return nil
	}
	return c.fail(err)
}

func (c *Comm) fail(err error) error {
	if c == nil {
		if c = Process.Load(); c == nil {
			return err
		}
	}
	e := c.engine
	if own, ok := err.(*callError); ok && own.site.Place == "" { //nolint:errorlint // only the outermost error can be replaced
		err = own.err // it is from a goroutine of Weft's, and the present call says more
	}
	if _, placed := errors.AsType[*callError](err); !placed {
		err = &callError{callsite.Here(), e.Self, err}
	}
	expected := errors.Is(err, ErrCancelled) || errors.Is(err, context.Canceled) || errors.Is(err, context.DeadlineExceeded)
	if !c.recoverable && !expected && e.fault.CompareAndSwap(nil, &err) {
		e.stopped.Store(true)
	}
	return err
}

// ready is the first step of every communication. It needs no lock.
func (c *Comm) ready() error {
	if c == nil || c.engine.stopped.Load() || c.core.freed.Load() {
		return c.unready()
	}
	return nil
}

func (c *Comm) unready() error {
	if c == nil {
		return Invalid("the communicator is nil")
	}
	if err := c.engine.answerFault(); err != nil {
		return err
	}
	return Invalid("the communicator has been freed")
}

// answerFault returns the reason why the engine was halted, or ends the job if an error is outstanding.
// The lock is not held.
func (e *Engine) answerFault() error {
	if err := e.lock(); err != nil {
		return err
	}
	e.unlock()
	if fault := e.fault.Load(); fault != nil {
		site := callsite.Here()
		e.Launcher.Abort(1, fmt.Sprintf("%v\n\tThe program went on to %s (%s), which ends the job. To survive errors, use Comm.Recoverable.",
			*fault, site.Call, site.Place))
	}
	return nil
}

// Halt makes the rank's present waits and all its later calls fail.
func (e *Engine) Halt(reason error) {
	if e.lock() == nil {
		e.halt = reason
		e.driver.WakeAll()
		e.stopped.Store(true)
		e.unlock()
	}
}

// Halted returns the reason that Halt was given, or nil.
func (e *Engine) Halted() error {
	e.driver.LockQuietly()
	defer e.driver.Unlock()
	return e.halt
}

// Abort ends the job.
func (c *Comm) Abort(code int, reason string) {
	if c == nil {
		if c = Process.Load(); c == nil {
			os.Exit(code)
		}
	}
	c.engine.Launcher.Abort(code, reason)
}
