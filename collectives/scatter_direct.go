package collectives

// scatterDirect has the root send every rank its part.
//
// Cost: (p-1) (α + nβ).
func scatterDirect(g *Group, send blocks, recv []byte, root int) error {
	if g.rank == root {
		for distance := 1; distance < g.size; distance++ {
			g.port.Send(send.at(g.peer(distance)), g.peer(distance))
		}
		place(recv, send.at(root))
	} else {
		g.port.Recv(recv, root)
	}
	return g.port.Wait()
}
