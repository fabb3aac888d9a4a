package mpi_test

import (
	"fmt"
	"math"
	"runtime"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/weftmpi/weft/internal/inprocess"
	"github.com/weftmpi/weft/internal/settings"
	"github.com/weftmpi/weft/mpi"
)

func errorOf[T any](_ T, err error) error { return err }

func TestMisuseIsAnError(t *testing.T) {
	require.NoError(t, onShips(2, func(t require.TestingT, c *mpi.Comm) {
		c = c.Recoverable()
		buf, freed := make([]int, 8), must(c.Dup())(t)
		require.NoError(t, freed.Free())
		type node struct{ Inner struct{ Name string } }
		type hidden struct {
			When  time.Time
			count int
		}
		type link struct{ Next *link }
		loop := &link{}
		loop.Next = loop
		var null *mpi.Comm
		for want, err := range map[string]error{
			"rank -1 is not one":          mpi.Send(c, buf, -1, 0),
			"use ProcNull":                mpi.Send(c, buf, 2, 0),
			"rank 2 is not one":           errorOf(mpi.Irecv(c, buf, 2, 0).Wait()),
			"rank AnySource is not":       mpi.Send(c, buf, mpi.AnySource, 0),
			"tag AnyTag is not":           mpi.Send(c, buf, 0, mpi.AnyTag),
			"tag -1 is not":               errorOf(mpi.Recv(c, buf, 0, -1)),
			"tag 2147483648":              mpi.Send(c, buf, 0, math.MaxInt32+1),
			"node.Inner.Name is a str":    mpi.Send(c, []node{{}}, 0, 0),
			"holds a pointer":             mpi.Bcast(c, []*int{nil}, 0),
			"root 2":                      mpi.Bcast(c, buf, 2),
			"8 and 7 elements":            mpi.Allreduce(c, buf, make([]int, 7), mpi.Sum),
			"operation is nil":            mpi.Allreduce(c, buf, buf, nil),
			"needs 3 for each of 2":       mpi.Allgather(c, make([]int, 3), buf),
			"do not divide":               mpi.Alltoall(c, buf[:3], buf[:3]),
			"the buffers overlap":         mpi.Allreduce(c, buf[:4], buf[1:5], mpi.Sum),
			"overlap; to work":            mpi.Allgather(c, buf[4-4*c.Rank():][:4], buf),
			"give the same slice":         errorOf(mpi.Sendrecv(c, buf[:4], 0, 0, buf[1:5], 0, 0)),
			"own block of":                mpi.Alltoallv(c, [][]int{buf[:1], buf[1:2]}, [][]int{buf[1:2], buf[:1]}),
			"two parts":                   mpi.Allgatherv(c, []int{1, 2}, [][]int{buf[:2], buf[1:3]}),
			"use the call that ends in v": mpi.Gather(c, make([]int, 3), buf, c.Rank()),
			"ranks; to work in place":     mpi.Allgather(c, buf, buf),
			"has 1 parts":                 mpi.Alltoallv(c, [][]int{buf}, [][]int{nil, nil}),
			"counts [1 1] do not cut":     mpi.ReduceScatter(c, buf, []int{0}, []int{1, 1}, mpi.Sum),
			"needs a buffer of 9":         mpi.ViewOf(buf, mpi.Strided(0, 3, 1, 4)).Send(c, 0, 0),
			"no buffer holds":             mpi.ViewOf(buf, mpi.Strided(0, 3, 1, math.MaxInt)).Send(c, 0, 0),
			"elements overlap":            errorOf(mpi.ViewOf(buf, mpi.Indexed([]int{1, 1}, nil)).Recv(c, 0, 0)),
			"does not fit an array":       mpi.ViewOf(buf, mpi.Subarray([]int{2, 4}, []int{1, 0}, []int{2, 1})).Send(c, 0, 0),
			"communicator has been free":  freed.Barrier(),
			"freed already":               freed.Free(),
			"world cannot be freed":       c.Free(),
			"communicator is nil":         errorOf(mpi.Isend(null, buf, 0, 0).Wait()),
			"color -1":                    errorOf(c.Split(-1, 0)),
			"listed twice":                errorOf(c.Create(mpi.Group{0, 0})),
			"does not fit 2 ranks":        errorOf(c.Cart([]int{3}, nil)),
			"cannot allocate -1":          errorOf(mpi.AllocWindow[int](c, -1)),
			"not from Alloc":              mpi.Free(c, buf),
			"hidden.count would be lost":  mpi.SendObject(c, map[string][]hidden{"": {{time.Now(), 0}, {count: 1}}}, 0, 0),
			"contains itself":             mpi.SendObject(c, loop, 0, 0),
			"cannot encode a chan int":    mpi.SendObject(c, make(chan int), 0, 0),
		} {
			require.ErrorIs(t, err, mpi.ErrInvalid, want)
			require.ErrorContains(t, err, want)
		}
		require.NoError(t, c.Barrier())
	}))
}

