package collectives

// allgathervBoard is allgatherBoard with each part's length in front of its first piece. Once those are checked,
// all ranks agree on the number of steps.
//
// Cost: ⌈longest part/piece⌉ steps; a rank's own part is copied twice, the others once.
func allgathervBoard(g *Group, send, recv blocks) error {
	width := g.pieceWidth(bothWays) - wordSize
	own := cut(send.flat, 0, width)
	space, err := g.board.Begin(wordSize + len(own))
	if err != nil {
		return err
	}
	putWord(space, len(send.flat))
	copy(space[wordSize:], own)
	g.board.Post()
	place(recv.at(g.rank), own)
	for distance := 1; distance < g.size; distance++ {
		part := recv.at(g.peer(distance))
		posted, err := g.awaitPart(part, g.peer(distance), 0)
		if err != nil {
			return err
		}
		copy(cut(part, 0, width), posted[wordSize:])
	}
	if longest := recv.widest(); longest > width {
		return g.allgatherFrom(width, longest, send.flat, &recv)
	}
	return nil
}
