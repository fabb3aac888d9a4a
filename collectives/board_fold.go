package collectives

// awaitPost is [Board.Await] as a source of operands.
func (g *Group) awaitPost(rank int) ([]byte, error) { return g.board.Await(rank) }

// foldPosts combines the operands of the first ranks into dst. This rank's is own, and the others' are their posts.
func (g *Group) foldPosts(dst, own []byte, ranks int, r Reduction) error {
	return g.foldFrom((*Group).awaitPost, dst, own, ranks, r)
}

// foldFrom combines own with what await returns for each other of the first ranks.
func (g *Group) foldFrom(await func(g *Group, rank int) ([]byte, error), dst, own []byte, ranks int, r Reduction) error {
	if ranks == 2 && g.rank < 2 { // a list would show in the latency
		other, err := await(g, 1-g.rank)
		if err == nil {
			r.merge(dst, own, other[:len(dst)], g.rank == 0)
		}
		return err
	}
	operands := g.borrowList(ranks)
	defer g.returnList(operands)
	for rank := range operands {
		if rank == g.rank {
			operands[rank] = own
			continue
		}
		other, err := await(g, rank)
		if err != nil {
			return err
		}
		operands[rank] = other[:len(dst)]
	}
	r.fold(dst, operands)
	return nil
}

// foldTrays combines own and the operands in the trays into dst.
func (g *Group) foldTrays(dst, own []byte, r Reduction) error {
	return g.foldFrom((*Group).awaitTray, dst, own, g.size, r)
}

// foldPrefix posts send if it is wanted, and leaves in recv the result for the first ranks, unless there are none.
func (g *Group) foldPrefix(send, recv []byte, r Reduction, f flow, ranks int, wanted bool) error {
	width := wholeElements(g.pieceWidth(f), r.ElementSize)
	for offset := range pieces(len(send), width) {
		own := cut(send, offset, width)
		var posted []byte
		if wanted {
			posted = own
		}
		err := g.board.PostCopy(posted)
		if err == nil && ranks > 0 {
			err = g.foldPosts(cut(recv, offset, width), own, ranks, r)
		}
		if err != nil {
			return err
		}
	}
	return nil
}
