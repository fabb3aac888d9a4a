package collectives

// allreduceBoard has every rank post its operand, piece by piece, and fold all the posts for itself.
//
// Cost: ⌈n/piece⌉ steps, n bytes copied, (p-1) nγ.
func allreduceBoard(g *Group, send, recv []byte, r Reduction) error {
	if len(send) <= inlineBytes { // cutting it into pieces would show in the latency
		if err := g.post(send); err != nil {
			return err
		}
		return g.foldPosts(recv, send, g.size, r)
	}
	return g.foldPrefix(send, recv, r, bothWays, g.size, true)
}

// foldPrefix posts send if it is wanted, and leaves in recv the result for the first ranks, unless there are none.
func (g *Group) foldPrefix(send, recv []byte, r Reduction, f flow, ranks int, wanted bool) error {
	width := wholeElements(g.pieceWidth(f), r.ElementSize)
	for offset := range pieces(len(send), width) {
		own := cut(send, offset, width)
		var posted []byte
		if wanted {
			posted = own
		}
		err := g.post(posted)
		if err == nil && ranks > 0 {
			err = g.foldPosts(cut(recv, offset, width), own, ranks, r)
		}
		if err != nil {
			return err
		}
	}
	return nil
}
