package mpi_test

import (
	"os"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/weftmpi/weft/mpi"
)

func TestBlocksTileTheRange(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		n, size, next := rapid.IntRange(0, 1000).Draw(t, "n"), rapid.IntRange(1, 40).Draw(t, "size"), 0
		for rank := range size {
			start, end := mpi.Block(n, size, rank)
			require.Equal(t, next, start)
			require.Contains(t, []int{n / size, (n + size - 1) / size}, end-start)
			next = end
		}
		require.Equal(t, n, next)
	})
}

func TestHostname(t *testing.T) { require.Equal(t, must(os.Hostname())(t), mpi.Hostname()) }
