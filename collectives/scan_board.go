package collectives

// scanBoard has every rank post its operand, piece by piece, and fold the posts of those before it.
//
// Cost: ⌈n/piece⌉ steps, n bytes copied, (p-1) nγ at the last rank.
func scanBoard(g *Group, send, recv []byte, r Reduction, kind scanKind) error {
	if kind == inclusive {
		return g.foldPrefix(send, recv, r, g.rank+1)
	}
	return g.foldPrefix(send, recv, r, g.rank)
}
