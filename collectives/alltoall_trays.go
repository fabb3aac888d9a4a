package collectives

// alltoallTrays swaps a piece of every block in each step. A piece is in its tray before it is overwritten,
// so the call may be in place.
//
// Cost: ⌈n/tray⌉ steps, (2p-1) n bytes copied.
func alltoallTrays(g *Group, send, recv blocks) error {
	return g.exchangeTrays(&send, &recv, send.width)
}

// exchangeTrays takes the length of the longest part on any rank.
func (g *Group) exchangeTrays(send, recv *blocks, widest int) error {
	width := g.trayPiece(1)
	g.fillTrays(send, 0, width)
	for offset := range pieces(widest, width) {
		if err := g.swap(); err != nil {
			return err
		}
		place(cut(recv.at(g.rank), offset, width), cut(send.at(g.rank), offset, width))
		for distance := 1; distance < g.size; distance++ {
			peer := g.peer(distance)
			tray, err := g.awaitTray(peer)
			if err != nil {
				return err
			}
			copy(cut(recv.at(peer), offset, width), tray)
			copy(tray, cut(send.at(peer), offset+width, width))
		}
	}
	return nil
}
