package collectives

import "math/bits"

// allreduceHalving is Rabenseifner's algorithm on binary blocks. The reduction tree is a chain of complete
// subtrees, one for each bit of p, the largest first. Within each, partners split their range in half at
// every level. Results then pass up the chain, and all the way back. Neighbours exchange the most, which
// suits ranks that fill hosts in order.
//
// Cost: 2 lg p α + (1-1/p) (2nβ + nγ) if p is a power of two; otherwise each link of the chain adds a round each way.
func allreduceHalving(g *Group, send, recv []byte, r Reduction) error {
	levels := bits.Len(uint(g.rank^g.size)) - 1 // the highest bit in which they differ names the subtree
	h := halving{team: g.everyone(), r: r, result: recv, levels: levels, width: 1 << levels}
	h.base = g.rank &^ (h.width - 1)
	incoming := borrow(len(h.part(send, 1, min(1, levels)))) // an upper half is the longest range
	defer incoming.release()

	partial := send
	for level := range levels {
		peer := g.rank ^ 1<<level
		other := incoming.bytes[:len(h.part(recv, g.rank, level+1))]
		if err := h.sendRecv(h.part(partial, peer, level+1), peer, other, peer); err != nil {
			return err
		}
		r.merge(h.part(recv, g.rank, level+1), h.part(partial, g.rank, level+1), other, g.rank < peer)
		partial = recv
	}
	if err := h.chain(h.part(partial, g.rank, levels), incoming.bytes); err != nil {
		return err
	}
	for level := levels - 1; level >= 0; level-- {
		peer := g.rank ^ 1<<level
		if err := h.sendRecv(h.part(recv, g.rank, level+1), peer, h.part(recv, peer, level+1), peer); err != nil {
			return err
		}
	}
	return nil
}

// halving is one rank's view of the call. Its complete subtree has width = 2^levels ranks from base on.
type halving struct {
	team
	r                   Reduction
	result              []byte
	base, width, levels int
}

// part returns the range of buf that a rank keeps after some levels of halving.
func (h *halving) part(buf []byte, rank, levels int) []byte {
	size := max(1, h.r.ElementSize)
	for level := range levels {
		if half := len(buf) / size / 2 * size; rank>>level&1 == 0 {
			buf = buf[:half]
		} else {
			buf = buf[half:]
		}
	}
	return buf
}

// chain turns the subtree's result for this rank's range into the group's.
func (h *halving) chain(partial, incoming []byte) error {
	own := h.part(h.result, h.self, h.levels)
	above := h.base + h.width
	if above == h.size {
		place(own, partial)
		return h.visitLower()
	}
	peer := above + h.self%(1<<(bits.Len(uint(h.size-above))-1))
	if err := h.recv(incoming[:len(own)], peer); err != nil {
		return err
	}
	h.r.merge(own, partial, incoming[:len(own)], true)
	if err := h.visitLower(); err != nil {
		return err
	}
	return h.send(own, peer)
}

// visitLower deals this rank's range out to the subtree below, and gets it back finished.
func (h *halving) visitLower() error {
	if h.base == 0 {
		return nil
	}
	levels := bits.TrailingZeros(uint(h.base))
	for _, start := range [...]func(Port, []byte, int){Port.Send, Port.Recv} {
		for peer := h.self - 1<<levels; peer < h.base; peer += h.width {
			start(h.port, h.part(h.result, peer, levels), peer)
		}
		if err := h.port.Wait(); err != nil {
			return err
		}
	}
	return nil
}
