package mpi_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/weftmpi/weft/mpi"
)

func init() {
	suite["Free completes a window's operations"] = freeCompletes
	suite["Free reports a Put that was refused"] = freeReportsRefusal
	suite["Free keeps a neighbour's memory that is in use"] = freeKeepsSharedMemory
}

func freeCompletes(t require.TestingT, c *mpi.Comm) {
	w := must(mpi.NewWindow(c, []int{c.Rank() + 10}))(t)
	require.NoError(t, w.Fence())
	if got := []int{0}; c.Rank() == 0 {
		require.NoError(t, w.Get(got, 1, 0))
		require.NoError(t, w.Free())
		require.Equal(t, 11, got[0])
	}
	require.NoError(t, c.Barrier())
	if c.Rank() > 0 {
		require.NoError(t, w.Free())
	}
}

func freeReportsRefusal(t require.TestingT, c *mpi.Comm) {
	w := must(mpi.NewWindow(c.Recoverable(), []int{0}))(t)
	require.NoError(t, w.Fence())
	if c.Rank() > 0 {
		require.NoError(t, w.Free())
	}
	require.NoError(t, c.Barrier())
	if c.Rank() == 0 {
		require.NoError(t, w.Put([]int{1}, 1, 0))
		require.ErrorContains(t, w.Free(), "rank 1 has freed the window")
	}
}

func TestFinalizeReportsAPutThatWasRefused(t *testing.T) {
	require.ErrorContains(t, onShips(2, func(t require.TestingT, c *mpi.Comm) {
		w := must(mpi.NewWindow(c, []int{0}))(t)
		if require.NoError(t, w.Fence()); c.Rank() == 1 {
			require.NoError(t, w.Free())
		}
		if require.NoError(t, c.Barrier()); c.Rank() == 0 {
			require.NoError(t, w.Put([]int{1}, 1, 0))
		}
	}), "nobody flushed: invalid call: rank 1 has freed the window")
}

func freeKeepsSharedMemory(t require.TestingT, c *mpi.Comm) {
	w := must(mpi.AllocWindow[int](c.Recoverable(), 1))(t)
	theirs := w.Shared(c.Rank() ^ 1)
	if theirs == nil {
		require.NoError(t, w.Free())
		return
	}
	r := mpi.Irecv(c, theirs, c.Rank(), 0)
	require.ErrorContains(t, w.Free(), "unfinished operation")
	require.NoError(t, mpi.Send(c, []int{7}, c.Rank(), 0))
	must(r.Wait())(t)
	require.Equal(t, 7, theirs[0])
}
