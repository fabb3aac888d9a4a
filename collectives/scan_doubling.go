package collectives

// scanDoubling walks up the reduction tree. Partners swap the totals of their subtrees, and the upper one
// puts the lower's total in front of its prefix, which is how the tree of that prefix is built.
//
// Cost: ⌈lg p⌉ (α + nβ + 2nγ).
func scanDoubling(g *Group, send, recv []byte, r Reduction, kind scanKind) error {
	s := newScanner(send, recv, r, kind)
	defer s.finish()
	for width := 1; width < g.size; width *= 2 {
		peer := g.rank ^ width
		if peer >= g.size {
			continue
		}
		lower := g.rank < peer
		needed := g.rank|(2*width-1) < g.size-1 // some rank above will ask for the joint total
		if lower || needed {
			g.port.Send(s.total, peer)
		}
		if !lower || needed {
			g.port.Recv(s.incoming(), peer)
		}
		if err := g.port.Wait(); err != nil {
			return err
		}
		s.absorb(lower, needed)
	}
	return nil
}
