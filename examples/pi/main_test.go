package main

import (
	"math"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/weftmpi/weft/mpi"
	"github.com/weftmpi/weft/mpi/mpitest"
)

func TestIntegrate(t *testing.T) {
	for _, ranks := range []int{1, 2, 7} {
		mpitest.Run(t, ranks, func(t testing.TB, world *mpi.Comm) {
			pi, err := integrate(world)
			require.NoError(t, err)
			require.InDelta(t, math.Pi, pi, 1e-11)
		})
	}
}
