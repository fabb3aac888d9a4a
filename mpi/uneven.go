package mpi

import (
	"github.com/weftmpi/weft/collectives"
	"github.com/weftmpi/weft/internal/datatype"
	"github.com/weftmpi/weft/internal/engine"
)

// Gatherv copies rank i's send to the root's recv[i], which must be as long (MPI_Gatherv).
// [Parts] cuts a flat buffer into such a list.
func Gatherv[T any](c *Comm, send []T, recv [][]T, root int) error {
	recv, parts := rootList(c, recv, root)
	l, t := newLists([][]T{send}, recv), datatype.Of[T]()
	defer l.release()
	return c.run(engine.Gatherv, root, 0, t, l.check(c, t, 1, parts), func(g *collectives.Group) error {
		return g.Gatherv(l.send[0], l.recv, root)
	})
}

// Scatterv copies the root's send[i] to rank i's recv, which must be as long (MPI_Scatterv).
func Scatterv[T any](c *Comm, send [][]T, recv []T, root int) error {
	send, parts := rootList(c, send, root)
	l, t := newLists(send, [][]T{recv}), datatype.Of[T]()
	defer l.release()
	return c.run(engine.Scatterv, root, 0, t, l.check(c, t, parts, 1), func(g *collectives.Group) error {
		return g.Scatterv(l.send, l.recv[0], root)
	})
}

// Allgatherv is [Gatherv] to every rank (MPI_Allgatherv).
func Allgatherv[T any](c *Comm, send []T, recv [][]T) error {
	l, t := newLists([][]T{send}, recv), datatype.Of[T]()
	defer l.release()
	return c.run(engine.Allgatherv, 0, 0, t, l.check(c, t, 1, c.Size()), func(g *collectives.Group) error {
		return g.Allgatherv(l.send[0], l.recv)
	})
}

// Alltoallv copies rank i's send[j] to rank j's recv[i], which must be as long (MPI_Alltoallv).
func Alltoallv[T any](c *Comm, send, recv [][]T) error {
	l, t := newLists(send, recv), datatype.Of[T]()
	defer l.release()
	return c.run(engine.Alltoallv, 0, 0, t, l.check(c, t, c.Size(), c.Size()), func(g *collectives.Group) error {
		return g.Alltoallv(l.send, l.recv)
	})
}

// GatherAlloc is [Gatherv] that finds out the counts. The root gets all the parts in one new slice, and
// the others nil.
func GatherAlloc[T any](c *Comm, send []T, root int) (flat []T, counts []int, err error) {
	return gatherAlloc(c, engine.GatherAlloc, send, root)
}

func gatherAlloc[T any](c *Comm, k engine.Kind, send []T, root int) (flat []T, counts []int, err error) {
	err = c.run(k, root, 0, datatype.Of[T](), nil, func(g *collectives.Group) error {
		if c.Rank() == root {
			counts = make([]int, c.Size())
		}
		if err := g.Gather(datatype.Bytes([]int{len(send)}), datatype.Bytes(counts), root); err != nil {
			return err
		}
		return g.Gatherv(datatype.Bytes(send), allocateParts(&flat, counts), root)
	})
	return flat, counts, err
}

// ScatterAlloc is [Scatterv] that returns the caller's part in a new slice.
func ScatterAlloc[T any](c *Comm, send [][]T, root int) (recv []T, err error) {
	send, parts := rootList(c, send, root)
	l, t := newLists(send, nil), datatype.Of[T]()
	defer l.release()
	err = c.run(engine.ScatterAlloc, root, 0, t, l.check(c, t, parts, 0), func(g *collectives.Group) error {
		var count [1]int
		if err := g.Scatter(datatype.Bytes(lengths(send)), datatype.Bytes(count[:]), root); err != nil {
			return err
		}
		recv = make([]T, count[0])
		return g.Scatterv(l.send, datatype.Bytes(recv), root)
	})
	return recv, err
}

// AllgatherAlloc is [GatherAlloc] to every rank.
func AllgatherAlloc[T any](c *Comm, send []T) (flat []T, counts []int, err error) {
	err = c.run(engine.AllgatherAlloc, 0, 0, datatype.Of[T](), nil, func(g *collectives.Group) error {
		counts = make([]int, c.Size())
		if err := g.Allgather(datatype.Bytes([]int{len(send)}), datatype.Bytes(counts)); err != nil {
			return err
		}
		return g.Allgatherv(datatype.Bytes(send), allocateParts(&flat, counts))
	})
	return flat, counts, err
}

// AlltoallAlloc is [Alltoallv] that finds out the counts, and returns what it receives in one new slice.
func AlltoallAlloc[T any](c *Comm, send [][]T) (flat []T, counts []int, err error) {
	l, t := newLists(send, nil), datatype.Of[T]()
	defer l.release()
	err = c.run(engine.AlltoallAlloc, 0, 0, t, l.check(c, t, c.Size(), 0), func(g *collectives.Group) error {
		counts = lengths(send)
		if err := g.Alltoall(datatype.Bytes(counts), datatype.Bytes(counts)); err != nil {
			return err
		}
		return g.Alltoallv(l.send, allocateParts(&flat, counts))
	})
	return flat, counts, err
}

func lengths[T any](parts [][]T) []int {
	counts := make([]int, len(parts))
	for i, part := range parts {
		counts[i] = len(part)
	}
	return counts
}

// allocateParts makes *flat as long as all the counts, if there are any, and returns the bytes of its parts.
func allocateParts[T any](flat *[]T, counts []int) (parts [][]byte) {
	if counts == nil {
		return nil
	}
	total := 0
	for _, n := range counts {
		total += n
	}
	*flat = make([]T, total)
	for _, part := range Parts(*flat, counts) {
		parts = append(parts, datatype.Bytes(part))
	}
	return parts
}