func TestOwnPartOfAnotherLengthIsRefused(t *testing.T) {
	for ranks := 1; ranks <= 3; ranks++ {
		require.NoError(t, onShips(ranks, func(t require.TestingT, c *mpi.Comm) {
			c = c.Recoverable()
			own := func(n int) [][]int32 {
				parts := make([][]int32, ranks)
				parts[c.Rank()] = make([]int32, n)
				return parts
			}
			for sent, expected := range map[int]int{3: 2, 0: 1} {
				for _, err := range []error{
					mpi.Gatherv(c, make([]int32, sent), own(expected), c.Rank()),
					mpi.Scatterv(c, own(sent), make([]int32, expected), c.Rank()),
					mpi.Allgatherv(c, make([]int32, sent), own(expected)),
					mpi.Alltoallv(c, own(sent), own(expected)),
				} {
					require.ErrorIs(t, err, mpi.ErrInvalid)
					require.ErrorContains(t, err, fmt.Sprintf("sends itself %d elements, but expects %d", sent, expected))
				}
			}
		}))
	}
}

func TestIgnoredErrorEndsTheJob(t *testing.T) {
	for _, goesOn := range []bool{true, false} {
		err := onShips(2, func(t require.TestingT, c *mpi.Comm) {
			dup := must(c.Dup())(t)
			defer dup.Free()
			if c.Rank() == 1 {
				_ = mpi.Send(c, []int{1}, 5, 0)
			}
			if goesOn {
				_ = c.Barrier()
			}
		})
		require.Regexp(t, `rank 1 aborted.*mpi.Send on rank 1 \(errors_test.go:\d+\): invalid call: rank 5`, err)
	}
}

func TestTwoCollectivesAtOnce(t *testing.T) {
	inside, refused := make(chan struct{}), make(chan struct{})
	require.NoError(t, onShips(2, func(t require.TestingT, c *mpi.Comm) {
		var second sync.WaitGroup
		defer second.Wait()
		var once sync.Once
		op := mpi.Sum[int]
		if c.Rank() == 0 {
			op = func(_, _, _ []int) { once.Do(func() { close(inside); <-refused }) }
			second.Go(func() {
				defer close(refused)
				<-inside
				require.ErrorContains(t, c.Recoverable().Barrier(), "another goroutine")
			})
		}
		must(mpi.AllreduceValue(c, 1, op))(t)
	}))
}

func TestWaitingForFinalizedRank(t *testing.T) {
	for name, wait := range map[string]func(*mpi.Comm) error{
		"Recv":    func(c *mpi.Comm) error { return errorOf(mpi.Recv(c, []int{0}, 1, 0)) },
		"Ssend":   func(c *mpi.Comm) error { return mpi.Ssend(c, []int{0}, 1, 0) },
		"Barrier": func(c *mpi.Comm) error { return c.Barrier() },
	} {
		require.NoError(t, onShips(2, func(t require.TestingT, c *mpi.Comm) {
			if c.Rank() == 0 {
				err := wait(c.Recoverable())
				require.ErrorIs(t, err, mpi.ErrPeerLost)
				require.Regexp(t, "mpi."+name+" .*rank 1, which has called Finalize", err)
			}
		}))
	}
}

func TestFinalizeNamesLeftovers(t *testing.T) {
	err := onShips(2, func(t require.TestingT, c *mpi.Comm) {
		if c.Rank() == 0 {
			require.NoError(t, mpi.Send(c, []int{1, 2}, 1, 7))
		} else {
			mpi.Irecv(c, []int{0}, 0, 8)
		}
	})
	require.ErrorContains(t, err, "unfinished: a request that waits for a message with tag 8 from rank 0")
	require.ErrorContains(t, err, "never received: a message of 16 bytes with tag 7 from rank 0")
}

