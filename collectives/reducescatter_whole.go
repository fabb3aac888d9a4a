package collectives

// reduceScatterWhole has every rank compute the whole result, and keep its share.
//
// Cost: that of an allreduce of n bytes.
func reduceScatterWhole(g *Group, send []byte, shares blocks, recv []byte, r Reduction) error {
	whole := borrow(len(send))
	defer whole.release()
	if err := g.Allreduce(send, whole.bytes, r); err != nil {
		return err
	}
	offset := 0
	for rank := range g.rank {
		offset += len(shares.at(rank))
	}
	copy(recv, whole.bytes[offset:])
	return nil
}
