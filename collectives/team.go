package collectives

import "slices"

// team is the ranks of a group that take part in one phase of an algorithm, numbered from zero.
type team struct {
	port       Port
	size, self int

	ranks         []int // the members; if nil, they are first, first+stride, and so on
	first, stride int

	standIn standIn
}

// standIn is a rank that takes a member's place.
type standIn struct {
	active       bool
	member, rank int
}

func (g *Group) everyone() team { return team{port: g.port, size: g.size, self: g.rank, stride: 1} }

func (t *team) rank(member int) int {
	switch {
	case t.standIn.active && t.standIn.member == member:
		return t.standIn.rank
	case t.ranks != nil:
		return t.ranks[member]
	}
	return t.first + member*t.stride
}

func (t *team) startSend(buf []byte, to int)   { t.port.Send(buf, t.rank(to)) }
func (t *team) startRecv(buf []byte, from int) { t.port.Recv(buf, t.rank(from)) }

func (t *team) send(buf []byte, to int) error {
	t.startSend(buf, to)
	return t.port.Wait()
}

func (t *team) recv(buf []byte, from int) error {
	t.startRecv(buf, from)
	return t.port.Wait()
}

// sendRecv sends first, because the message is what the peer waits for.
func (t *team) sendRecv(send []byte, to int, recv []byte, from int) error {
	t.startSend(send, to)
	return t.recv(recv, from)
}

// after returns the member that is distance places further round the ring; distance is at least -size.
func (t *team) after(member, distance int) int { return (member + distance + t.size) % t.size }

// hostMap is what the host-by-host algorithms need to know of a placement.
type hostMap struct {
	leaders    team // the first rank of each host; self is the number of this rank's host
	neighbours team // the ranks of this host
	// span is the largest power of two such that no subtree of that many ranks lies on two hosts,
	// or zero if the group has one host.
	span int
}

func (g *Group) hosts() *hostMap {
	if g.hostMap == nil {
		g.hostMap = g.mapHosts()
	}
	return g.hostMap
}

func (g *Group) mapHosts() *hostMap {
	hosts := g.placement.Hosts
	m := &hostMap{leaders: team{port: g.port}, neighbours: team{port: g.port}}
	seen := map[int]bool{}
	borders := 0
	for rank, host := range hosts {
		if rank == 0 || host != hosts[rank-1] {
			borders |= rank
			if !seen[host] {
				seen[host] = true
				m.leaders.ranks = append(m.leaders.ranks, rank)
			}
		}
		if host == hosts[g.rank] {
			m.neighbours.ranks = append(m.neighbours.ranks, rank)
		}
	}
	m.span = borders & -borders
	m.leaders.size, m.leaders.self = len(m.leaders.ranks), slices.Index(m.leaders.ranks, m.neighbours.ranks[0])
	m.neighbours.size, m.neighbours.self = len(m.neighbours.ranks), slices.Index(m.neighbours.ranks, g.rank)
	return m
}

// clustered reports whether the group has several hosts, and several ranks on at least one.
func (g *Group) clustered() bool {
	hosts := g.hosts().leaders.size
	return 1 < hosts && hosts < g.size
}
