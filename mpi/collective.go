package mpi

import (
	"github.com/weftmpi/weft/collectives"
	"github.com/weftmpi/weft/internal/datatype"
	"github.com/weftmpi/weft/internal/engine"
)

// Barrier returns when all ranks have called it (MPI_Barrier).
func (c *Comm) Barrier() error { return c.core().Barrier() }

// run makes a collective call, unless the check of its buffers has failed.
func (c *Comm) run(k engine.Kind, root int, size uint64, t *datatype.Type, failed error, algorithm func(*collectives.Group) error) error {
	if failed != nil {
		return failed
	}
	if uint(root) >= uint(c.Size()) && c != nil {
		return c.core().Fail(c.core().CheckRank("root", root))
	}
	g, err := c.core().Begin(engine.NewCall(k, root), size, t)
	if err != nil {
		return err
	}
	if err = algorithm(g); err != nil {
		err = inElements(err, t.Size)
	}
	return c.core().End(err)
}

// Bcast copies the root's buf to every rank's (MPI_Bcast).
func Bcast[T any](c *Comm, buf []T, root int) error {
	b := datatype.Bytes(buf)
	return c.run(engine.Bcast, root, uint64(len(b)), datatype.Of[T](), nil, func(g *collectives.Group) error { return g.Bcast(b, root) })
}

// BcastValue returns the root's v on every rank.
func BcastValue[T any](c *Comm, v T, root int) (T, error) {
	t := datatype.Of[T]()
	err := c.run(engine.Bcast, root, uint64(t.Size), t, nil, func(g *collectives.Group) error {
		b := c.core().Scratch(t.Size)
		copy(b, datatype.BytesOf(&v))
		err := g.Bcast(b, root)
		copy(datatype.BytesOf(&v), b)
		return err
	})
	return v, err
}

// atRoot returns the buffer that only the root uses, having checked it there.
func (c *Comm) atRoot(root int, part, whole []byte, t *datatype.Type) ([]byte, error) {
	if c.Rank() != root {
		return nil, nil
	}
	return whole, c.checkBlocks(part, whole, t, c.Size(), root)
}

// Gather copies each rank's send to its block of the root's recv (MPI_Gather).
func Gather[T any](c *Comm, send, recv []T, root int) error {
	out, t := datatype.Bytes(send), datatype.Of[T]()
	in, err := c.atRoot(root, out, datatype.Bytes(recv), t)
	return c.run(engine.Gather, root, uint64(len(out)), t, err, func(g *collectives.Group) error { return g.Gather(out, in, root) })
}

// GatherValue returns every rank's v on the root, and nil elsewhere.
func GatherValue[T any](c *Comm, v T, root int) (all []T, err error) {
	if c.Rank() == root {
		all = make([]T, c.Size())
	}
	return all, Gather(c, []T{v}, all, root)
}

// Scatter copies each block of the root's send to its rank's recv (MPI_Scatter).
func Scatter[T any](c *Comm, send, recv []T, root int) error {
	in, t := datatype.Bytes(recv), datatype.Of[T]()
	out, err := c.atRoot(root, in, datatype.Bytes(send), t)
	return c.run(engine.Scatter, root, uint64(len(in)), t, err, func(g *collectives.Group) error { return g.Scatter(out, in, root) })
}

// Allgather copies each rank's send to its block of every rank's recv (MPI_Allgather).
func Allgather[T any](c *Comm, send, recv []T) error {
	out, in, t := datatype.Bytes(send), datatype.Bytes(recv), datatype.Of[T]()
	err := c.checkBlocks(out, in, t, c.Size(), c.Rank())
	return c.run(engine.Allgather, 0, uint64(len(out)), t, err, func(g *collectives.Group) error { return g.Allgather(out, in) })
}

// AllgatherValue returns every rank's v.
func AllgatherValue[T any](c *Comm, v T) ([]T, error) {
	all := make([]T, c.Size())
	return all, Allgather(c, []T{v}, all)
}

// Alltoall copies block j of rank i's send to block i of rank j's recv (MPI_Alltoall).
func Alltoall[T any](c *Comm, send, recv []T) error {
	out, in, t, ranks := datatype.Bytes(send), datatype.Bytes(recv), datatype.Of[T](), max(c.Size(), 1)
	if len(send)%ranks != 0 {
		return c.invalid("%d elements do not divide among %d ranks; for blocks of different lengths, use Alltoallv", len(send), ranks)
	}
	err := c.checkBlocks(out, in, t, 1, 0)
	return c.run(engine.Alltoall, 0, uint64(len(out)/ranks), t, err, func(g *collectives.Group) error { return g.Alltoall(out, in) })
}
