package collectives

// allgathervBoard is allgatherBoard with each part's length in front of its first piece. Once those are checked,
// all ranks agree on the number of steps.
//
// Cost: ⌈longest part/piece⌉ steps; a rank's own part is copied twice, the others once.
func allgathervBoard(g *Group, send, recv blocks) error {
	width := g.pieceWidth(bothWays) - wordSize
	own := cut(send.flat, 0, width)
	if err := g.postWithLength(len(send.flat), own); err != nil {
		return err
	}
	place(recv.at(g.rank), own)
	for distance := 1; distance < g.size; distance++ {
		if err := g.readWithLength(recv.at(g.peer(distance)), g.peer(distance)); err != nil {
			return err
		}
	}
	if longest := recv.widest(); longest > width {
		return g.allgatherFrom(width, longest, send.flat, &recv)
	}
	return nil
}
