package collectives

// reduceShares has each rank reduce one share, and gathers the shares at the root.
//
// Cost: 2(p-1) α + (1-1/p) (2nβ + nγ).
func reduceShares(g *Group, send, recv []byte, r Reduction, root int) error {
	operands, results := shared(send, g.size, r.ElementSize), shared(recv, g.size, r.ElementSize)
	own := results.at(g.rank)
	if g.rank != root {
		memory := borrow(len(operands.at(g.rank)))
		defer memory.release()
		own = memory.bytes
	}
	if err := reduceScatterDirect(g, send, operands, own, r); err != nil {
		return err
	}
	return gatherDirect(g, own, results, root)
}
