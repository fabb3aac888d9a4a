package collectives

// allreduceBoardWhole has every rank post its operand, piece by piece, and fold all the posts for itself.
//
// Cost: ⌈n/piece⌉ steps, n bytes copied, (p-1) nγ.
func allreduceBoardWhole(g *Group, send, recv []byte, r Reduction) error {
	return g.foldPrefix(send, recv, r, g.size)
}

// foldPrefix posts send, and leaves in recv the result for the first ranks, unless there are none.
func (g *Group) foldPrefix(send, recv []byte, r Reduction, ranks int) error {
	width := wholeElements(g.pieceWidth(bothWays), r.ElementSize)
	for offset := range pieces(len(send), width) {
		own := cut(send, offset, width)
		err := g.post(own)
		if err == nil && ranks > 0 {
			err = g.foldPosts(cut(recv, offset, width), own, ranks, 0, r)
		}
		if err != nil {
			return err
		}
	}
	return nil
}
