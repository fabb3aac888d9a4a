package collectives

// reduceBoard has the others post their operands piece by piece, and the root fold them where they lie.
//
// Cost: ⌈n/piece⌉ steps in a pipeline, (p-1) nγ at the root.
func reduceBoard(g *Group, send, recv []byte, r Reduction, root int) error {
	width := wholeElements(g.pieceWidth(oneWay), r.ElementSize)
	for offset := range pieces(len(send), width) {
		var err error
		if own := cut(send, offset, width); g.rank != root {
			err = g.post(own)
		} else if err = g.post(nil); err == nil {
			err = g.foldPosts(cut(recv, offset, width), own, g.size, 0, r)
		}
		if err != nil {
			return err
		}
	}
	return nil
}
