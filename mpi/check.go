package mpi

import "github.com/weftmpi/weft/internal/datatype"

// The checks in this file return errors that have been through engine.Comm.Fail.

// checkOverlap allows part to lie outside whole, or to be its block-th block of that length.
func (c *Comm) checkOverlap(part, whole []byte, block int) error {
	if datatype.Overlap(part, whole) && datatype.Offset(whole, part) != block*len(part) {
		return c.overlapping()
	}
	return nil
}

func (c *Comm) overlapping() error {
	return c.invalid("the buffers overlap; to work in place, give the same slice twice or your own block of the larger one")
}

// checkBlocks checks a buffer that has a block like part for each of n ranks, the caller's being the own-th.
func (c *Comm) checkBlocks(part, whole []byte, t *datatype.Type, n, own int) error {
	if len(whole) != n*len(part) && c != nil {
		return c.wrongLengths(len(part)/t.Size, len(whole)/t.Size, n)
	}
	return c.checkOverlap(part, whole, own)
}

// wrongLengths takes the elements of two buffers, of which whole should be n times as long as part.
func (c *Comm) wrongLengths(part, whole, n int) error {
	if n == 1 {
		return c.invalid("the buffers have %d and %d elements, but must be equally long", part, whole)
	}
	advice := "for blocks of different lengths, use the call that ends in v or in Alloc"
	if part == whole {
		advice = "to work in place, give your own block of it as the other"
	}
	return c.invalid("the buffer for all ranks has %d elements, but needs %d for each of %d ranks; %s", whole, part, n, advice)
}
