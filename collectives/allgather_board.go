package collectives

// allgatherBoard has every rank post its block piece by piece, and copy the others'.
//
// Cost: ⌈n/piece⌉ steps, (p+1) n bytes copied.
func allgatherBoard(g *Group, send, recv blocks) error {
	return g.allgatherFrom(0, send.width, send.flat, &recv)
}

// allgatherFrom gathers the bytes between start and end of every rank's part, as far as it has them.
func (g *Group) allgatherFrom(start, end int, send []byte, recv *blocks) error {
	width := g.pieceWidth(bothWays)
	for offset := range pieces(end-start, width) {
		own := cut(send, start+offset, width)
		if err := g.board.PostCopy(own); err != nil {
			return err
		}
		if err := g.collect(recv, own, start+offset, width, 0); err != nil {
			return err
		}
	}
	return nil
}
