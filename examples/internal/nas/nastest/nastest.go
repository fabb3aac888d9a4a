// Package nastest runs the NAS kernels in tests. A kernel verifies its result on rank 0.
package nastest

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/weftmpi/weft/mpi"
	"github.com/weftmpi/weft/mpi/mpitest"
)

// Passes checks that a kernel verifies on each number of ranks.
func Passes(t *testing.T, kernel func(*mpi.Comm) error, rankCounts ...int) {
	for _, ranks := range rankCounts {
		mpitest.Run(t, ranks, func(t testing.TB, world *mpi.Comm) {
			require.NoError(t, kernel(world), "on %d ranks", ranks)
		})
	}
}

// Fails checks that a kernel notices a result other than the published one.
func Fails(t *testing.T, kernel func(*mpi.Comm) error) {
	mpitest.Run(t, 2, func(t testing.TB, world *mpi.Comm) {
		if err := kernel(world); world.Rank() == 0 {
			require.ErrorContains(t, err, "verification failed")
		}
	})
}
