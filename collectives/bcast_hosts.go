package collectives

import "slices"

// bcastHosts sends the buffer to one rank of each host, and from there to its neighbours.
//
// Cost: that of a broadcast among h hosts, each of which receives n bytes once, and of one on a host.
func bcastHosts(g *Group, buf []byte, root int) error {
	hosts, hostOf := g.hosts(), g.placement.Hosts
	source := max(0, slices.Index(hosts.neighbours.ranks, root)) // on its own host, the root leads
	if hosts.neighbours.self == source {
		rootHost := slices.IndexFunc(hosts.leaders.ranks, func(rank int) bool { return hostOf[rank] == hostOf[root] })
		leaders := hosts.leaders
		leaders.standIn = standIn{active: true, member: rootHost, rank: root}
		var err error
		if bcastInShares(len(buf), leaders.size) {
			err = leaders.bcastShares(buf, rootHost)
		} else {
			err = leaders.bcastBinomial(buf, rootHost)
		}
		if err != nil {
			return err
		}
	}
	return hosts.neighbours.bcastBinomial(buf, source)
}
