// Package mpitest runs MPI ranks as goroutines under plain go test, so that the race detector, coverage
// and debuggers work as they do on any Go code.
package mpitest

import (
	"errors"
	"fmt"
	"os"
	"runtime"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/weftmpi/weft/internal/engine"
	"github.com/weftmpi/weft/internal/inprocess"
	"github.com/weftmpi/weft/internal/settings"
	"github.com/weftmpi/weft/mpi"
)

// Run calls f on each of the given number of ranks, and then finalizes them. The t that f gets is the
// test's, with the rank in its messages; ranks are not subtests.
//
// A rank that fails fatally, skips or aborts releases the others, whose calls then return errors. An error
// that a rank ignores fails the test, as it would end a job. So does a hang, with each rank's pending call.
// The WEFT_* variables apply: WEFT_SYNCHRONOUS=1, for one, exposes code that relies on buffered sends.
func Run(t testing.TB, ranks int, f func(t testing.TB, world *mpi.Comm)) {
	t.Helper()
	s, err := settings.Read(os.Getenv)
	if err != nil {
		t.Fatal(err)
	}
	if ranks < 1 {
		t.Fatalf("mpitest.Run needs at least one rank, not %d", ranks)
	}
	job := inprocess.Job{Ranks: ranks, Settings: s}
	if test, ok := t.(*testing.T); ok {
		if deadline, ok := test.Deadline(); ok {
			job.Deadline = deadline.Add(-min(10*time.Second, time.Until(deadline)/4))
		}
	}
	var skipped atomic.Bool
	err = job.Run(func(world *engine.Comm, fail func(error)) error {
		r := &rankT{TB: t, world: world, fail: fail, skipped: &skipped}
		f(r, (*mpi.Comm)(world))
		return nil
	})
	switch {
	case err == nil:
	case !errors.Is(err, errStopped):
		t.Fatal(err)
	case skipped.Load():
		t.SkipNow()
	default:
		t.FailNow()
	}
}

var errStopped = errors.New("a rank has stopped the test")

// rankT lets a rank end the test from a goroutine that is not the test's own.
type rankT struct {
	testing.TB
	world   *engine.Comm
	fail    func(error)
	skipped *atomic.Bool
}

// released ranks are silent: their errors only follow from the one that counts.
func (r *rankT) released() bool { return errors.Is(r.world.Engine().Halted(), inprocess.ErrReleased) }

func (r *rankT) log(text string) {
	r.Helper()
	if !r.released() {
		r.TB.Logf("rank %d: %s", r.world.Rank(), strings.TrimSuffix(text, "\n"))
	}
}

func (r *rankT) Fail() {
	if !r.released() {
		r.TB.Fail()
	}
}

func (r *rankT) FailNow() {
	r.Fail()
	r.fail(errStopped)
	runtime.Goexit()
}

func (r *rankT) SkipNow() {
	if !r.released() {
		r.skipped.Store(true)
	}
	r.fail(errStopped)
	runtime.Goexit()
}

func (r *rankT) Log(args ...any)   { r.Helper(); r.log(fmt.Sprintln(args...)) }
func (r *rankT) Error(args ...any) { r.Helper(); r.Log(args...); r.Fail() }
func (r *rankT) Fatal(args ...any) { r.Helper(); r.Log(args...); r.FailNow() }
func (r *rankT) Skip(args ...any)  { r.Helper(); r.Log(args...); r.SkipNow() }

func (r *rankT) Logf(format string, args ...any)   { r.Helper(); r.log(fmt.Sprintf(format, args...)) }
func (r *rankT) Errorf(format string, args ...any) { r.Helper(); r.Logf(format, args...); r.Fail() }
func (r *rankT) Fatalf(format string, args ...any) {
	r.Helper()
	r.Logf(format, args...)
	r.FailNow()
}
func (r *rankT) Skipf(format string, args ...any) {
	r.Helper()
	r.Logf(format, args...)
	r.SkipNow()
}
