package collectives

// reduceScatterTrays hands every other rank a piece of its share in each step, and folds its own from the trays.
//
// Cost: ⌈longest share/tray⌉ steps, (1-1/p) n bytes copied, (1-1/p) nγ.
func reduceScatterTrays(g *Group, _ []byte, shares blocks, recv []byte, r Reduction) error {
	width := g.trayPiece(r.ElementSize)
	for offset := range pieces(shares.widest(), width) {
		g.fillTrays(&shares, offset, width)
		if err := g.swap(); err != nil {
			return err
		}
		if err := g.foldTrays(cut(recv, offset, width), cut(shares.at(g.rank), offset, width), r); err != nil {
			return err
		}
	}
	return nil
}
