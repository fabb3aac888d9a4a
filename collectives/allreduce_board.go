package collectives

// allreduceBoard has every rank post its operand, piece by piece, and fold all the posts for itself.
//
// Cost: ⌈n/piece⌉ steps, n bytes copied, (p-1) nγ.
func allreduceBoard(g *Group, send, recv []byte, r Reduction) error {
	if len(send) <= inlineBytes { // cutting it into pieces would show in the latency
		if err := g.board.PostCopy(send); err != nil {
			return err
		}
		return g.foldPosts(recv, send, g.size, r)
	}
	return g.foldPrefix(send, recv, r, bothWays, g.size, true)
}
