package mpi_test

import (
	"os"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/weftmpi/weft/mpi"
)

// This takes every case and not rapid's few, since each rank that the tests launch would pay for rapid's start.
func TestBlocksTileTheRange(t *testing.T) {
	for n := range 1001 {
		for size := 1; size <= 40; size++ {
			next := 0
			for rank := range size {
				start, end := mpi.Block(n, size, rank)
				if start != next || end-start != n/size && end-start != (n+size-1)/size {
					t.Fatalf("of %d items, block %d of %d is %d to %d", n, rank, size, start, end)
				}
				for ; next < end; next++ {
					if owner := mpi.BlockOwner(n, size, next); owner != rank {
						t.Fatalf("of %d items, %d is in block %d of %d, not %d", n, next, rank, size, owner)
					}
				}
			}
			require.Equal(t, n, next)
		}
	}
}

func TestParts(t *testing.T) {
	flat := []int{1, 2, 3, 4}
	require.Equal(t, [][]int{{1}, {}, {2, 3}}, mpi.Parts(flat, []int{1, 0, 2}))
	require.Len(t, mpi.Parts[int](nil, []int{0, 0}), 2)
	require.Nil(t, mpi.Parts[int](nil, []int{0, 2}))
	require.PanicsWithValue(t, "mpi.Parts: part 1, of 2 elements, does not fit in the 1 that are left of 3", func() { mpi.Parts(flat[:3], []int{2, 2}) })
	require.Panics(t, func() { mpi.Parts(flat, []int{-1}) })
}

func TestHostname(t *testing.T) { require.Equal(t, must(os.Hostname())(t), mpi.Hostname()) }

func TestDimsCreate(t *testing.T) {
	require.Equal(t, []int{4, 2, 3}, must(mpi.DimsCreate(24, 0, 2, 0))(t))
	require.ErrorIs(t, errorOf(mpi.DimsCreate(7, 2, 0)), mpi.ErrInvalid)
}
