package mpi_test

import (
	"fmt"
	"slices"

	"github.com/weftmpi/weft/mpi"
)

func ExampleBcast() {
	onRanks(2, func(world *mpi.Comm) error {
		weights := make([]float64, 3)
		if world.Rank() == 0 {
			copy(weights, []float64{0.25, 0.5, 0.25})
		}
		if err := mpi.Bcast(world, weights, 0); err != nil {
			return err
		}
		return world.PrintfInOrder("%v\n", weights)
	})
	// Output:
	// [0.25 0.5 0.25]
	// [0.25 0.5 0.25]
}

func ExampleBcastObject() {
	type config struct {
		Title string
		Probe []int
	}
	onRanks(2, func(world *mpi.Comm) error {
		var c config
		if world.Rank() == 0 {
			c = config{"cavity", []int{3, 5}}
		}
		c, err := mpi.BcastObject(world, c, 0)
		if err != nil {
			return err
		}
		return world.PrintfInOrder("%v\n", c)
	})
	// Output:
	// {cavity [3 5]}
	// {cavity [3 5]}
}

func ExampleScatter() {
	onRanks(3, func(world *mpi.Comm) error {
		var all []int // only the root needs it
		if world.Rank() == 0 {
			all = []int{1, 2, 3, 4, 5, 6}
		}
		part := make([]int, 2)
		if err := mpi.Scatter(world, all, part, 0); err != nil {
			return err
		}
		slices.Reverse(part)
		err := mpi.Gather(world, part, all, 0)
		if world.Rank() == 0 {
			fmt.Println(all)
		}
		return err
	})
	// Output: [2 1 4 3 6 5]
}

// In place, a rank passes its own block of the result.
func ExampleAllgather() {
	onRanks(3, func(world *mpi.Comm) error {
		all := make([]int, 2*world.Size())
		own := all[2*world.Rank():][:2]
		own[0], own[1] = world.Rank(), -world.Rank()
		if err := mpi.Allgather(world, own, all); err != nil {
			return err
		}
		return world.PrintfInOrder("%v\n", all)
	})
	// Output:
	// [0 0 1 -1 2 -2]
	// [0 0 1 -1 2 -2]
	// [0 0 1 -1 2 -2]
}

// With a row on each rank, Alltoall transposes a matrix.
func ExampleAlltoall() {
	onRanks(3, func(world *mpi.Comm) error {
		tens := 10 * (world.Rank() + 1)
		row := []int{tens + 1, tens + 2, tens + 3}
		if err := mpi.Alltoall(world, row, row); err != nil {
			return err
		}
		return world.PrintfInOrder("%v\n", row)
	})
	// Output:
	// [11 21 31]
	// [12 22 32]
	// [13 23 33]
}

func ExampleGatherv() {
	onRanks(3, func(world *mpi.Comm) error {
		counts, flat := []int{1, 2, 3}, make([]int, 6)
		own := slices.Repeat([]int{world.Rank()}, counts[world.Rank()])
		err := mpi.Gatherv(world, own, mpi.Parts(flat, counts), 0)
		if world.Rank() == 0 {
			fmt.Println(flat)
		}
		return err
	})
	// Output: [0 1 1 2 2 2]
}

// Each number goes to the rank that owns it, and no rank knows how many it will get.
func ExampleAlltoallAlloc() {
	onRanks(2, func(world *mpi.Comm) error {
		buckets := make([][]int, world.Size())
		for _, n := range [][]int{{1, 2, 3}, {5, 7}}[world.Rank()] {
			buckets[n%2] = append(buckets[n%2], n)
		}
		own, counts, err := mpi.AlltoallAlloc(world, buckets)
		if err != nil {
			return err
		}
		return world.PrintfInOrder("%v in parts of %v\n", own, counts)
	})
	// Output:
	// [2] in parts of [1 0]
	// [1 3 5 7] in parts of [2 2]
}

