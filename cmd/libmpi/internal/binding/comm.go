package binding

import (
	"slices"

	"github.com/weftmpi/weft/internal/engine"
	"github.com/weftmpi/weft/mpi"
)

// comm is an MPI_Comm. It makes the engine's calls that package mpi would, so ranks in C and in Go can share it.
type comm struct {
	*engine.Comm
	object
	holders // persistent requests, which outlive MPI_Comm_free
	pool    sendPool
}

var comms = table[comm]{kind: "communicator", class: MPI_ERR_COMM}

func (c *comm) members() mpi.Group { return (*mpi.Comm)(c.Comm).Group() }

// child returns the handle of a communicator that has been made from c.
func (c *comm) child(made *engine.Comm, err error) handle {
	if must(err); made == nil {
		return MPI_COMM_NULL
	}
	child := &comm{Comm: made}
	child.setErrhandler(c.errhandler())
	child.handle = comms.add(child)
	return child.handle
}

func (c *comm) rank(rank integers) { rank.set(c.Rank()) }

func (c *comm) size(size integers) { size.set(c.Size()) }

func (c *comm) group(result *handle) { *result = newGroup(c.members()) }

func (c *comm) testInter(flag integers) { flag.setFlag(false) }

func commGetParent(parent *handle) { *parent = MPI_COMM_NULL }

func (c *comm) compare(other *comm, result integers) {
	likeness := [...]int{mpi.Unequal: MPI_UNEQUAL, mpi.Similar: MPI_SIMILAR, mpi.Congruent: MPI_CONGRUENT, mpi.Identical: MPI_IDENT}
	result.set(likeness[(*mpi.Comm)(c.Comm).Compare((*mpi.Comm)(other.Comm))])
}

func (c *comm) dup(_ *info, result *handle) {
	dup := comms.get(c.child(c.Dup()))
	*result = MPI_COMM_NULL
	defer func() {
		if *result == MPI_COMM_NULL {
			dup.free()
		}
	}()
	c.copyAttributes(&dup.object)
	*result = dup.handle
}

// idup has nothing to wait for, since a duplicate is made without communication.
func (c *comm) idup(hints *info, result, request *handle) {
	c.dup(hints, result)
	*request = c.track(engine.Request{})
}

func (c *comm) split(color, key int, result *handle) {
	if color == MPI_UNDEFINED {
		color = engine.Undefined
	} else {
		nonNegative("the color", color)
	}
	*result = c.child(c.Split(color, key))
}

func (c *comm) splitType(kind, key int, hints *info, result *handle) {
	guided := kind == MPI_COMM_TYPE_HW_GUIDED || kind == MPI_COMM_TYPE_RESOURCE_GUIDED
	switch {
	case kind == MPI_COMM_TYPE_SHARED || guided && hints.value("mpi_hw_resource_type") == "mpi_shared_memory":
		color := c.Host(c.Rank())
		for rank := range c.Size() {
			if c.Host(rank) == color && !c.SharesMemory(rank) {
				color = engine.MaxRanks + c.Rank()
			}
		}
		c.split(color, key, result)
	case guided || kind == MPI_COMM_TYPE_HW_UNGUIDED || kind == MPI_UNDEFINED:
		c.split(MPI_UNDEFINED, key, result)
	default:
		fail(MPI_ERR_ARG, "%d is no type of split", kind)
	}
}

func (c *comm) create(g *group, result *handle) { *result = c.subset(g, 0) }

func (c *comm) createGroup(g *group, tag int, result *handle) { *result = c.subset(g, 1+sendTag(tag)) }

func (c *comm) subset(g *group, tag int) handle {
	ranks := make([]int, len(g.members))
	for i := range ranks {
		ranks[i] = i
	}
	if slices.Contains(g.translate(ranks, c.members()), MPI_UNDEFINED) {
		fail(MPI_ERR_GROUP, "the group has a member that the communicator lacks")
	}
	return c.child(c.Create(ranks, tag))
}

func commFree(h *handle) {
	c := comms.get(*h)
	if *h < firstHandle {
		panic(&failure{code: MPI_ERR_COMM, detail: "a predefined communicator cannot be freed", owner: &c.object})
	}
	c.free()
	*h = MPI_COMM_NULL
}

func (c *comm) free() {
	c.deleteAttributes()
	c.pool.flush()
	comms.remove(c.handle)
	c.release()
}

func (c *comm) release() {
	if c.letGo() {
		c.handler.Load().release()
		must(c.Free())
	}
}
