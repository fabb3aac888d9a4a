package main

import (
	"image/png"
	"io"
	"math"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/weftmpi/weft/examples/internal/example/exampletest"
	"github.com/weftmpi/weft/mpi"
	"github.com/weftmpi/weft/mpi/mpitest"
)

func TestSameBitsOnAnyGrid(t *testing.T) {
	for _, p := range []problem{{size: 37, steps: 40}, {size: 7, steps: 3}, {size: 8}} {
		want := exampletest.Verified(t, 1, p.run)
		for _, ranks := range exampletest.RankCounts {
			assert.Equal(t, want, exampletest.Verified(t, ranks, p.run))
		}
	}
}

func TestPictureIsHottestInside(t *testing.T) {
	p := problem{size: 21, steps: 300, picture: filepath.Join(t.TempDir(), "heat.png")}
	exampletest.Verified(t, 4, p.run)
	file, err := os.Open(p.picture)
	require.NoError(t, err)
	defer file.Close()
	picture, err := png.Decode(file)
	require.NoError(t, err)
	assert.Equal(t, p.size, picture.Bounds().Dx())
	_, _, centre, _ := picture.At(10, 10).RGBA()
	corner, _, _, _ := picture.At(0, 0).RGBA()
	assert.Greater(t, centre, uint32(0xf000))
	assert.Less(t, corner, uint32(0x1000))
}

func TestWrongResultFails(t *testing.T) {
	p := problem{size: 1, steps: 5}
	for _, wrong := range []float64{p.exact(0, 0, 4), math.NaN()} {
		assert.ErrorContains(t, p.verify([]float64{wrong}), "verification failed")
	}
}

func TestTooManyRanks(t *testing.T) {
	mpitest.Run(t, 6, func(t testing.TB, world *mpi.Comm) {
		assert.EqualError(t, problem{size: 2}.run(world, io.Discard), "a grid of 3 by 2 ranks needs a -size of at least 3")
	})
}
