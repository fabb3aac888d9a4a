package main

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"gonum.org/v1/gonum/mat"

	"github.com/weftmpi/weft/examples/internal/example/exampletest"
	"github.com/weftmpi/weft/mpi"
	"github.com/weftmpi/weft/mpi/mpitest"
)

func TestProduct(t *testing.T) {
	for _, p := range []problem{{size: 53, panel: 8}, {size: 7, panel: 1}, {size: 20, panel: 64}} {
		for _, ranks := range exampletest.RankCounts {
			exampletest.Verified(t, ranks, p.run)
		}
	}
}

func TestWrongResultFails(t *testing.T) {
	mpitest.Run(t, 1, func(t testing.TB, world *mpi.Comm) {
		grid, err := world.Cart([]int{1, 1}, nil)
		require.NoError(t, err)
		p := problem{size: 2}
		assert.NoError(t, p.verify(grid, mat.NewDense(2, 2, []float64{1, 0, 2, -1})))
		assert.ErrorContains(t, p.verify(grid, mat.NewDense(2, 2, []float64{1, 2, 0, -1})), "verification failed")
	})
}
