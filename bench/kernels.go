package bench

import "github.com/weftmpi/weft/mpi"

// share returns how many of the case's elements fall to a rank.
func (r *rank) share(rank int) int {
	start, end := mpi.Block(r.n, r.size, rank)
	return end - start
}

// cg is the communication of one iteration of examples/cg.
func cg(r *rank) (work, error) {
	_, parts := cut(r.size, r.share)
	dot := func() error {
		sum, err := mpi.AllreduceValue(r.world, float64(r.step), mpi.Sum)
		return firstError(err, expect(sum, float64(r.step*r.size)))
	}
	return work{step: func() error {
		stamp(parts[r.self], r.step+r.self)
		return firstError(mpi.Allgatherv(r.world, parts[r.self], parts), checkParts(parts, r.step), dot(), dot())
	}}, nil
}

// ft is the communication of one step of examples/ft.
func ft(r *rank) (work, error) {
	_, out := cut(r.size, r.share)
	_, in := cut(r.size, func(int) int { return r.share(r.self) })
	return r.transposing(out, in, func() error { return mpi.Alltoallv(r.world, out, in) })
}

// heat is the communication of one step of a stencil on a plane, as in examples/heat. Each rank's tile has
// a halo one cell wide.
func heat(r *rank) (work, error) {
	plane, err := r.world.Cart([]int{0, 0}, nil)
	if err != nil {
		return work{}, err
	}
	n, width := r.n, r.n+2
	tile := make([]float64, width*width)
	row := func(y int) blocks { return blocks{y*width + 1, 1, n, n} }
	column := func(x int) blocks { return blocks{width + x, n, 1, width} }
	up, down := plane.Shift(0, 1)
	left, right := plane.Shift(1, 1)
	// Sides i and i^1 face each other.
	sides := [4]struct {
		neighbour  int
		edge, halo blocks
	}{{up, row(1), row(0)}, {down, row(n), row(n + 1)}, {left, column(1), column(0)}, {right, column(n), column(n + 1)}}
	var edges, halos [4]mpi.View[float64]
	for i, s := range sides {
		edges[i], halos[i] = s.edge.view(tile), s.halo.view(tile)
	}
	var requests [8]mpi.Request
	return work{close: plane.Free, step: func() error {
		for i := range sides {
			if s := &sides[i]; s.neighbour != mpi.ProcNull {
				s.edge.stamp(tile, r.step+r.self)
			}
		}
		for i := range sides {
			requests[2*i] = halos[i].Irecv(plane, sides[i].neighbour, i^1)
			requests[2*i+1] = edges[i].Isend(plane, sides[i].neighbour, i)
		}
		err := mpi.WaitAll(requests[:]...)
		for i := range sides {
			if s := &sides[i]; err == nil && s.neighbour != mpi.ProcNull {
				err = s.halo.check(tile, r.step+s.neighbour+sides[i^1].edge.offset-s.halo.offset)
			}
		}
		if err != nil {
			return err
		}
		most, err := mpi.AllreduceValue(plane, float64(r.step+r.self), mpi.Max)
		return firstError(err, expect(most, float64(r.step+r.size-1)))
	}}, nil
}