func ExampleAllreduce() {
	onRanks(3, func(world *mpi.Comm) error {
		sums := []int{1, world.Rank(), world.Rank() * world.Rank()}
		if err := mpi.Allreduce(world, sums, sums, mpi.Sum); err != nil {
			return err
		}
		return world.PrintfInOrder("%v\n", sums)
	})
	// Output:
	// [3 3 5]
	// [3 3 5]
	// [3 3 5]
}

func ExampleAllreduceValue() {
	onRanks(4, func(world *mpi.Comm) error {
		converged, err := mpi.AllreduceValue(world, world.Rank() != 2, mpi.And)
		if world.Rank() == 0 {
			fmt.Println(converged)
		}
		return err
	})
	// Output: false
}

func ExampleReduce() {
	onRanks(4, func(world *mpi.Comm) error {
		greatest := make([]int, 2)
		err := mpi.Reduce(world, []int{world.Rank(), -world.Rank()}, greatest, mpi.Max, 0)
		if world.Rank() == 0 {
			fmt.Println(greatest)
		}
		return err
	})
	// Output: [3 0]
}

func ExampleReduceScatter() {
	onRanks(2, func(world *mpi.Comm) error {
		own := make([]int, 2)
		if err := mpi.ReduceScatter(world, []int{1, 2, 3, 4}, own, nil, mpi.Sum); err != nil {
			return err
		}
		return world.PrintfInOrder("%v\n", own)
	})
	// Output:
	// [2 4]
	// [6 8]
}

// Each rank learns where its items start in a global numbering.
func ExampleExscan() {
	onRanks(3, func(world *mpi.Comm) error {
		items, first := []int{5 + world.Rank()}, []int{0}
		if err := mpi.Exscan(world, items, first, mpi.Sum); err != nil {
			return err
		}
		return world.PrintfInOrder("%d items from %d\n", items[0], first[0])
	})
	// Output:
	// 5 items from 0
	// 6 items from 5
	// 7 items from 11
}

func ExampleMinLoc() {
	onRanks(3, func(world *mpi.Comm) error {
		energy := []float64{0.5, -1.25, 3}[world.Rank()]
		least, err := mpi.AllreduceValue(world, mpi.Loc[float64]{Value: energy, Index: world.Rank()}, mpi.MinLoc)
		if world.Rank() == 0 {
			fmt.Println(least.Value, "on rank", least.Index)
		}
		return err
	})
	// Output: -1.25 on rank 1
}

func ExampleCombine() {
	type interval struct{ low, high int }
	hull := mpi.Combine(func(a, b interval) interval { return interval{min(a.low, b.low), max(a.high, b.high)} })
	onRanks(3, func(world *mpi.Comm) error {
		all, err := mpi.AllreduceValue(world, interval{10 * world.Rank(), 10*world.Rank() + 5}, hull)
		if world.Rank() == 0 {
			fmt.Println(all)
		}
		return err
	})
	// Output: {0 25}
}

func ExampleIallreduce() {
	onRanks(3, func(world *mpi.Comm) error {
		norm := []float64{1.5}
		request := mpi.Iallreduce(world, norm, norm, mpi.Sum)
		// Here the rank can compute with anything but norm.
		_, err := request.Wait()
		if world.Rank() == 0 {
			fmt.Println(norm)
		}
		return err
	})
	// Output: [4.5]
}

// A broadcast goes on in the background while the ranks make another collective call.
func ExampleComm_Go() {
	onRanks(2, func(world *mpi.Comm) error {
		panel := []int{7 + world.Rank()}
		request := world.Go(func(c *mpi.Comm) error { return mpi.Bcast(c, panel, 1) })
		ranks, err := mpi.AllreduceValue(world, 1, mpi.Sum)
		if err != nil {
			return err
		}
		if _, err := request.Wait(); err != nil {
			return err
		}
		return world.PrintfInOrder("%v on %d ranks\n", panel, ranks)
	})
	// Output:
	// [8] on 2 ranks
	// [8] on 2 ranks
}
