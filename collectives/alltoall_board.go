package collectives

// alltoallBoard posts all the blocks at once, and copies its own from the others' posts.
//
// Cost: 1 step, (2p-1) n bytes copied.
func alltoallBoard(g *Group, send, recv blocks) error {
	if err := g.postSlots(&send, 0, send.width); err != nil {
		return err
	}
	return g.collect(&recv, send.at(g.rank), 0, send.width, send.width)
}
