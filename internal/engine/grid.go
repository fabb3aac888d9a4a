package engine

import "slices"

// Grid is a Cartesian arrangement of a communicator's ranks, in row-major order.
type Grid struct {
	Dims     []int
	Periodic []bool
}

// Cart arranges the first ranks of c in a grid; the others get nil. Dimensions that are zero are chosen
// as by [Balance]. A nil periodic means that no dimension is.
func (c *Comm) Cart(dims []int, periodic []bool) (*Comm, error) {
	if err := c.ready(); err != nil {
		return nil, c.fail(err)
	}
	grid := &Grid{slices.Clone(dims), make([]bool, len(dims))}
	if copy(grid.Periodic, periodic); periodic != nil && len(periodic) != len(dims) {
		return nil, c.fail(Invalid("%d dimensions, but %d flags for their periodicity", len(dims), len(periodic)))
	}
	if slices.Contains(dims, 0) {
		if err := Balance(c.Size(), grid.Dims); err != nil {
			return nil, c.fail(err)
		}
	}
	cells, shape := 1, worldContext
	for i, n := range grid.Dims {
		if n < 1 || n > c.Size()/cells {
			return nil, c.fail(Invalid("a grid of %v does not fit %d ranks", dims, c.Size()))
		}
		if cells, shape = cells*n, shape.child(uint64(n)); grid.Periodic[i] {
			shape = shape.child(0)
		}
	}
	// Ranks that disagreed on the shape would exchange with the wrong neighbours.
	g, err := c.Begin(NewCall(Cart, 0), uint64(shape), nil)
	if err != nil {
		return nil, err
	}
	if err := g.Barrier(); err != nil || c.Rank() >= cells {
		return nil, c.End(err)
	}
	cart := c.derive(c.engine.newGroup(c.Peers()[:cells]), "a grid")
	cart.core.grid = grid
	return cart, c.End(nil)
}

// Grid returns the communicator's grid, which the caller must not change, or nil.
func (c *Comm) Grid() *Grid {
	if c == nil {
		return nil
	}
	return c.core.grid
}

// Sub splits a grid into the grids that span the kept dimensions.
func (c *Comm) Sub(keep []bool) (*Comm, error) {
	g := c.Grid()
	if g == nil || len(keep) != len(g.Dims) {
		return nil, c.fail(Invalid("the communicator is not a grid of %d dimensions", len(keep)))
	}
	sub, color := &Grid{}, 0
	for i, x := range g.Coords(c.Rank()) {
		if keep[i] {
			sub.Dims, sub.Periodic = append(sub.Dims, g.Dims[i]), append(sub.Periodic, g.Periodic[i])
		} else {
			color = color*g.Dims[i] + x
		}
	}
	part, err := c.Split(color, c.Rank())
	if err == nil {
		part.core.grid, part.core.name = sub, "a sub-grid"
	}
	return part, err
}

// Coords returns the position of a rank.
func (g *Grid) Coords(rank int) []int {
	coords := make([]int, len(g.Dims))
	for i, n := range slices.Backward(g.Dims) {
		coords[i], rank = rank%n, rank/n
	}
	return coords
}

// Move returns the rank that lies some cells from another along one dimension, or ProcNull beyond an edge.
func (g *Grid) Move(rank, dim, by int) int {
	if rank == ProcNull {
		return ProcNull
	}
	n, stride := g.Dims[dim], 1
	for _, inner := range g.Dims[dim+1:] {
		stride *= inner
	}
	from := rank / stride % n
	if !g.Periodic[dim] && (by < -from || by >= n-from) {
		return ProcNull
	}
	return rank + ((from+by%n+n)%n-from)*stride
}

// Balance replaces the zeroes in dims, largest first, so that the grid has size cells and is as near to
// a cube as can be.
func Balance(size int, dims []int) error {
	rest, free := size, 0
	for _, n := range dims {
		switch {
		case n == 0:
			free++
		case n < 0 || rest%n != 0:
			rest = 0
		default:
			rest /= n
		}
	}
	factors := factorise(rest, free, rest)
	if rest < 1 || factors == nil {
		return Invalid("no grid of the form %v has %d cells", dims, size)
	}
	for i, n := range dims {
		if n == 0 {
			dims[i], factors = factors[0], factors[1:]
		}
	}
	return nil
}

// factorise returns the count descending factors of n, none above limit, that have the least sum; or nil.
func factorise(n, count, limit int) (best []int) {
	if n == 1 {
		return append([]int{}, slices.Repeat([]int{1}, count)...)
	}
	least := 0
	for small := 1; count > 0 && small*small <= n; small++ {
		for _, first := range [...]int{small, n / small} {
			if n%small != 0 || first == 1 || first > limit {
				continue
			}
			rest, sum := factorise(n/first, count-1, first), first
			for _, f := range rest {
				sum += f
			}
			if rest != nil && (best == nil || sum < least) {
				best, least = append([]int{first}, rest...), sum
			}
		}
	}
	return best
}
