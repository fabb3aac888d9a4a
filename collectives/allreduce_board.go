package collectives

// allreduceBoard has every rank post its operand, piece by piece, and fold all the posts for itself.
//
// Cost: ⌈n/piece⌉ steps, n bytes copied, (p-1) nγ.
func allreduceBoard(g *Group, send, recv []byte, r Reduction) error {
	return g.foldPrefix(send, recv, r, bothWays, g.size, true)
}
