package collectives

// reduceScatterBoard posts a piece of every other rank's share, and folds its own from their posts.
//
// Cost: ⌈longest share/slot⌉ steps, (1-1/p) n bytes copied, (1-1/p) nγ.
func reduceScatterBoard(g *Group, _ []byte, shares blocks, recv []byte, r Reduction) error {
	longest := shares.widest()
	width := min(longest, g.slotWidth(bothWays, g.size-1, r.ElementSize))
	for offset := range pieces(longest, width) {
		if err := g.postSlots(&shares, offset, width); err != nil {
			return err
		}
		if err := g.foldPosts(cut(recv, offset, width), cut(shares.at(g.rank), offset, width), g.size, width, r); err != nil {
			return err
		}
	}
	return nil
}
