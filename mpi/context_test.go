package mpi_test

import (
	"context"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/weftmpi/weft/mpi"
)

func init() { suite["a receive whose context has ended"] = expiredReceive }

// expired returns a receive whose context has ended while nobody waited for it.
func expired(c *mpi.Comm, source int) mpi.Request {
	ctx, cancel := context.WithCancel(context.Background())
	defer cancel()
	return mpi.Irecv(c.WithContext(ctx), []int{0}, source, 0)
}

func expiredReceive(t require.TestingT, c *mpi.Comm) {
	left, right := neighbours(c)
	polled := []mpi.Request{expired(c, left)}
	indexes, _, err := mpi.TestSome(polled)
	require.ErrorIs(t, err, context.Canceled)
	require.Equal(t, []int{0}, indexes)

	forgotten := []mpi.Request{expired(c, left), expired(c, mpi.AnySource)}
	require.NoError(t, c.Barrier())
	require.NoError(t, mpi.SendValue(c, 7, right, 0))
	got, _, err := mpi.RecvValue[int](c, left, 0)
	require.NoError(t, err)
	require.Equal(t, 7, got, "neither takes the message")
	for _, r := range forgotten {
		require.ErrorIs(t, errorOf(r.Wait()), context.Canceled)
	}
}

func TestFinalizeExcusesOnlyWhatAContextWithdrew(t *testing.T) {
	require.NoError(t, onShips(1, func(t require.TestingT, c *mpi.Comm) {
		expired(c, 0)
		require.NoError(t, mpi.SendValue(c, 1, 0, 0))
		must(mpi.Recv(c, []int{0}, 0, 0))(t)
		expired(c, 0)
	}))
	require.ErrorContains(t, onShips(1, func(t require.TestingT, c *mpi.Comm) {
		ctx, cancel := context.WithCancel(context.Background())
		defer cancel()
		mpi.Irecv(c.WithContext(ctx), []int{0}, 0, 0)
		must(mpi.Issend(c, []int{1}, 0, 0).Wait())(t)
	}), "that nobody waited for")
}
