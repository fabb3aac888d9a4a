package collectives

// scanBoard has every rank post its operand, piece by piece, and fold the posts of those before it.
//
// Cost: ⌈n/piece⌉ steps, n bytes copied, (p-1) nγ at the last rank.
func scanBoard(g *Group, send, recv []byte, r Reduction, kind scanKind) error {
	ranks := g.rank
	if kind == inclusive {
		ranks++
	}
	return g.foldPrefix(send, recv, r, bothWays, ranks, g.rank < g.size-1)
}
