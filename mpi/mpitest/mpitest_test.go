package mpitest_test

import (
	"fmt"
	"runtime"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/weftmpi/weft/mpi"
	"github.com/weftmpi/weft/mpi/mpitest"
)

// recording is a test whose outcome is only noted.
type recording struct {
	testing.TB
	mu              sync.Mutex
	log             strings.Builder
	failed, skipped bool
}

func (r *recording) Logf(format string, args ...any) {
	r.mu.Lock()
	defer r.mu.Unlock()
	fmt.Fprintf(&r.log, format+"\n", args...)
}

func (r *recording) Fail()             { r.mu.Lock(); r.failed = true; r.mu.Unlock() }
func (r *recording) FailNow()          { r.Fail(); runtime.Goexit() }
func (r *recording) Fatal(args ...any) { r.Logf("%v", args[0]); r.FailNow() }
func (r *recording) SkipNow()          { r.skipped = true; runtime.Goexit() }

func record(t *testing.T, ranks int, f func(testing.TB, *mpi.Comm)) *recording {
	r := &recording{TB: t}
	var done sync.WaitGroup
	done.Go(func() { mpitest.Run(r, ranks, f) })
	done.Wait()
	return r
}

func TestFailureReleasesTheOthers(t *testing.T) {
	r := record(t, 3, func(t testing.TB, world *mpi.Comm) {
		if world.Rank() == 1 {
			t.Fatal("the cause")
		}
		require.NoError(t, world.Barrier())
	})
	require.True(t, r.failed)
	require.Equal(t, "rank 1: the cause\n", r.log.String())
}

func TestSkipAndAbort(t *testing.T) {
	r := record(t, 2, func(t testing.TB, world *mpi.Comm) {
		if world.Rank() == 1 {
			t.Skip("not today")
		}
		require.NoError(t, world.Barrier())
	})
	require.True(t, r.skipped && !r.failed)

	r = record(t, 2, func(_ testing.TB, world *mpi.Comm) {
		if world.Rank() == 1 {
			world.Abort(7)
		}
	})
	require.True(t, r.failed)
	require.Contains(t, r.log.String(), "rank 1 aborted with status 7")
}

func TestHangFailsWithPendingCalls(t *testing.T) {
	r := record(t, 4, func(_ testing.TB, world *mpi.Comm) {
		if world.Rank() == 0 {
			var receiver sync.WaitGroup
			receiver.Go(func() { _, _ = mpi.Recv(world, []int{0}, 1, 1) })
			receiver.Wait()
			return
		}
		if world.Rank() == 1 {
			_ = mpi.Send(world, []int{0}, 0, 2)
		}
		_ = world.Barrier()
	})
	require.True(t, r.failed)
	require.Regexp(t, `^deadlock: .*
  rank 0: Recv at mpitest_test.go:\d+ on the world: waits for a message with tag 1 from rank 1
      near miss: a message of 8 bytes with tag 2 from rank 1
  ranks 1-3: Barrier at mpitest_test.go:\d+ on the world: waits in collective call 1, Barrier, for rank 0
  cycle: 0 -> 1 -> 0
`, r.log.String())
}

func TestSleepingGoroutineIsNoHang(t *testing.T) {
	mpitest.Run(t, 2, func(t testing.TB, world *mpi.Comm) {
		var sender sync.WaitGroup
		defer sender.Wait()
		sender.Go(func() {
			<-time.After(700 * time.Millisecond)
			require.NoError(t, mpi.SendValue(world, 1, 1-world.Rank(), 0))
		})
		_, _, err := mpi.RecvValue[int](world, 1-world.Rank(), 0)
		require.NoError(t, err)
	})
}
