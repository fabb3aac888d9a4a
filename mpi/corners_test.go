package mpi_test

import (
	"context"
	"maps"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/weftmpi/weft/mpi"
)

func init() {
	maps.Copy(suite, map[string]scenario{
		"cancelled among others": cancelledAmongOthers, "flush among others": flushAmongOthers, "beside a listener": besideListener,
	})
}

func TestDerivedCommunicatorsStayApart(t *testing.T) {
	require.NoError(t, onShips(3, func(t require.TestingT, c *mpi.Comm) {
		all := []*mpi.Comm{must(c.Create(mpi.Group{2, 0, 1}))(t), must(c.Create(mpi.Group{2, 0, 1}))(t)}
		if c.Rank() == 1 {
			return
		}
		pair := must(c.Create(mpi.Group{2, 0}))(t)
		all = append(all, pair, must(pair.Dup())(t), must(pair.Dup())(t))
		for i := range all {
			if c.Rank() == 2 {
				require.NoError(t, mpi.SendValue(all[i], i, 1, 0))
				continue
			}
			v, _, err := mpi.RecvValue[int](all[len(all)-1-i], 0, 0)
			require.NoError(t, err)
			require.Equal(t, len(all)-1-i, v)
		}
	}))
}

func cancelledAmongOthers(t require.TestingT, c *mpi.Comm) {
	left, right := neighbours(c)
	got := []int{0}
	unwanted, wanted := mpi.Irecv(c, []int{0}, left, 1), mpi.Irecv(c, got, left, 2)
	require.True(t, unwanted.Cancel())
	require.ErrorIs(t, mpi.WaitAll(unwanted, wanted, mpi.Isend(c, []int{7}, right, 2)), mpi.ErrCancelled)
	require.Equal(t, 7, got[0])
}

// flushAmongOthers would hang if a flush waited for the operations that begin after it.
func flushAmongOthers(t require.TestingT, c *mpi.Comm) {
	_, right := neighbours(c)
	w := must(mpi.NewWindow(c, make([]int, 3)))(t)
	require.NoError(t, w.Fence())
	var flushed atomic.Bool
	var other sync.WaitGroup
	other.Go(func() {
		older := w.Rput([]int{1}, right, 1)
		for i := 0; !flushed.Load(); i++ {
			newer := w.Rput([]int{1}, right, 2-i%2)
			must(older.Wait())(t)
			older = newer
		}
		must(older.Wait())(t)
	})
	require.NoError(t, w.Put([]int{1}, right, 0))
	require.NoError(t, w.Flush(right))
	flushed.Store(true)
	other.Wait()
	require.NoError(t, w.Fence())
	require.NoError(t, w.Free())
}

// besideListener has a long wait give up the polling to short ones, and still be served after them.
func besideListener(t require.TestingT, c *mpi.Comm) {
	left, right := neighbours(c)
	var listener sync.WaitGroup
	listener.Go(func() { must(mpi.Recv(c, []int{0}, mpi.AnySource, 1))(t) })
	time.Sleep(5 * time.Millisecond)
	for range 20 {
		must(mpi.Sendrecv(c, []int{0}, right, 0, []int{0}, left, 0))(t)
	}
	require.NoError(t, mpi.SendValue(c, 0, right, 1))
	listener.Wait()
}

func TestThousandsOfWaitingGoroutines(t *testing.T) {
	const count = 3000
	require.NoError(t, onShips(2, func(t require.TestingT, c *mpi.Comm) {
		var all sync.WaitGroup
		for tag := range count {
			if c.Rank() == 0 {
				require.NoError(t, mpi.Ssend(c, []int{tag}, 1, tag))
				continue
			}
			all.Go(func() {
				v, _, err := mpi.RecvValue[int](c, 0, tag)
				require.NoError(t, err)
				require.Equal(t, tag, v)
			})
		}
		all.Wait()
	}))
}

