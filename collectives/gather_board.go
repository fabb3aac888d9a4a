package collectives

// gatherBoard has the others post their blocks piece by piece, and the root copy them out.
//
// Cost: ⌈n/piece⌉ steps in a pipeline, pn bytes copied at the root.
func gatherBoard(g *Group, send []byte, recv blocks, root int) error {
	width := g.pieceWidth(oneWay)
	for offset := range pieces(len(send), width) {
		var err error
		if own := cut(send, offset, width); g.rank != root {
			err = g.board.PostCopy(own)
		} else if err = g.board.PostCopy(nil); err == nil {
			err = g.collect(&recv, own, offset, width, 0)
		}
		if err != nil {
			return err
		}
	}
	return nil
}
