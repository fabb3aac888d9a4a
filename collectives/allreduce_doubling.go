package collectives

// allreduceDoubling walks up the reduction tree with every rank keeping the result of its subtree.
// Where the upper of two subtrees is smaller, each of its ranks serves several of the lower.
//
// Cost: ⌈lg p⌉ (α + nβ + nγ) if p is a power of two; otherwise a rank sends up to fanOut(p) messages in a round.
func allreduceDoubling(g *Group, send, recv []byte, r Reduction) error {
	t := g.everyone()
	return t.allreduceDoubling(send, recv, r)
}

func (t *team) allreduceDoubling(send, recv []byte, r Reduction) error {
	incoming := borrow(len(send))
	defer incoming.release()
	partial := send
	for width := 1; width < t.size; width *= 2 {
		lower := t.self &^ (2*width - 1)
		upper := lower + width
		uppers := min(width, t.size-upper)
		if uppers <= 0 {
			continue
		}
		source := t.self - width
		if t.self < upper {
			source = upper + (t.self-lower)%uppers
			if t.self+width < t.size {
				t.startSend(partial, source)
			}
		} else {
			for peer := source; peer < upper; peer += uppers {
				t.startSend(partial, peer)
			}
		}
		if err := t.recv(incoming.bytes, source); err != nil {
			return err
		}
		r.merge(recv, partial, incoming.bytes, t.self < upper)
		partial = recv
	}
	place(recv, partial)
	return nil
}

// fanOut returns the most that a subtree outnumbers its upper sibling by, in the tree of some ranks.
func fanOut(ranks int) int {
	if isPowerOfTwo(ranks) {
		return 1
	}
	split := treeSplit(ranks)
	return max(ceilDiv(split, ranks-split), fanOut(ranks-split))
}
