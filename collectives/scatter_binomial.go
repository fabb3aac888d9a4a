package collectives

// scatterBinomial has each rank receive the blocks of its binomial subtree, and deal them to its children.
//
// Cost: ⌈lg p⌉ α + (p-1) nβ.
func scatterBinomial(g *Group, send blocks, recv []byte, root int) error {
	t, n := g.everyone(), len(recv)
	self, reach := t.binomial(root)
	subtree := borrow(min(reach, g.size-self) * n)
	defer subtree.release()
	if self == 0 {
		rotate(subtree.bytes, send.flat, (g.size-root)*n)
	} else if err := t.recv(subtree.bytes, t.after(g.rank, -reach)); err != nil {
		return err
	}
	for distance := reach / 2; distance > 0; distance /= 2 {
		if self+distance < g.size {
			t.startSend(cut(subtree.bytes, distance*n, distance*n), g.peer(distance))
		}
	}
	if self == 0 {
		place(recv, send.at(root))
	} else {
		copy(recv, subtree.bytes)
	}
	return g.port.Wait()
}