func TestTwoWaitsForOneRequest(t *testing.T) {
	require.NoError(t, onShips(1, func(t require.TestingT, c *mpi.Comm) {
		r, outcomes := mpi.Irecv(c.Recoverable(), []int{0}, 0, 0), make(chan error)
		for range 2 {
			go func() { outcomes <- errorOf(r.Wait()) }()
		}
		require.ErrorContains(t, <-outcomes, "another goroutine is waiting")
		require.NoError(t, mpi.SendValue(c, 1, 0, 0))
		require.NoError(t, <-outcomes)
	}))
}

func TestFreeingMemoryInUse(t *testing.T) {
	require.NoError(t, onShips(1, func(t require.TestingT, c *mpi.Comm) {
		c = c.Recoverable()
		w, buf := must(mpi.AllocWindow[int](c, 1))(t), must(mpi.Alloc[int](c, 1))(t)
		receives := []mpi.Request{mpi.Irecv(c, w.Local(), 0, 0), mpi.Irecv(c, buf, 0, 0)}
		require.ErrorContains(t, w.Free(), "unfinished operation")
		require.ErrorContains(t, mpi.Free(c, buf), "unfinished operation")
		require.NoError(t, mpi.WaitAll(append(receives, mpi.Isend(c, []int{1}, 0, 0), mpi.Isend(c, []int{1}, 0, 0))...))
		require.ErrorContains(t, errorOf(mpi.Alloc[int](c, 1<<50)), "cannot allocate")
	}))
}

func TestFreeingMemoryUnderACollective(t *testing.T) {
	require.NoError(t, onShips(2, func(t require.TestingT, c *mpi.Comm) {
		w, sum := must(mpi.AllocWindow[int](c.Recoverable(), 1))(t), must(mpi.Alloc[int](c, 1))(t)
		if w.Local()[0] = 3; c.Rank() == 1 {
			must(mpi.Recv[int](c, nil, 0, 0))(t)
		}
		r := mpi.Iallreduce(c, w.Local(), sum, mpi.Sum)
		if c.Rank() == 0 {
			require.ErrorContains(t, w.Free(), "unfinished operation")
			require.ErrorContains(t, mpi.Free(c.Recoverable(), sum), "unfinished operation")
			require.NoError(t, mpi.Send[int](c, nil, 1, 0))
		}
		must(r.Wait())(t)
		require.Equal(t, 6, sum[0])
		require.NoError(t, mpi.Free(c, sum))
	}))
}

// Messages of collective calls that their receiver has cancelled must give their credit back.
func TestCancelledCollectivesLeaveNothing(t *testing.T) {
	cancelled, cancel := context.WithCancel(context.Background())
	cancel()
	require.NoError(t, onShips(2, func(t require.TestingT, c *mpi.Comm) {
		for range 1000 {
			dup := must(c.Dup())(t)
			if buf := make([]byte, 4000); c.Rank() == 0 {
				require.NoError(t, mpi.Bcast(dup, buf, 0))
			} else {
				require.ErrorIs(t, mpi.Bcast(dup.WithContext(cancelled), buf, 0), context.Canceled)
			}
		}
		require.NoError(t, c.Barrier())
		headToHead(1)(t, c)
	}))
}

func TestMistakesThatNobodyWaitsFor(t *testing.T) {
	err := onShips(2, func(t require.TestingT, c *mpi.Comm) {
		dup := must(c.Dup())(t)
		defer dup.Free()
		for range 5 {
			require.NoError(t, dup.Barrier())
		}
		_ = mpi.Bcast(dup, []int{1}, c.Rank())
	})
	require.ErrorContains(t, err, "root 0")
	require.ErrorContains(t, err, "root 1")

	require.ErrorContains(t, onShips(1, func(t require.TestingT, c *mpi.Comm) {
		require.NoError(t, mpi.SendValue(c, 1, 0, 3))
		_, _, err := mpi.Mprobe[int](c, 0, 3)
		require.NoError(t, err)
	}), "never received: a message of 8 bytes with tag 3")
}