func TestForgottenWaitFailsEveryTime(t *testing.T) {
	require.ErrorContains(t, onShips(1, func(t require.TestingT, c *mpi.Comm) {
		mpi.Irecv(c, []int{0}, mpi.ProcNull, 2)
		mpi.Irecv(c, []int{0}, 0, 3)
		require.NoError(t, mpi.Ssend(c, []int{1}, 0, 3))
	}), "unfinished: a receive with tag 3 from rank 0 that nobody waited for")
}

func TestWrongTagIsANearMiss(t *testing.T) {
	require.ErrorContains(t, onShips(2, func(t require.TestingT, c *mpi.Comm) {
		if c.Rank() == 0 {
			require.NoError(t, mpi.SendValue(c, 1, 1, 1))
		} else {
			_, _ = mpi.Recv(c, []int{0}, 0, 2)
		}
	}), "Finalize; near miss: a message of 8 bytes with tag 1 from rank 0")
}

func TestMismatchNamesWhatTheProgramCalled(t *testing.T) {
	reduce := func(op mpi.Op[float32], n int) func(*mpi.Comm) error {
		return func(c *mpi.Comm) error { return mpi.Allreduce(c, make([]float32, n), make([]float32, n), op) }
	}
	run := func(other func(*mpi.Comm) error) error {
		return onShips(2, func(_ require.TestingT, c *mpi.Comm) {
			_ = []func(*mpi.Comm) error{reduce(mpi.Sum, 3), other}[c.Rank()](c) // the job's error is this one
		})
	}
	for want, other := range map[string]func(*mpi.Comm) error{
		"rank 1 called Allreduce of 3 float32 by Max": reduce(mpi.Max, 3),
		"rank 1 called Allreduce of 4 float32 by Sum": reduce(mpi.Sum, 4),
		"rank 1 called PrintfInOrder":                 func(c *mpi.Comm) error { return c.PrintfInOrder("") },
		"rank 1 called AllgatherAlloc of int64":       func(c *mpi.Comm) error { _, _, err := mpi.AllgatherAlloc(c, []int{1}); return err },
	} {
		err := run(other)
		require.ErrorContains(t, err, want)
		require.ErrorContains(t, err, "rank 0 called Allreduce of 3 float32 by Sum")
	}
	require.NoError(t, run(reduce(mpi.Combine(func(a, b float32) float32 { return a + b }), 3)))
}

func total[T mpi.Number](c *mpi.Comm, v T) (T, error) { return mpi.AllreduceValue(c, v, mpi.Sum) }

func combined[T any](c *mpi.Comm, v T, op mpi.Op[T]) (T, error) { return mpi.AllreduceValue(c, v, op) }

func TestOperationsInGenericCode(t *testing.T) {
	require.NoError(t, onShips(2, func(t require.TestingT, c *mpi.Comm) {
		if c.Rank() == 0 {
			require.Equal(t, 2, must(total(c, 1))(t))
		} else {
			require.Equal(t, 2, must(mpi.AllreduceValue(c, 1, mpi.Sum))(t))
		}
	}))
	require.ErrorContains(t, onShips(2, func(_ require.TestingT, c *mpi.Comm) {
		_, _ = combined(c, 1, []mpi.Op[int]{mpi.Sum[int], mpi.Max[int]}[c.Rank()])
	}), "rank 1 called Allreduce of 1 int64 by Max")
}

func TestCallAfterFinalize(t *testing.T) {
	var world *mpi.Comm
	var w *mpi.Window[int]
	var r mpi.Request
	require.NoError(t, onShips(1, func(t require.TestingT, c *mpi.Comm) {
		world, w, r = c, must(mpi.AllocWindow[int](c, 1))(t), mpi.Isend(c, []int{1}, mpi.ProcNull, 0)
		require.NoError(t, w.Fence())
	}))
	for _, err := range []error{
		world.Barrier(), mpi.Send(world, []int{1}, 0, 0), errorOf(mpi.Irecv(world, []int{1}, 0, 0).Wait()),
		w.Put([]int{1}, 0, 0), w.Flush(0), errorOf(world.Dup()), errorOf(mpi.Alloc[int](world, 1)),
	} {
		require.ErrorIs(t, err, mpi.ErrInvalid)
		require.ErrorContains(t, err, "Finalize has been called")
	}
	require.NoError(t, errorOf(r.Wait()))
	require.NoError(t, w.Free())
}

