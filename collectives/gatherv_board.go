package collectives

import "cmp"

// gathervBoard has the others post the lengths of their parts, and with them the parts that fit in one piece.
// The longer ones go by the port.
//
// Cost: 1 step and two copies of each short part; α + nβ for each long one.
func gathervBoard(g *Group, send []byte, recv blocks, root int) error {
	longest := g.pieceWidth(oneWay) - wordSize
	if g.rank != root {
		if len(send) <= longest {
			return g.postWithLength(len(send), send)
		}
		if err := g.postWithLength(len(send), nil); err != nil {
			return err
		}
		return gatherDirect(g, send, recv, root)
	}
	if err := g.board.PostCopy(nil); err != nil {
		return err
	}
	place(recv.at(root), send)
	var err error
	for distance := 1; err == nil && distance < g.size; distance++ {
		peer := g.peer(distance)
		part := recv.at(peer)
		if err = g.readWithLength(part, peer); err == nil && len(part) > longest {
			g.port.Recv(part, peer)
		}
	}
	return cmp.Or(err, g.port.Wait())
}
