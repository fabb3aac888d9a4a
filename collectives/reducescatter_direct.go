package collectives

// reduceScatterDirect sends each rank its share of the operand. That rank folds what it gets, in pieces
// that bound its scratch memory.
//
// Cost: (p-1) α for each piece + (1-1/p) (nβ + nγ).
func reduceScatterDirect(g *Group, _ []byte, shares blocks, recv []byte, r Reduction) error {
	width := wholeElements(portPieceWidth(g.size), r.ElementSize)
	incoming, operands := borrow((g.size-1)*min(width, len(recv))), g.borrowList(g.size)
	defer incoming.release()
	defer g.returnList(operands)
	for offset := range pieces(shares.widest(), width) {
		own := cut(shares.at(g.rank), offset, width)
		operands[g.rank] = own
		for distance := 1; distance < g.size; distance++ {
			peer := g.peer(distance)
			operands[peer] = cut(incoming.bytes, (distance-1)*len(own), len(own))
			if offset == 0 || len(own) > 0 {
				g.port.Recv(operands[peer], peer)
			}
			if piece := cut(shares.at(peer), offset, width); offset == 0 || len(piece) > 0 {
				g.port.Send(piece, peer)
			}
		}
		if err := g.port.Wait(); err != nil {
			return err
		}
		r.fold(cut(recv, offset, width), operands)
	}
	return nil
}
