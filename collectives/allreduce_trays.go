package collectives

// allreduceTrays has each rank fold one share of each piece, straight from the trays into its next post.
// The same step hands over the operands of the next piece.
//
// Cost: ⌈n/(p·tray)⌉ + 1 steps, (2-1/p) n bytes copied, (1-1/p) nγ.
func allreduceTrays(g *Group, send, recv []byte, r Reduction) error {
	width := min(g.trayPiece(r.ElementSize), shareWidth(len(send), g.size, r.ElementSize))
	piece := g.size * width
	operands := equal(cut(send, 0, piece), width)
	g.fillTrays(&operands, 0, width)
	if err := g.swap(); err != nil {
		return err
	}
	for offset := range pieces(len(send), piece) {
		own, results := operands.at(g.rank), equal(cut(recv, offset, piece), width)
		result, err := g.board.Begin(len(own))
		if err != nil {
			return err
		}
		if err := g.foldTrays(result, own, r); err != nil {
			return err
		}
		operands = equal(cut(send, offset+piece, piece), width)
		g.fillTrays(&operands, 0, width)
		g.handOver()
		g.board.Post()
		if err := g.collect(&results, result, 0, width, 0); err != nil {
			return err
		}
	}
	return nil
}
