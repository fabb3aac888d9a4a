package collectives

// allreducePair has two ranks swap their operands piece by piece, and each fold them for itself.
//
// Cost: ⌈n/tray⌉ steps, n bytes copied, nγ.
func allreducePair(g *Group, send, recv []byte, r Reduction) error {
	width := g.trayPiece(r.ElementSize)
	for offset := range pieces(len(send), width) {
		own := cut(send, offset, width)
		copy(g.tray(1-g.rank), own)
		if err := g.swap(); err != nil {
			return err
		}
		if err := g.foldTrays(cut(recv, offset, width), own, r); err != nil {
			return err
		}
	}
	return nil
}

// allreducePairInline is allreducePair for operands that travel with their flags, where every call of a function shows.
func allreducePairInline(g *Group, send, recv []byte, r Reduction) error {
	if err := g.board.PostCopy(send); err != nil {
		return err
	}
	other, err := g.board.Await(1 - g.rank)
	if err == nil {
		r.merge(recv, send, other[:len(recv)], g.rank == 0)
	}
	return err
}
