package collectives

// scatterBoard has the root post a piece of every block in each step.
//
// Cost: ⌈n/slot⌉ steps in a pipeline, pn bytes copied at the root.
func scatterBoard(g *Group, send blocks, recv []byte, root int) error {
	width := min(len(recv), g.pieceWidth(oneWay), g.trayWidth)
	for offset := range pieces(len(recv), width) {
		var err error
		if g.rank == root {
			err = g.postSlots(&send, offset, width)
		} else if err = g.board.PostCopy(nil); err == nil {
			err = g.read(cut(recv, offset, width), root, slot(root, g.rank)*width)
		}
		if err != nil {
			return err
		}
	}
	if g.rank == root {
		place(recv, send.at(root))
	}
	return nil
}