func headToHead(n int) scenario {
	return func(_ require.TestingT, c *mpi.Comm) {
		left, right := neighbours(c)
		if buf := make([]int, n); mpi.Send(c, buf, right, 0) == nil {
			_, _ = mpi.Recv(c, buf, left, 0)
		}
	}
}

func TestSendingHeadToHead(t *testing.T) {
	require.NoError(t, onShips(2, headToHead(1)))
	err := onShips(5, headToHead(1<<20))
	require.Regexp(t, `ranks 0-4: Send at errors_test.go:\d+ on the world: waits to send 8388608 bytes with tag 0 to their own rank \+1`, err)
	require.ErrorContains(t, err, "cycle: 0 -> 1 -> 2 -> 3 -> 4 -> 0")
	require.ErrorContains(t, err, "sends before it receives")

	job := inprocess.Job{Ranks: 2, Settings: settings.Default()}
	job.Settings.Synchronous = true
	require.ErrorContains(t, runJob(job, headToHead(1)), "cycle: 0 -> 1 -> 0")
}

func TestTransferNeedsNoCallOnTheOtherSide(t *testing.T) {
	const n = 1 << 18
	finished := make(chan struct{})
	require.NoError(t, onShips(2, func(t require.TestingT, c *mpi.Comm) {
		w := must(mpi.NewWindow(c, pattern(c.Rank(), 4)))(t)
		defer w.Free()
		if c.Rank() == 0 {
			r, sum := mpi.Isend(c, pattern(3, n), 1, 0), []int{1}
			reduced := mpi.Iallreduce(c, sum, sum, mpi.Sum)
			<-finished
			require.NoError(t, mpi.WaitAll(r, reduced))
			return
		}
		defer close(finished)
		got, sum := make([]int64, n), []int{1}
		must(mpi.Recv(c, got, 0, 0))(t)
		same(t, pattern(3, n), got)
		must(mpi.Iallreduce(c, sum, sum, mpi.Sum).Wait())(t)
		require.NoError(t, w.Lock(0, mpi.Exclusive))
		require.EqualValues(t, 3, must(mpi.FetchAndOp(w, 1, 0, 3, mpi.AtomicSum))(t))
		require.NoError(t, w.Get(got[:4], 0, 0))
		require.NoError(t, w.Unlock(0))
		same(t, []int64{0, 1, 2, 4}, got[:4])
	}))
}

func liveHeap() uint64 {
	runtime.GC()
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	return stats.HeapAlloc
}

func TestManyCommunicators(t *testing.T) {
	require.NoError(t, onShips(2, func(t require.TestingT, c *mpi.Comm) {
		live := make([]*mpi.Comm, 10_000)
		for i := range live {
			live[i] = must(c.Dup())(t)
		}
		churn := func(count int) uint64 {
			for i := range count {
				dup := must(c.Dup())(t)
				for round := 0; round < 5 && i%50 == 0; round++ {
					require.NoError(t, dup.Barrier())
				}
				require.NoError(t, dup.Free())
			}
			require.NoError(t, c.Barrier())
			heap := liveHeap()
			require.NoError(t, c.Barrier())
			return heap
		}
		for _, dup := range live[:20] { // more than there are boards
			for range 5 {
				require.NoError(t, dup.Barrier())
			}
			require.NoError(t, live[0].Barrier())
		}
		for _, dup := range live[:10] {
			require.NoError(t, dup.Free())
		}
		before := churn(1000)
		require.Less(t, churn(100_000), before+1<<20)
		require.NoError(t, live[len(live)-1].Barrier())
	}))
}

// With a list for a queue this would take ten billion comparisons.
func TestLongQueuesInReverse(t *testing.T) {
	const count = 100_000
	require.NoError(t, onShips(1, func(t require.TestingT, c *mpi.Comm) {
		out, all := pattern(0, count), make([]mpi.Request, 2*count)
		for _, receivesFirst := range []bool{true, false} {
			in := make([]int64, count)
			for i := range 2 * count {
				if tag := min(i, 2*count-1-i); i < count == receivesFirst {
					all[i] = mpi.Irecv(c, in[tag:tag+1], []int{0, mpi.AnySource}[tag%2], tag)
				} else {
					all[i] = mpi.Isend(c, out[tag:tag+1], 0, tag)
				}
			}
			require.NoError(t, mpi.WaitAll(all...))
			same(t, out, in)
		}
	}))
}
