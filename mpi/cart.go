package mpi

import (
	"slices"

	"github.com/weftmpi/weft/internal/engine"
)

// Cart is a collective call that arranges ranks in a grid, in row-major order (MPI_Cart_create).
// Dimensions given as zero are chosen to use all ranks in as square a grid as can be.
// Ranks beyond the grid get nil. A nil periodic means that no dimension wraps round.
//
// The methods that ask about a grid return no error. After a mistake they return [Undefined] or nil, and
// the mistake is remembered like any error.
func (c *Comm) Cart(dims []int, periodic []bool) (*Comm, error) {
	return made(c.core().Cart(dims, periodic))
}

// DimsCreate returns the dimensions that [Comm.Cart] would choose for size ranks (MPI_Dims_create).
func DimsCreate(size int, dims ...int) ([]int, error) {
	dims = slices.Clone(dims)
	if err := engine.Balance(size, dims); err != nil {
		return nil, err
	}
	return dims, nil
}

// Sub is a collective call that splits a grid into grids of the kept dimensions, such as its rows
// (MPI_Cart_sub).
func (c *Comm) Sub(keep ...bool) (*Comm, error) { return made(c.core().Sub(keep)) }

// Dims returns the extent of each dimension and whether it wraps round, or nil if c is no grid (MPI_Cart_get).
func (c *Comm) Dims() (dims []int, periodic []bool) {
	if g := c.core().Grid(); g != nil {
		return slices.Clone(g.Dims), slices.Clone(g.Periodic)
	}
	return nil, nil
}

// Coords returns the position of a rank in the grid (MPI_Cart_coords).
func (c *Comm) Coords(rank int) []int {
	if g := c.grid(); g != nil && c.core().Fail(c.core().CheckRank("rank", rank)) == nil {
		return g.Coords(rank)
	}
	return nil
}

// RankAt returns the rank at a position, or [ProcNull] beyond an edge that does not wrap (MPI_Cart_rank).
func (c *Comm) RankAt(coords ...int) int { return c.travel(0, coords) }

// Neighbor returns the rank that lies delta from the caller, or [ProcNull] beyond an edge that does not wrap.
func (c *Comm) Neighbor(delta ...int) int { return c.travel(c.Rank(), delta) }

// Shift returns the ranks that lie by cells before and after the caller in one dimension (MPI_Cart_shift).
func (c *Comm) Shift(dim, by int) (source, dest int) {
	g := c.grid()
	if g != nil && uint(dim) < uint(len(g.Dims)) {
		return g.Move(c.Rank(), dim, -by), g.Move(c.Rank(), dim, by)
	}
	if g != nil {
		_ = c.invalid("a grid of %v has no dimension %d", g.Dims, dim)
	}
	return Undefined, Undefined
}

func (c *Comm) travel(rank int, delta []int) int {
	g := c.grid()
	if g == nil {
		return Undefined
	}
	if len(delta) != len(g.Dims) {
		_ = c.invalid("%d coordinates for a grid of %v", len(delta), g.Dims)
		return Undefined
	}
	for dim, by := range delta {
		rank = g.Move(rank, dim, by)
	}
	return rank
}

func (c *Comm) grid() *engine.Grid {
	g := c.core().Grid()
	if g == nil {
		_ = c.invalid("the communicator is not a grid; make one with Cart")
	}
	return g
}
