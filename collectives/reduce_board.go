package collectives

// reduceBoard has the others post their operands piece by piece, and the root fold them where they lie.
//
// Cost: ⌈n/piece⌉ steps in a pipeline, (p-1) nγ at the root.
func reduceBoard(g *Group, send, recv []byte, r Reduction, root int) error {
	if g.rank == root {
		return g.foldPrefix(send, recv, r, oneWay, g.size, false)
	}
	return g.foldPrefix(send, nil, r, oneWay, 0, true)
}
