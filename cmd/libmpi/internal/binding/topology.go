package binding

import "github.com/weftmpi/weft/internal/engine"

func dimensions(n int, values integers) []int {
	if n < 0 {
		fail(MPI_ERR_DIMS, "the number of dimensions is %d", n)
	}
	return values.first(n)
}

func flags(n int, values integers) []bool {
	result := make([]bool, n)
	for i := range result {
		result[i] = values.get(i) != 0
	}
	return result
}

func dimsCreate(cells, n int, dims integers) {
	shape := dimensions(n, dims)
	mustAs(MPI_ERR_DIMS, engine.Balance(cells, shape))
	dims.set(shape...)
}

// cells returns the size of a grid, which has to fit the communicator.
func (c *comm) cells(shape []int) int {
	cells := 1
	for _, length := range shape {
		if length < 1 {
			fail(MPI_ERR_DIMS, "a dimension of the grid %v is not positive", shape)
		}
		if cells *= length; cells > c.Size() {
			fail(MPI_ERR_ARG, "a grid of %v does not fit %d ranks", shape, c.Size())
		}
	}
	return cells
}

func (c *comm) cartCreate(n int, dims, periods integers, result *handle) {
	shape := dimensions(n, dims)
	c.cells(shape)
	*result = c.child(c.Cart(shape, flags(n, periods)))
}

func (c *comm) cartMap(n int, dims, rank integers) {
	if c.Rank() < c.cells(dimensions(n, dims)) {
		rank.set(c.Rank())
	} else {
		rank.set(MPI_UNDEFINED)
	}
}

func (c *comm) grid() *engine.Grid {
	if c.Grid() == nil {
		fail(MPI_ERR_TOPOLOGY, "the communicator has no Cartesian topology")
	}
	return c.Grid()
}

func (c *comm) topoTest(kind integers) {
	if c.Grid() != nil {
		kind.set(MPI_CART)
	} else {
		kind.set(MPI_UNDEFINED)
	}
}

func (c *comm) cartdimGet(n integers) { n.set(len(c.grid().Dims)) }

func (c *comm) cartGet(room int, dims, periods, coords integers) {
	c.cartCoords(c.Rank(), room, coords)
	g := c.grid()
	dims.set(g.Dims...)
	periodic := make([]int, len(g.Dims))
	for i, p := range g.Periodic {
		periodic[i] = truth[int](p)
	}
	periods.set(periodic...)
}

func (c *comm) cartCoords(rank, room int, coords integers) {
	g := c.grid()
	if room < len(g.Dims) {
		fail(MPI_ERR_ARG, "there is room for %d of %d dimensions", room, len(g.Dims))
	}
	coords.set(g.Coords(c.member(MPI_ERR_RANK, rank))...)
}

func (c *comm) cartRank(coords, result integers) {
	g, rank := c.grid(), 0
	position := coords.first(len(g.Dims))
	for dim, x := range position {
		rank = g.Move(rank, dim, x)
	}
	if rank == engine.ProcNull {
		fail(MPI_ERR_ARG, "%v lies outside the grid of %v", position, g.Dims)
	}
	result.set(rank)
}

func (c *comm) cartShift(dim, by int, source, dest integers) {
	g := c.grid()
	if uint(dim) >= uint(len(g.Dims)) {
		fail(MPI_ERR_ARG, "a grid of %v has no dimension %d", g.Dims, dim)
	}
	source.set(rankInC(g.Move(c.Rank(), dim, -by)))
	dest.set(rankInC(g.Move(c.Rank(), dim, by)))
}

func (c *comm) cartSub(keep integers, result *handle) {
	*result = c.child(c.Sub(flags(len(c.grid().Dims), keep)))
}
