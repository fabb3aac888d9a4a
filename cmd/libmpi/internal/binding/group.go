package binding

import (
	"slices"

	"github.com/weftmpi/weft/mpi"
)

// group is an MPI_Group. It never changes.
type group struct{ members mpi.Group }

var groups = table[group]{kind: "group", class: MPI_ERR_GROUP}

func init() { groups.put(MPI_GROUP_EMPTY, new(group)) }

func newGroup(members mpi.Group) handle {
	if len(members) == 0 {
		return MPI_GROUP_EMPTY
	}
	return groups.add(&group{members})
}

func groupFree(h *handle) {
	groups.get(*h)
	groups.remove(*h)
	*h = MPI_GROUP_NULL
}

func (g *group) size(size integers) { size.set(len(g.members)) }

func (g *group) rank(rank integers) {
	if i := slices.Index(g.members, world().Rank()); i >= 0 {
		rank.set(i)
	} else {
		rank.set(MPI_UNDEFINED)
	}
}

func (g *group) checkRank(rank int) int {
	if uint(rank) >= uint(len(g.members)) {
		fail(MPI_ERR_RANK, "rank %d is not one of the group's %d", rank, len(g.members))
	}
	return rank
}

// translate turns ranks of g into those of another group.
func (g *group) translate(ranks []int, to mpi.Group) []int {
	places := make(map[int]int, len(to))
	for i, member := range to {
		places[member] = i
	}
	for i, rank := range ranks {
		if rank != MPI_PROC_NULL {
			var found bool
			if ranks[i], found = places[g.members[g.checkRank(rank)]]; !found {
				ranks[i] = MPI_UNDEFINED
			}
		}
	}
	return ranks
}

func (g *group) translateRanks(n int, ranks integers, to *group, result integers) {
	result.set(g.translate(ranks.first(nonNegative("n", n)), to.members)...)
}

func (g *group) compare(other *group, result integers) {
	switch {
	case slices.Equal(g.members, other.members):
		result.set(MPI_IDENT)
	case len(g.members) == len(other.members) && len(g.members.Difference(other.members)) == 0:
		result.set(MPI_SIMILAR)
	default:
		result.set(MPI_UNEQUAL)
	}
}

func (g *group) combine(how func(a, b mpi.Group) mpi.Group, other *group, result *handle) {
	*result = newGroup(how(g.members, other.members))
}

// selection says whether a new group has the ranks that are named, or the others.
type selection bool

const (
	including selection = true
	excluding selection = false
)

func (g *group) choose(s selection, ranks []int) handle {
	named, seen := make(mpi.Group, len(ranks)), make([]bool, len(g.members))
	for i, rank := range ranks {
		if seen[g.checkRank(rank)] {
			fail(MPI_ERR_RANK, "rank %d is named twice", rank)
		}
		named[i], seen[rank] = g.members[rank], true
	}
	if s == including {
		return newGroup(named)
	}
	return newGroup(g.members.Difference(named))
}

func (g *group) chooseRanks(s selection, n int, ranks integers, result *handle) {
	*result = g.choose(s, ranks.first(nonNegative("n", n)))
}

func (g *group) chooseRanges(s selection, n int, ranges address, result *handle) {
	var ranks []int
	for _, r := range slice[[3]int32](ranges, nonNegative("n", n)) {
		first, last, stride := int(r[0]), int(r[1]), int(r[2])
		if stride == 0 || (last-first)*stride < 0 {
			fail(MPI_ERR_ARG, "steps of %d do not lead from %d to %d", stride, first, last)
		}
		for i := range (last-first)/stride + 1 {
			ranks = append(ranks, g.checkRank(first+i*stride))
		}
	}
	*result = g.choose(s, ranks)
}
