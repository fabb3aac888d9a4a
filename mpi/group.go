package mpi

import "slices"

// Group is a list of distinct ranks of the world (MPI_Group). Indexing it translates a communicator's
// rank to the world's, and [slices.Index] translates back.
type Group []int

// Group returns the members of c in rank order (MPI_Comm_group).
func (c *Comm) Group() Group {
	g := make(Group, c.Size())
	for i, peer := range c.core().Peers() {
		g[i] = int(peer)
	}
	return g
}

// Union returns g, followed by the members of other that are not in it (MPI_Group_union).
func (g Group) Union(other Group) Group { return slices.Concat(g, other.Difference(g)) }

// Intersection returns the members of g that are in other (MPI_Group_intersection).
func (g Group) Intersection(other Group) Group { return g.filter(other, true) }

// Difference returns the members of g that are not in other (MPI_Group_difference, MPI_Group_excl).
func (g Group) Difference(other Group) Group { return g.filter(other, false) }

func (g Group) filter(other Group, in bool) Group {
	places := other.places()
	return slices.DeleteFunc(slices.Clone(g), func(rank int) bool {
		_, found := places[rank]
		return found != in
	})
}

func (g Group) places() map[int]int {
	places := make(map[int]int, len(g))
	for i, rank := range g {
		places[rank] = i
	}
	return places
}

// Create returns a communicator of some of c's members, in the order of g (MPI_Comm_create,
// MPI_Comm_create_group). Only they need to call it; any other caller gets nil.
func (c *Comm) Create(g Group) (*Comm, error) {
	places, ranks := c.Group().places(), make([]int, len(g))
	for i, member := range g {
		var found bool
		if ranks[i], found = places[member]; !found {
			return nil, c.invalid("rank %d of the world is not in the communicator", member)
		}
	}
	return made(c.core().Create(ranks, 0))
}

// Likeness is how alike two communicators are.
type Likeness int

// The results of [Comm.Compare].
const (
	Unequal   Likeness = iota // other members
	Similar                   // the same members in another order
	Congruent                 // the same members in the same order
	Identical                 // views of one communicator
)

// Compare says how alike c and other are (MPI_Comm_compare).
func (c *Comm) Compare(other *Comm) Likeness {
	a, b := c.Group(), other.Group()
	switch {
	case c.core().Same(other.core()):
		return Identical
	case slices.Equal(a, b):
		return Congruent
	case len(a) == len(b) && len(a.Difference(b)) == 0:
		return Similar
	}
	return Unequal
}
