package collectives

// reduceBinomial walks up the reduction tree. A subtree's result is kept by the root if the root is in it,
// and otherwise by its first rank.
//
// Cost: ⌈lg p⌉ (α + nβ + nγ).
func reduceBinomial(g *Group, send, recv []byte, r Reduction, root int) error {
	t := g.everyone()
	return t.reduceBinomial(send, recv, r, root)
}

func (t *team) reduceBinomial(send, recv []byte, r Reduction, root int) error {
	n := len(send)
	memory := borrow(2 * n)
	defer memory.release()
	partial, incoming := send, memory.bytes[:n]
	if t.self != root {
		recv = memory.bytes[n:]
	}
	for width := 1; width < t.size; width *= 2 {
		keeper := (t.self ^ width) &^ (width - 1) // of the sibling subtree
		if keeper >= t.size {
			continue
		}
		if root&^(width-1) == keeper {
			return t.send(partial, root)
		}
		if t.self != root && keeper < t.self {
			return t.send(partial, keeper)
		}
		if err := t.recv(incoming, keeper); err != nil {
			return err
		}
		r.merge(recv, partial, incoming, t.self < keeper)
		partial = recv
	}
	place(recv, partial)
	return nil
}
