package trial

import (
	"errors"
	"slices"

	"github.com/weftmpi/weft/mpi"
)

func (t *Traffic) broadcast(c *mpi.Comm) error {
	root, want := t.plan.IntN(c.Size()), t.payload(t.size(t.largest))
	got := make([]byte, len(want))
	if c.Rank() == root {
		copy(got, want)
	}
	if err := mpi.Bcast(c, got, root); err != nil {
		return err
	}
	return t.check("Bcast", got, want)
}

func (t *Traffic) exchange(c *mpi.Comm) error {
	block := t.size(t.largest / c.Size())
	rows := t.payloads(c.Size(), block*c.Size())
	var column, firsts []byte
	for _, row := range rows {
		column, firsts = append(column, row[c.Rank()*block:][:block]...), append(firsts, row[:block]...)
	}
	own, exchanged, gathered := rows[c.Rank()], make([]byte, len(column)), make([]byte, len(firsts))
	if err := errors.Join(mpi.Alltoall(c, own, exchanged), mpi.Allgather(c, own[:block], gathered)); err != nil {
		return err
	}
	return errors.Join(t.check("Alltoall", exchanged, column), t.check("Allgather", gathered, firsts))
}

// reductions runs a Scan while an Allreduce goes on in the background.
func (t *Traffic) reductions(c *mpi.Comm) error {
	terms := t.payloads(c.Size(), t.size(t.largest))
	own := terms[c.Rank()]
	total, prefix := make([]byte, len(own)), slices.Clone(own)
	background := mpi.Iallreduce(c, own, total, mpi.Sum)
	if err := errors.Join(mpi.Scan(c, prefix, prefix, mpi.Sum), mpi.WaitAll(background)); err != nil {
		return err
	}
	return errors.Join(t.check("Iallreduce", total, sum(terms)), t.check("Scan", prefix, sum(terms[:c.Rank()+1])))
}

// sum is independent of Weft's own kernels.
func sum(terms [][]byte) []byte {
	total := make([]byte, len(terms[0]))
	for _, term := range terms {
		for i, b := range term {
			total[i] += b
		}
	}
	return total
}
