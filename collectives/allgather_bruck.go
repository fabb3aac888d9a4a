package collectives

// allgatherBruck is Bruck's algorithm: a rank holds the blocks from its own on, and doubles them in each round.
//
// Cost: ⌈lg p⌉ α + (p-1) nβ.
func allgatherBruck(g *Group, send, recv blocks) error {
	t, n := g.everyone(), send.width
	held := borrow(len(recv.flat))
	defer held.release()
	copy(held.bytes, send.flat)
	for distance := 1; distance < g.size; distance *= 2 {
		incoming := cut(held.bytes, distance*n, distance*n)
		if err := t.sendRecv(held.bytes[:len(incoming)], t.after(g.rank, -distance), incoming, g.peer(distance)); err != nil {
			return err
		}
	}
	rotate(recv.flat, held.bytes, g.rank*n)
	return nil
}
