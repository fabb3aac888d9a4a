package collectives

// bcastShares gives each other rank one share of the buffer, which that rank passes on to the rest.
//
// Cost: (2p-3) α + (2 - 1/(p-1)) nβ.
func bcastShares(g *Group, buf []byte, root int) error {
	t := g.everyone()
	return t.bcastShares(buf, root)
}

func (t *team) bcastShares(buf []byte, root int) error {
	shares := shared(buf, max(1, t.size-1), 1)
	if t.self == root {
		for member := range t.size {
			if member != root {
				t.startSend(shares.at(slot(root, member)), member)
			}
		}
		return t.port.Wait()
	}
	own := shares.at(slot(root, t.self))
	if err := t.recv(own, root); err != nil {
		return err
	}
	for distance := 1; distance < t.size; distance++ {
		if peer := t.after(t.self, distance); peer != root {
			t.startRecv(shares.at(slot(root, peer)), peer)
			t.startSend(own, peer)
		}
	}
	return t.port.Wait()
}
