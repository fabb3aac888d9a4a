package collectives

// alltoallBoard posts a piece of every block in each step, and copies its own from the others' posts.
// A piece is posted before it is overwritten, so the call may be in place.
//
// Cost: ⌈n/slot⌉ steps, (2p-1) n bytes copied.
func alltoallBoard(g *Group, send, recv blocks) error {
	return g.exchangeSlots(&send, &recv, send.width)
}

// exchangeSlots takes the length of the longest part on any rank.
func (g *Group) exchangeSlots(send, recv *blocks, widest int) error {
	width := min(widest, g.slotWidth(bothWays, g.size-1, 1))
	for offset := range pieces(widest, width) {
		if err := g.postSlots(send, offset, width); err != nil {
			return err
		}
		if err := g.collect(recv, cut(send.at(g.rank), offset, width), offset, width, width); err != nil {
			return err
		}
	}
	return nil
}
