package collectives

// allreduceShares has each rank reduce one share, and send it to all the others.
//
// Cost: 2(p-1) α + (1-1/p) (2nβ + nγ).
func allreduceShares(g *Group, send, recv []byte, r Reduction) error {
	results := shared(recv, g.size, r.ElementSize)
	own := results.at(g.rank)
	if err := reduceScatterDirect(g, send, shared(send, g.size, r.ElementSize), own, r); err != nil {
		return err
	}
	return exchangeDirect(g, repeated(own), results)
}
