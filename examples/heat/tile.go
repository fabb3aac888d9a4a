package main

import "github.com/weftmpi/weft/mpi"

const haloTag, gatherTag = 0, 1

// tile is one rank's part of the plate. It is stored by rows, inside a halo one cell wide.
type tile struct {
	grid          *mpi.Comm
	size          int // of the whole plate
	rows, columns int // without the halo
	cells, next   []float64
	sides         []side
}

// side is what a tile shares with a neighbour. At the plate's edge that is ProcNull, so the halo stays zero.
type side struct {
	neighbor  int
	rim, halo mpi.Layout
}

// place returns where a rank's tile starts in the plate, and how large it is.
func place(grid *mpi.Comm, size, rank int) (start, extent []int) {
	dims, _ := grid.Dims()
	for dim, coord := range grid.Coords(rank) {
		from, to := mpi.Block(size, dims[dim], coord)
		start, extent = append(start, from), append(extent, to-from)
	}
	return start, extent
}

func newTile(grid *mpi.Comm, size int, initial func(y, x int) float64) *tile {
	start, extent := place(grid, size, grid.Rank())
	rows, columns, width := extent[0], extent[1], extent[1]+2
	cells := make([]float64, (rows+2)*width)
	for y := range rows {
		for x := range columns {
			cells[(y+1)*width+x+1] = initial(start[0]+y, start[1]+x)
		}
	}
	row := func(y int) mpi.Layout { return mpi.Strided(y*width+1, 1, columns, width) }
	column := func(x int) mpi.Layout { return mpi.Strided(width+x, rows, 1, width) }
	up, down := grid.Shift(0, 1)
	left, right := grid.Shift(1, 1)
	return &tile{grid, size, rows, columns, cells, make([]float64, len(cells)), []side{
		{up, row(1), row(0)},
		{down, row(rows), row(rows + 1)},
		{left, column(1), column(0)},
		{right, column(columns), column(columns + 1)},
	}}
}

// exchange fills the halo from the neighbours' rims.
func (t *tile) exchange() error {
	requests := make([]mpi.Request, 0, 8)
	for _, s := range t.sides {
		requests = append(requests,
			mpi.ViewOf(t.cells, s.halo).Irecv(t.grid, s.neighbor, haloTag),
			mpi.ViewOf(t.cells, s.rim).Isend(t.grid, s.neighbor, haloTag))
	}
	return mpi.WaitAll(requests...)
}

func (t *tile) step() {
	u, width := t.cells, t.columns+2
	for y := 1; y <= t.rows; y++ {
		for i := y*width + 1; i <= y*width+t.columns; i++ {
			t.next[i] = u[i] + rate*(u[i-width]+u[i+width]+u[i-1]+u[i+1]-4*u[i])
		}
	}
	t.cells, t.next = t.next, t.cells
}

// gather returns the whole plate on rank 0. Each tile goes straight to its place.
func (t *tile) gather() (plate []float64, err error) {
	inside := mpi.Subarray([]int{t.rows + 2, t.columns + 2}, []int{1, 1}, []int{t.rows, t.columns})
	requests := []mpi.Request{mpi.ViewOf(t.cells, inside).Isend(t.grid, 0, gatherTag)}
	if t.grid.Rank() == 0 {
		plate = make([]float64, t.size*t.size)
		for rank := range t.grid.Size() {
			start, extent := place(t.grid, t.size, rank)
			part := mpi.ViewOf(plate, mpi.Subarray([]int{t.size, t.size}, start, extent))
			requests = append(requests, part.Irecv(t.grid, rank, gatherTag))
		}
	}
	return plate, mpi.WaitAll(requests...)
}
