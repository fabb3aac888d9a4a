package engine

import (
	"testing"

	"github.com/stretchr/testify/require"
)

func TestBalance(t *testing.T) {
	for _, c := range []struct {
		size       int
		dims, want []int
	}{
		{6, []int{0, 0}, []int{3, 2}}, {7, []int{0, 0}, []int{7, 1}}, {6, []int{0, 3, 0}, []int{2, 3, 1}},
		{72, []int{0, 0}, []int{9, 8}}, {360, []int{0, 0, 0}, []int{9, 8, 5}}, {1, []int{0}, []int{1}}, {4, []int{4}, []int{4}},
	} {
		require.NoError(t, Balance(c.size, c.dims))
		require.Equal(t, c.want, c.dims)
	}
	for _, dims := range [][]int{{0, 3, 0}, {-1, 0}, {1}} {
		require.ErrorIs(t, Balance(7, dims), ErrInvalid)
	}
}
