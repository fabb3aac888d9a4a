package collectives

// gatherBinomial has each rank collect the blocks of its binomial subtree, and pass them to its parent.
//
// Cost: ⌈lg p⌉ α + (p-1) nβ.
func gatherBinomial(g *Group, send []byte, recv blocks, root int) error {
	t, n := g.everyone(), len(send)
	self, reach := t.binomial(root)
	subtree := borrow(min(reach, g.size-self) * n)
	defer subtree.release()
	for distance := 1; distance < reach && self+distance < g.size; distance *= 2 {
		t.startRecv(cut(subtree.bytes, distance*n, distance*n), g.peer(distance))
	}
	copy(subtree.bytes, send)
	if err := g.port.Wait(); err != nil {
		return err
	}
	if self != 0 {
		return t.send(subtree.bytes, t.after(g.rank, -reach))
	}
	rotate(recv.flat, subtree.bytes, root*n)
	return nil
}
