package collectives

// allreduceBoardPair is allreduceBoardWhole for two ranks and one piece, where every nanosecond shows.
//
// Cost: 1 step, n bytes copied, nγ.
func allreduceBoardPair(g *Group, send, recv []byte, r Reduction) error {
	if err := g.post(send); err != nil {
		return err
	}
	return g.foldPair(recv, send, r)
}
