package collectives

// bcastBinomial doubles the number of ranks that have the buffer in each round.
//
// Cost: ⌈lg p⌉ (α + nβ).
func bcastBinomial(g *Group, buf []byte, root int) error {
	t := g.everyone()
	return t.bcastBinomial(buf, root)
}

func (t *team) bcastBinomial(buf []byte, root int) error {
	self, reach := t.binomial(root)
	if self != 0 {
		if err := t.recv(buf, t.after(t.self, -reach)); err != nil {
			return err
		}
	}
	for distance := reach / 2; distance > 0; distance /= 2 {
		if self+distance < t.size {
			t.startSend(buf, t.after(t.self, distance))
		}
	}
	return t.port.Wait()
}

// binomial places this member in the binomial tree of a root. Self is its distance from the root. Its parent
// is reach places before it, and its subtree is the reach members from it on, as far as they exist.
func (t *team) binomial(root int) (self, reach int) {
	if self = t.after(t.self, -root); self == 0 {
		return 0, 1 << log2Ceil(t.size)
	}
	return self, self & -self
}
