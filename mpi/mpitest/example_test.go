package mpitest_test

import (
	"fmt"
	"testing"

	"github.com/weftmpi/weft/mpi"
	"github.com/weftmpi/weft/mpi/mpitest"
)

func ExampleRun() {
	var t testing.TB = new(testing.B) // stands for the t of a test
	for _, ranks := range []int{1, 2, 5} {
		mpitest.Run(t, ranks, func(t testing.TB, world *mpi.Comm) {
			count, err := mpi.AllreduceValue(world, 1, mpi.Sum)
			if err != nil || count != ranks {
				t.Errorf("counted %d of %d ranks: %v", count, ranks, err)
			}
			if world.Rank() == 0 {
				fmt.Println("ranks:", count)
			}
		})
	}
	// Output:
	// ranks: 1
	// ranks: 2
	// ranks: 5
}
