package collectives

// allreduceHosts reduces each subtree of s ranks that lies on one host to its first rank, combines the results
// among those ranks, and hands the total back. The group must have several hosts.
//
// Cost: that of an allreduce among ⌈p/s⌉ ranks, and lg s (2α + 2nβ + nγ) on a host.
func allreduceHosts(g *Group, send, recv []byte, r Reduction) error {
	span := g.hosts().span
	first := g.rank &^ (span - 1)
	subtree := team{port: g.port, size: min(span, g.size-first), self: g.rank - first, first: first, stride: 1}
	err := subtree.reduceBinomial(send, recv, r, 0)
	if err == nil && subtree.self == 0 {
		leaders := team{port: g.port, size: ceilDiv(g.size, span), self: g.rank / span, stride: span}
		if doublingIsEven(leaders.size) {
			err = leaders.allreduceDoubling(recv, recv, r)
		} else {
			err = leaders.allreduceBinomial(recv, recv, r)
		}
	}
	if err != nil {
		return err
	}
	return subtree.bcastBinomial(recv, 0)
}
