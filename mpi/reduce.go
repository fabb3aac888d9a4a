package mpi

import (
	"github.com/weftmpi/weft/collectives"
	"github.com/weftmpi/weft/internal/datatype"
	"github.com/weftmpi/weft/internal/engine"
)

// Allreduce combines the ranks' send, element by element, into every rank's recv (MPI_Allreduce).
func Allreduce[T any](c *Comm, send, recv []T, op Op[T]) error {
	t, r := reduction(op)
	return c.reduce(engine.Allreduce, 0, datatype.Bytes(send), datatype.Bytes(recv), &t, r)
}

// AllreduceValue is [Allreduce] for one element.
func AllreduceValue[T any](c *Comm, v T, op Op[T]) (T, error) {
	return reduceValue(c, engine.Allreduce, 0, v, op)
}

// ReduceValue is [Reduce] for one element. Ranks other than the root get v back.
func ReduceValue[T any](c *Comm, v T, op Op[T], root int) (T, error) {
	return reduceValue(c, engine.Reduce, root, v, op)
}

// ExscanValue is [Exscan] for one element. Rank 0 gets the zero value, so with [Sum] it turns counts into offsets.
func ExscanValue[T any](c *Comm, v T, op Op[T]) (below T, err error) {
	if v, err = reduceValue(c, engine.Exscan, 0, v, op); c.Rank() > 0 {
		below = v
	}
	return below, err
}

func reduceValue[T any](c *Comm, k engine.Kind, root int, v T, op Op[T]) (T, error) {
	t, r := reduction(op)
	err := c.run(k, root, uint64(t.Size), &t, c.checkOp(r), func(g *collectives.Group) error {
		b := c.core().Scratch(t.Size)
		copy(b, datatype.BytesOf(&v))
		err := c.combine(g, k, root, b, b, r)
		copy(datatype.BytesOf(&v), b)
		return err
	})
	return v, err
}

// Reduce is [Allreduce] with the result on the root alone (MPI_Reduce).
func Reduce[T any](c *Comm, send, recv []T, op Op[T], root int) error {
	t, r := reduction(op)
	return c.reduce(engine.Reduce, root, datatype.Bytes(send), datatype.Bytes(recv), &t, r)
}

// Scan gives each rank the combination of the ranks up to and including it (MPI_Scan).
func Scan[T any](c *Comm, send, recv []T, op Op[T]) error {
	t, r := reduction(op)
	return c.reduce(engine.Scan, 0, datatype.Bytes(send), datatype.Bytes(recv), &t, r)
}

// Exscan gives each rank the combination of the ranks below it, and leaves rank 0's recv alone (MPI_Exscan).
func Exscan[T any](c *Comm, send, recv []T, op Op[T]) error {
	t, r := reduction(op)
	return c.reduce(engine.Exscan, 0, datatype.Bytes(send), datatype.Bytes(recv), &t, r)
}

func (c *Comm) checkOp(r collectives.Reduction) error {
	if r.Reducer == nil {
		return c.invalid("the operation is nil")
	}
	return nil
}

func (c *Comm) reduce(k engine.Kind, root int, send, recv []byte, t *datatype.Type, r collectives.Reduction) error {
	err := c.checkOp(r)
	if err == nil && (k != engine.Reduce || c.Rank() == root) {
		err = c.checkBlocks(send, recv, t, 1, 0)
	}
	return c.run(k, root, uint64(len(send)), t, err, func(g *collectives.Group) error { return c.combine(g, k, root, send, recv, r) })
}

func (c *Comm) combine(g *collectives.Group, k engine.Kind, root int, send, recv []byte, r collectives.Reduction) error {
	switch k {
	case engine.Allreduce:
		return g.Allreduce(send, recv, r)
	case engine.Scan:
		return g.Scan(send, recv, r)
	case engine.Exscan:
		return g.Exscan(send, recv, r)
	}
	if c.Rank() != root {
		recv = nil
	}
	return g.Reduce(send, recv, r, root)
}

// ReduceScatter combines the ranks' send, and gives rank i the i-th run of the result, which has counts[i]
// elements (MPI_Reduce_scatter). With nil counts every run is as long as recv (MPI_Reduce_scatter_block).
func ReduceScatter[T any](c *Comm, send, recv []T, counts []int, op Op[T]) error {
	out, in := datatype.Bytes(send), datatype.Bytes(recv)
	t, r := reduction(op)
	if counts == nil {
		counts = make([]int, c.Size())
		for i := range counts {
			counts[i] = len(recv)
		}
	}
	total, before, err := 0, 0, c.checkOp(r)
	for i, n := range counts {
		if i == c.Rank() {
			before = total
		}
		if total += n; n < 0 || n > len(send) || i == c.Rank() && n != len(recv) {
			total = -1
			break
		}
	}
	switch {
	case err != nil:
	case len(counts) != c.Size() || total != len(send):
		err = c.invalid("counts %v do not cut %d elements into %d runs, of which this rank's has %d", counts, len(send), c.Size(), len(recv))
	case datatype.Overlap(out, in) && datatype.Offset(out, in) != before*t.Size:
		err = c.overlapping()
	}
	return c.run(engine.ReduceScatter, 0, engine.HashCounts(counts, t.Size), &t, err, func(g *collectives.Group) error {
		return g.ReduceScatter(out, in, counts, r)
	})
}
