package collectives

// allreduceBinomial reduces to the first rank, and broadcasts from there.
//
// Cost: ⌈lg p⌉ (2α + 2nβ + nγ).
func allreduceBinomial(g *Group, send, recv []byte, r Reduction) error {
	t := g.everyone()
	return t.allreduceBinomial(send, recv, r)
}

func (t *team) allreduceBinomial(send, recv []byte, r Reduction) error {
	if err := t.reduceBinomial(send, recv, r, 0); err != nil {
		return err
	}
	return t.bcastBinomial(recv, 0)
}
