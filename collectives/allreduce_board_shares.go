package collectives

// allreduceBoardShares has each rank fold one share of each piece, straight from the others' posts into its
// own next one. A post has a slot for every other rank's operand and then one for the writer's result
// of the piece before, so folding and spreading share their steps.
//
// Cost: ⌈n/piece⌉ + 1 steps, (2-1/p) n bytes copied, (1-1/p) nγ.
func allreduceBoardShares(g *Group, send, recv []byte, r Reduction) error {
	width := min(g.slotWidth(bothWays, g.size, r.ElementSize), shareWidth(len(send), g.size, r.ElementSize))
	piece := g.size * width
	operands := equal(cut(send, 0, piece), width)
	if err := g.postSlots(&operands, 0, width); err != nil {
		return err
	}
	for offset := range pieces(len(send), piece) {
		own, results := operands.at(g.rank), equal(cut(recv, offset, piece), width)
		operands = equal(cut(send, offset+piece, piece), width)
		resultAt := 0
		if len(operands.flat) > 0 {
			resultAt = piece - width
		}
		space, err := g.board.Begin(resultAt + width)
		if err != nil {
			return err
		}
		g.fillSlots(space[:resultAt], &operands, 0, width)
		result := space[resultAt:][:len(own)]
		if err := g.foldPosts(result, own, g.size, width, r); err != nil {
			return err
		}
		g.board.Post()
		copy(results.at(g.rank), result)
		for distance := 1; distance < g.size; distance++ {
			peer := g.peer(distance)
			if err := g.read(results.at(peer), peer, resultAt); err != nil {
				return err
			}
		}
	}
	return nil
}
