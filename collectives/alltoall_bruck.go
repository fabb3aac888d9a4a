package collectives

// alltoallBruck is Bruck's algorithm: in round k, every block whose way has bit k set moves 2^k ranks on.
//
// Cost: ⌈lg p⌉ (α + (p/2) nβ) at most.
func alltoallBruck(g *Group, send, recv blocks) error {
	t, n := g.everyone(), send.width
	all, half := g.size*n, g.size/2*n
	memory := borrow(all + 2*half)
	defer memory.release()
	held, outgoing, incoming := memory.bytes[:all], memory.bytes[all:all+half], memory.bytes[all+half:]
	rotate(held, send.flat, (g.size-g.rank)*n) // block i now has i ranks to go
	for distance := 1; distance < g.size; distance *= 2 {
		length := 0
		for way := distance; way < g.size; way += 2 * distance {
			length += copy(outgoing[length:], cut(held, way*n, distance*n))
		}
		if err := t.sendRecv(outgoing[:length], g.peer(distance), incoming[:length], t.after(g.rank, -distance)); err != nil {
			return err
		}
		for way, rest := distance, incoming; way < g.size; way += 2 * distance {
			rest = rest[copy(cut(held, way*n, distance*n), rest):]
		}
	}
	for way := range g.size {
		copy(recv.at(t.after(g.rank, -way)), held[way*n:])
	}
	return nil
}
