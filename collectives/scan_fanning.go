package collectives

// scanFanning walks up the reduction tree like scanDoubling, but only the last rank of each lower subtree
// sends: its total, to every rank of the upper one. Nothing flows back, so half as much crosses the network
// and the low ranks need not wait for the high ones.
//
// Cost: ⌈lg p⌉ α + (p-1) nβ + ⌈lg p⌉ nγ.
func scanFanning(g *Group, send, recv []byte, r Reduction, kind scanKind) error {
	s := newScanner(send, recv, r, kind)
	defer s.finish()
	for width := 1; width < g.size; width *= 2 {
		upper, last := g.rank&^(2*width-1)+width, g.rank&(width-1) == width-1
		if g.rank >= upper {
			g.port.Recv(s.incoming(), upper-1)
		} else if last {
			for peer := upper; peer < min(upper+width, g.size); peer++ {
				g.port.Send(s.total, peer)
			}
		}
		if err := g.port.Wait(); err != nil {
			return err
		}
		if g.rank >= upper {
			s.absorb(false, last && g.rank < g.size-1)
		}
	}
	return nil
}
