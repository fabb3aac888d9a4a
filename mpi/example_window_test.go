package mpi_test

import (
	"errors"
	"fmt"

	"github.com/weftmpi/weft/mpi"
)

// Between two fences, each rank writes into the memory of the next.
func ExampleWindow_Put() {
	onRanks(3, func(world *mpi.Comm) error {
		inbox := make([]int, 2)
		window, err := mpi.NewWindow(world, inbox)
		if err != nil {
			return err
		}
		defer window.Free()
		next := (world.Rank() + 1) % world.Size()
		if err := errors.Join(window.Fence(), window.Put([]int{10 + world.Rank()}, next, 1), window.Fence()); err != nil {
			return err
		}
		return world.PrintfInOrder("%v\n", inbox)
	})
	// Output:
	// [0 12]
	// [0 10]
	// [0 11]
}

// Rank 0 reads rank 1's memory under a lock. Rank 1 has only to keep its window open.
func ExampleWindow_Lock() {
	onRanks(2, func(world *mpi.Comm) error {
		window, err := mpi.NewWindow(world, []int{world.Rank(), 20, 30})
		if err != nil {
			return err
		}
		defer window.Free()
		if world.Rank() == 0 {
			got := make([]int, 2)
			if err := errors.Join(window.Lock(1, mpi.Shared), window.Get(got, 1, 0), window.Unlock(1)); err != nil {
				return err
			}
			fmt.Println(got)
		}
		return world.Barrier()
	})
	// Output: [1 20]
}

// The ranks of a host read one copy of a table.
func ExampleWindow_Shared() {
	onRanks(2, func(world *mpi.Comm) error {
		host, err := world.SplitByHost()
		if err != nil {
			return err
		}
		defer host.Free()
		var table []int
		if host.Rank() == 0 {
			table = []int{2, 3, 5, 7}
		}
		window, err := mpi.AllocWindow[int](host, len(table))
		if err != nil {
			return err
		}
		defer window.Free()
		copy(window.Local(), table)
		if err := window.Fence(); err != nil {
			return err
		}
		return world.PrintfInOrder("%v\n", window.Shared(0))
	})
	// Output:
	// [2 3 5 7]
	// [2 3 5 7]
}

func ExampleAccumulate() {
	onRanks(4, func(world *mpi.Comm) error {
		window, err := mpi.AllocWindow[int](world, 2)
		if err != nil {
			return err
		}
		defer window.Free()
		share := []int{1, world.Rank()}
		err = errors.Join(window.Fence(), mpi.Accumulate(window, share, 0, 0, mpi.AtomicSum), window.Fence())
		if world.Rank() == 0 {
			fmt.Println(window.Local())
		}
		return err
	})
	// Output: [4 6]
}

// Each rank draws a different number from a counter on rank 0.
func ExampleFetchAndOp() {
	onRanks(4, func(world *mpi.Comm) error {
		window, err := mpi.AllocWindow[int](world, 1)
		if err != nil {
			return err
		}
		defer window.Free()
		if err := window.LockAll(); err != nil {
			return err
		}
		ticket, err := mpi.FetchAndOp(window, 1, 0, 0, mpi.AtomicSum)
		if err := errors.Join(err, window.UnlockAll()); err != nil {
			return err
		}
		drawn, err := mpi.AllreduceValue(world, 1<<ticket, mpi.Or)
		if world.Rank() == 0 {
			fmt.Printf("%b\n", drawn)
		}
		return err
	})
	// Output: 1111
}
