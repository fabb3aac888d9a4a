package main

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/weftmpi/weft/examples/internal/example/exampletest"
	"github.com/weftmpi/weft/mpi"
	"github.com/weftmpi/weft/mpi/mpitest"
)

func TestSort(t *testing.T) {
	for _, p := range []problem{{keys: 1}, {keys: 5}, {keys: 20_011}} {
		for _, ranks := range exampletest.RankCounts {
			exampletest.Verified(t, ranks, p.run)
		}
	}
}

func TestSharesAreEven(t *testing.T) {
	const each = 1000
	mpitest.Run(t, 5, func(t testing.TB, world *mpi.Comm) {
		keys := make([]int64, each)
		for i := range keys {
			keys[i] = int64(i*i*world.Size() - world.Rank())
		}
		share, err := sampleSort(world, keys)
		require.NoError(t, err)
		assert.InEpsilon(t, each, len(share), 0.1)
	})
}

func TestWrongResultFails(t *testing.T) {
	p := problem{keys: 4} // 0 0 1 2
	assert.NoError(t, p.verify([]int64{1, 2}, []int{2, 2}, 1))
	assert.ErrorContains(t, p.verify([]int64{2, 1}, []int{2, 2}, 1), "key 2 is 2")
	assert.ErrorContains(t, p.verify([]int64{1}, []int{2, 1}, 1), "there are 3 keys")
}
