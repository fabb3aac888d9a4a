package collectives

// scanKind says whether a rank's own operand is part of its prefix.
type scanKind bool

const (
	inclusive scanKind = true
	exclusive scanKind = false
)

// scanDoubling walks up the reduction tree. Partners swap the totals of their subtrees, and the upper one
// puts the lower's total in front of its prefix, which is how the tree of that prefix is built.
//
// Cost: ⌈lg p⌉ (α + nβ + 2nγ).
func scanDoubling(g *Group, send, recv []byte, r Reduction, kind scanKind) error {
	n := len(send)
	memory := borrow(2 * n)
	defer memory.release()
	incoming, total := memory.bytes[:n], send
	prefix, started := send, kind == inclusive
	for width := 1; width < g.size; width *= 2 {
		peer := g.rank ^ width
		if peer >= g.size {
			continue
		}
		lower := g.rank < peer
		needed := g.rank|(2*width-1) < g.size-1 // some rank above will ask for the joint total
		if lower || needed {
			g.port.Send(total, peer)
		}
		if !lower || needed {
			g.port.Recv(incoming, peer)
		}
		if err := g.port.Wait(); err != nil {
			return err
		}
		if needed {
			r.merge(memory.bytes[n:], total, incoming, lower)
			total = memory.bytes[n:]
		}
		if lower {
			continue
		}
		if started {
			r.merge(recv, prefix, incoming, false)
		} else {
			copy(recv, incoming)
		}
		prefix, started = recv, true
	}
	if started {
		place(recv, prefix)
	}
	return nil
}
