package mpi_test

import (
	"errors"
	"fmt"

	"github.com/weftmpi/weft/mpi"
)

func ExampleSend() {
	type particle struct {
		position [2]float64
		charge   int8
	}
	onRanks(2, func(world *mpi.Comm) error {
		const tag = 7
		if world.Rank() == 0 {
			return mpi.Send(world, []particle{{[2]float64{1, 2}, -1}, {[2]float64{3, 4}, 1}}, 1, tag)
		}
		buf := make([]particle, 10)
		status, err := mpi.Recv(world, buf, 0, tag)
		if err != nil {
			return err
		}
		fmt.Println(buf[:status.Count])
		return nil
	})
	// Output: [{[1 2] -1} {[3 4] 1}]
}

func ExampleRecv() {
	onRanks(2, func(world *mpi.Comm) error {
		if world.Rank() == 1 {
			return mpi.Send(world, []int{10, 20}, 0, 5)
		}
		buf := make([]int, 4)
		status, err := mpi.Recv(world, buf, mpi.AnySource, mpi.AnyTag)
		fmt.Printf("%v %+v\n", buf, status)
		return err
	})
	// Output: [10 20 0 0] {Source:1 Tag:5 Count:2}
}

func ExampleRecvAlloc() {
	onRanks(2, func(world *mpi.Comm) error {
		if world.Rank() == 0 {
			return mpi.Send(world, []byte("of any length"), 1, 0)
		}
		text, _, err := mpi.RecvAlloc[byte](world, 0, 0)
		fmt.Printf("%s\n", text)
		return err
	})
	// Output: of any length
}

func ExampleSendrecv() {
	onRanks(3, func(world *mpi.Comm) error {
		rank, size := world.Rank(), world.Size()
		token := []int{100 + rank}
		if _, err := mpi.Sendrecv(world, token, (rank+1)%size, 0, token, (rank+size-1)%size, 0); err != nil {
			return err
		}
		return world.PrintfInOrder("%d has %v\n", rank, token)
	})
	// Output:
	// 0 has [102]
	// 1 has [100]
	// 2 has [101]
}

func ExampleIsend() {
	onRanks(2, func(world *mpi.Comm) error {
		other := 1 - world.Rank()
		out, in := []int{world.Rank(), world.Rank()}, make([]int, 2)
		receive, send := mpi.Irecv(world, in, other, 0), mpi.Isend(world, out, other, 0)
		// Here the rank can compute with anything but the two buffers.
		if err := mpi.WaitAll(receive, send); err != nil {
			return err
		}
		return world.PrintfInOrder("%d got %v\n", world.Rank(), in)
	})
	// Output:
	// 0 got [1 1]
	// 1 got [0 0]
}

func ExampleWaitAny() {
	onRanks(4, func(world *mpi.Comm) error {
		if world.Rank() != 0 {
			return mpi.SendValue(world, 10*world.Rank(), 0, 0)
		}
		values, requests := make([]int, world.Size()), make([]mpi.Request, world.Size())
		for rank := 1; rank < world.Size(); rank++ {
			requests[rank] = mpi.Irecv(world, values[rank:rank+1], rank, 0)
		}
		for total := 0; ; {
			i, _, err := mpi.WaitAny(requests)
			if err != nil || i == mpi.Undefined {
				fmt.Println(total)
				return err
			}
			total += values[i]
		}
	})
	// Output: 60
}

func ExampleRequest_Cancel() {
	onRanks(1, func(world *mpi.Comm) error {
		request := mpi.Irecv(world, make([]int, 1), mpi.AnySource, 0)
		withdrawn := request.Cancel()
		_, err := request.Wait()
		fmt.Println(withdrawn, errors.Is(err, mpi.ErrCancelled))
		return nil
	})
	// Output: true true
}

func ExampleMprobe() {
	onRanks(2, func(world *mpi.Comm) error {
		if world.Rank() == 0 {
			return mpi.Send(world, []float32{1, 2, 3}, 1, 0)
		}
		message, status, err := mpi.Mprobe[float32](world, mpi.AnySource, 0)
		if err != nil {
			return err
		}
		buf := make([]float32, status.Count)
		_, err = message.Recv(buf)
		fmt.Println(buf)
		return err
	})
	// Output: [1 2 3]
}

func ExampleSendObject() {
	onRanks(2, func(world *mpi.Comm) error {
		if world.Rank() == 0 {
			return mpi.SendObject(world, map[string][]int{"even": {2, 4}, "odd": {1}}, 1, 0)
		}
		numbers, _, err := mpi.RecvObject[map[string][]int](world, 0, 0)
		fmt.Println(numbers)
		return err
	})
	// Output: map[even:[2 4] odd:[1]]
}

// A column of one rank's matrix arrives in a plain slice.
func ExampleStrided() {
	onRanks(2, func(world *mpi.Comm) error {
		const rows, columns = 3, 4
		if world.Rank() == 0 {
			matrix := []int{
				11, 12, 13, 14,
				21, 22, 23, 24,
				31, 32, 33, 34,
			}
			return mpi.ViewOf(matrix, mpi.Strided(1, rows, 1, columns)).Send(world, 1, 0)
		}
		column := make([]int, rows)
		_, err := mpi.Recv(world, column, 0, 0)
		fmt.Println(column)
		return err
	})
	// Output: [12 22 32]
}

// A plain slice arrives in a box within a matrix.
func ExampleSubarray() {
	onRanks(2, func(world *mpi.Comm) error {
		if world.Rank() == 0 {
			return mpi.Send(world, []int{1, 2, 3, 4}, 1, 0)
		}
		matrix := make([]int, 3*4)
		box := mpi.Subarray([]int{3, 4}, []int{1, 2}, []int{2, 2})
		_, err := mpi.ViewOf(matrix, box).Recv(world, 0, 0)
		fmt.Printf("%v\n%v\n%v\n", matrix[:4], matrix[4:8], matrix[8:])
		return err
	})
	// Output:
	// [0 0 0 0]
	// [0 0 1 2]
	// [0 0 3 4]
}

func ExampleIndexed() {
	onRanks(2, func(world *mpi.Comm) error {
		if world.Rank() == 0 {
			return mpi.ViewOf([]byte("warp and weft"), mpi.Indexed([]int{9, 1}, []int{2, 2})).Send(world, 1, 0)
		}
		text, _, err := mpi.RecvAlloc[byte](world, 0, 0)
		fmt.Printf("%s\n", text)
		return err
	})
	// Output: wear
}
