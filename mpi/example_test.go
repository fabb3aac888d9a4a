package mpi_test

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/weftmpi/weft/internal/engine"
	"github.com/weftmpi/weft/internal/inprocess"
	"github.com/weftmpi/weft/internal/settings"
	"github.com/weftmpi/weft/mpi"
)

// onRanks stands for mpi.Main in a program that is started with gorun -n ranks.
func onRanks(ranks int, f func(world *mpi.Comm) error) {
	job := inprocess.Job{Ranks: ranks, Settings: settings.Default()}
	if err := job.Run(func(world *engine.Comm, _ func(error)) error { return f((*mpi.Comm)(world)) }); err != nil {
		fmt.Println(err)
	}
}

// Without a launcher a program has one rank. In the other examples, onRanks(n, f) stands for mpi.Main(f)
// under gorun -n n.
func ExampleMain() {
	mpi.Main(func(world *mpi.Comm) error {
		fmt.Println("rank", world.Rank(), "of", world.Size())
		return nil
	})
	// Output: rank 0 of 1
}

func ExampleBlock() {
	for rank := range 3 {
		fmt.Println(mpi.Block(10, 3, rank))
	}
	// Output:
	// 0 4
	// 4 7
	// 7 10
}

func ExampleAlloc() {
	onRanks(2, func(world *mpi.Comm) error {
		buf, err := mpi.Alloc[float64](world, 1<<16)
		if err != nil {
			return err
		}
		defer mpi.Free(world, buf)
		if world.Rank() == 0 {
			buf[len(buf)-1] = 2.5
			return mpi.Send(world, buf, 1, 0)
		}
		_, err = mpi.Recv(world, buf, 0, 0)
		fmt.Println(buf[len(buf)-1])
		return err
	})
	// Output: 2.5
}

func ExampleComm_Recoverable() {
	onRanks(2, func(world *mpi.Comm) error {
		if world.Rank() == 0 {
			return mpi.Send(world, []int{1, 2, 3}, 1, 0)
		}
		_, err := mpi.Recv(world.Recoverable(), make([]int, 2), 0, 0)
		fmt.Println("truncated:", errors.Is(err, mpi.ErrTruncated))
		return nil
	})
	// Output: truncated: true
}

func ExampleComm_WithContext() {
	onRanks(1, func(world *mpi.Comm) error {
		ctx, cancel := context.WithTimeout(context.Background(), time.Millisecond)
		defer cancel()
		_, _, err := mpi.RecvValue[int](world.WithContext(ctx), mpi.AnySource, mpi.AnyTag)
		fmt.Println("timed out:", errors.Is(err, context.DeadlineExceeded))
		return nil
	})
	// Output: timed out: true
}

func ExampleComm_Split() {
	onRanks(4, func(world *mpi.Comm) error {
		half, err := world.Split(world.Rank()%2, 0)
		if err != nil {
			return err
		}
		defer half.Free()
		return world.PrintfInOrder("%d is rank %d of %v\n", world.Rank(), half.Rank(), half.Group())
	})
	// Output:
	// 0 is rank 0 of [0 2]
	// 1 is rank 0 of [1 3]
	// 2 is rank 1 of [0 2]
	// 3 is rank 1 of [1 3]
}

func ExampleComm_Create() {
	onRanks(3, func(world *mpi.Comm) error {
		workers, err := world.Create(world.Group().Difference(mpi.Group{0}))
		if err != nil {
			return err
		}
		if workers == nil {
			return world.PrintfInOrder("%d is no worker\n", world.Rank())
		}
		defer workers.Free()
		return world.PrintfInOrder("%d is worker %d\n", world.Rank(), workers.Rank())
	})
	// Output:
	// 0 is no worker
	// 1 is worker 0
	// 2 is worker 1
}

func ExampleComm_Cart() {
	onRanks(6, func(world *mpi.Comm) error {
		grid, err := world.Cart([]int{2, 0}, []bool{false, true}) // two rows, each a ring
		if err != nil {
			return err
		}
		defer grid.Free()
		left, right := grid.Shift(1, 1)
		return grid.PrintfInOrder("%d at %v, between %d and %d\n", grid.Rank(), grid.Coords(grid.Rank()), left, right)
	})
	// Output:
	// 0 at [0 0], between 2 and 1
	// 1 at [0 1], between 0 and 2
	// 2 at [0 2], between 1 and 0
	// 3 at [1 0], between 5 and 4
	// 4 at [1 1], between 3 and 5
	// 5 at [1 2], between 4 and 3
}

func ExampleComm_Sub() {
	onRanks(4, func(world *mpi.Comm) error {
		grid, err := world.Cart([]int{2, 2}, nil)
		if err != nil {
			return err
		}
		defer grid.Free()
		column, err := grid.Sub(true, false)
		if err != nil {
			return err
		}
		defer column.Free()
		return grid.PrintfInOrder("%d is in column %v\n", grid.Rank(), column.Group())
	})
	// Output:
	// 0 is in column [0 2]
	// 1 is in column [1 3]
	// 2 is in column [0 2]
	// 3 is in column [1 3]
}
