// Package mpi is message passing for Go, with the semantics of the MPI standard.
//
// A program calls [Main], and is started on many ranks by gorun, or by any launcher that speaks PMI-1.
//
// # Buffers
//
// A buffer is a slice of any type without pointers, structs included, and its length is the count. The
// element type takes the place of an MPI datatype. Types match by their layout, so [3]float64 matches
// three float64s, int matches int64, and []byte matches anything. A [View] selects scattered elements.
//
// A call works in place when it is given the same slice twice or, where the lengths differ, the caller's
// own block of the larger one. Any other overlap is an error. A buffer that only the root uses may be
// nil on other ranks.
//
// # Errors
//
// An error is returned and also remembered: the rank's next communication, or [Finalize], ends the job
// with that error and its source line. So an unchecked error cannot turn into a hang or a wrong result.
// Errors on a [Comm.Recoverable] view, and those of a context, are only returned.
//
// # Goroutines
//
// Any goroutine may call. Only one at a time may be in a collective call on a given communicator.
// Transfers go on while the program computes, and a rank that waits for long takes no processor time.
package mpi

import (
	"fmt"
	"os"
	"runtime"
	"sync/atomic"

	"github.com/weftmpi/weft/internal/engine"
	"github.com/weftmpi/weft/internal/job"
	"github.com/weftmpi/weft/internal/startup"
)

// Values that stand for a rank or a tag. They are far from -1, so that a stray rank-1 is an error.
const (
	// AnySource makes a receive accept any sender.
	AnySource = engine.AnySource
	// AnyTag makes a receive accept any tag. Tags run from 0 to 2^31-1.
	AnyTag = engine.AnyTag
	// ProcNull is a rank with which communication succeeds at once and does nothing.
	ProcNull = engine.ProcNull
	// Undefined is the colour of a rank that joins no part in [Comm.Split], and the result where there is none.
	Undefined = engine.Undefined
)

// The kinds of error, for [errors.Is]. An error's text names the call, the ranks, the tag and the sizes.
var (
	// ErrTruncated means that a message was longer than its receive's buffer, which is left unchanged.
	ErrTruncated = engine.ErrTruncated
	// ErrMismatch means that ranks disagree on an element type, or on a collective's kind, root, count or [Op].
	ErrMismatch = engine.ErrMismatch
	// ErrPeerLost means that a rank that is needed has finalized, died or become unreachable.
	ErrPeerLost = engine.ErrPeerLost
	// ErrInvalid means that a call's arguments are wrong, or that it came at the wrong time.
	ErrInvalid = engine.ErrInvalid
	// ErrCancelled ends a receive that [Request.Cancel] has withdrawn.
	ErrCancelled = engine.ErrCancelled
)

var initialised atomic.Bool

// Main calls [Init], f and [Finalize]. An error or a panic on one rank ends the whole job.
func Main(f func(world *Comm) error) {
	world, launcher, err := start()
	if err == nil {
		err = f(world)
	}
	if err == nil {
		err = Finalize()
	}
	switch {
	case err == nil:
	case launcher != nil && !finalized.Load():
		launcher.Abort(1, err.Error())
	default:
		fmt.Fprintln(os.Stderr, "weft:", err)
		os.Exit(1)
	}
}

// Init joins the job and returns the communicator of all its ranks (MPI_Init_thread, MPI_COMM_WORLD).
// Without a launcher the job has one rank. It raises GOMAXPROCS from 1 to 2 unless the environment sets
// it, so that transfers can go on beside the program.
func Init() (world *Comm, err error) {
	world, _, err = start()
	return world, err
}

func start() (_ *Comm, launcher *job.Job, err error) {
	if initialised.Swap(true) {
		return nil, nil, engine.Process.Load().Fail(engine.Invalid("Init has been called already"))
	}
	if runtime.GOMAXPROCS(0) == 1 && os.Getenv("GOMAXPROCS") == "" {
		runtime.GOMAXPROCS(2)
	}
	var world *engine.Comm
	if launcher, err = job.Join(); err == nil {
		world, err = startup.StartProcess(launcher)
	}
	if err != nil {
		return nil, launcher, fmt.Errorf("mpi.Init: %w", err)
	}
	return (*Comm)(world), launcher, nil
}

var finalized atomic.Bool

// Finalize returns when all ranks have called it (MPI_Finalize). Its error names the requests that are
// unfinished and the messages that were never received.
func Finalize() error {
	world := engine.Process.Load()
	if world == nil {
		return engine.Invalid("mpi.Finalize was called without Init")
	}
	defer finalized.Store(true)
	return world.Engine().Finalize()
}
