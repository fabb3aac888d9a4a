package collectives

// allgatherBoard has every rank post its block piece by piece, and copy the others'.
//
// Cost: ⌈n/piece⌉ steps, (p+1) n bytes copied.
func allgatherBoard(g *Group, send, recv blocks) error {
	width := g.pieceWidth(bothWays)
	for offset := range pieces(send.width, width) {
		own := cut(send.flat, offset, width)
		if err := g.post(own); err != nil {
			return err
		}
		if err := g.collect(&recv, own, offset, width, 0); err != nil {
			return err
		}
	}
	return nil
}
