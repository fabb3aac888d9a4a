package collectives

// bcastBoard has the root post the buffer piece by piece, while the others copy the pieces before.
//
// Cost: ⌈n/piece⌉ steps in a pipeline, n bytes copied by each rank.
func bcastBoard(g *Group, buf []byte, root int) error {
	width := g.pieceWidth(oneWay)
	for offset := range pieces(len(buf), width) {
		if err := g.relay(cut(buf, offset, width), root); err != nil {
			return err
		}
	}
	return nil
}

func (g *Group) relay(piece []byte, root int) error {
	if g.rank == root {
		return g.board.PostCopy(piece)
	}
	if err := g.board.PostCopy(nil); err != nil {
		return err
	}
	return g.read(piece, root, 0)
}
