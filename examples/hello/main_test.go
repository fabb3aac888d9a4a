package main

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/weftmpi/weft/mpi"
	"github.com/weftmpi/weft/mpi/mpitest"
)

func TestGreetingsComeInOrder(t *testing.T) {
	for ranks, want := range map[int]string{
		1: "hello from rank 0 of 1\n",
		3: "hello from rank 0 of 3\nhello from rank 1 of 3\nhello from rank 2 of 3\n",
	} {
		var out strings.Builder
		mpitest.Run(t, ranks, func(t testing.TB, world *mpi.Comm) { require.NoError(t, greet(world, &out)) })
		assert.Equal(t, want, out.String())
	}
}
