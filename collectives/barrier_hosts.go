package collectives

// barrierHosts collects each host's ranks at their leader, holds a barrier of the leaders, and lets the ranks go.
//
// Cost: ⌈lg h⌉ α between h hosts, and 2⌈lg q⌉ α among the q ranks of one.
func barrierHosts(g *Group) error {
	hosts := g.hosts()
	if err := hosts.neighbours.reduceBinomial(nil, nil, Reduction{}, 0); err != nil {
		return err
	}
	if hosts.neighbours.self == 0 {
		if err := hosts.leaders.disseminate(); err != nil {
			return err
		}
	}
	return hosts.neighbours.bcastBinomial(nil, 0)
}
