package collectives

// scattervBoard has the root post a directory with the short parts. The others go by the port.
//
// Cost: 1 step and two copies of each short part; α + nβ for each long one.
func scattervBoard(g *Group, send blocks, recv []byte, root int) error {
	longest := min(g.longestListed(), g.pieceWidth(oneWay))
	if g.rank == root {
		if err := g.postDirectory(&send, longest); err != nil {
			return err
		}
		for distance := 1; distance < g.size; distance++ {
			if part := send.at(g.peer(distance)); len(part) > longest {
				g.port.Send(part, g.peer(distance))
			}
		}
		place(recv, send.at(root))
		return g.port.Wait()
	}
	if err := g.board.PostCopy(nil); err != nil {
		return err
	}
	d, err := g.awaitDirectory(root, len(recv))
	switch {
	case err != nil:
		return err
	case len(recv) > longest:
		return scatterDirect(g, send, recv, root)
	}
	copy(recv, d.from(slot(root, g.rank)))
	return nil
}
