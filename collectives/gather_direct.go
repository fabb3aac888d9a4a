package collectives

// gatherDirect has every rank send its part to the root.
//
// Cost: (p-1) (α + nβ).
func gatherDirect(g *Group, send []byte, recv blocks, root int) error {
	if g.rank != root {
		g.port.Send(send, root)
		return g.port.Wait()
	}
	for distance := 1; distance < g.size; distance++ {
		g.port.Recv(recv.at(g.peer(distance)), g.peer(distance))
	}
	place(recv.at(root), send)
	return g.port.Wait()
}
