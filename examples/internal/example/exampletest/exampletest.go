// Package exampletest runs the examples in tests.
package exampletest

import (
	"io"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/weftmpi/weft/mpi"
	"github.com/weftmpi/weft/mpi/mpitest"
)

// RankCounts has one rank, primes, squares, and counts that make oblong grids.
var RankCounts = []int{1, 2, 3, 4, 6, 7, 9}

// Verified checks that an example verifies its result on a number of ranks, and returns what rank 0
// printed before saying so.
func Verified(t *testing.T, ranks int, run func(world *mpi.Comm, out io.Writer) error) string {
	t.Helper()
	var out strings.Builder
	mpitest.Run(t, ranks, func(t testing.TB, world *mpi.Comm) {
		require.NoError(t, run(world, &out), "on %d ranks", ranks)
	})
	result, verified := strings.CutSuffix(out.String(), "\nverified\n")
	require.True(t, verified, "%d ranks printed %q", ranks, out.String())
	return result
}

// Fails checks that rank 0 notices a wrong result, and does not call it verified.
func Fails(t *testing.T, ranks int, run func(world *mpi.Comm, out io.Writer) error) {
	t.Helper()
	var out strings.Builder
	mpitest.Run(t, ranks, func(t testing.TB, world *mpi.Comm) {
		if err := run(world, &out); world.Rank() == 0 {
			require.ErrorContains(t, err, "verification failed")
		}
	})
	require.NotContains(t, out.String(), "verified")
}
