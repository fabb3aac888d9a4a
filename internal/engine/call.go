package engine

import (
	"fmt"

	"github.com/weftmpi/weft/internal/datatype"
)

// Kind is a kind of collective call.
type Kind uint8

// The collective calls. Those up to ScatterAlloc have a root.
const (
	Bcast Kind = 1 + iota
	Reduce
	Gather
	Scatter
	Gatherv
	Scatterv
	GatherAlloc
	ScatterAlloc
	Barrier
	Allreduce
	Allgather
	Alltoall
	Allgatherv
	Alltoallv
	ReduceScatter
	Scan
	Exscan
	Split
	Cart
	NewWindow
	Fence
	AllgatherAlloc
	AlltoallAlloc
	PrintfInOrder
)

var kindNames = [...]string{
	"another call", "Bcast", "Reduce", "Gather", "Scatter", "Gatherv", "Scatterv", "GatherAlloc", "ScatterAlloc",
	"Barrier", "Allreduce", "Allgather", "Alltoall", "Allgatherv", "Alltoallv", "ReduceScatter", "Scan", "Exscan",
	"Split", "Cart", "NewWindow", "Fence", "AllgatherAlloc", "AlltoallAlloc", "PrintfInOrder",
}

func (k Kind) String() string { return kindNames[int(k)%len(kindNames)] }

// sized reports whether the size in the kind's label is that of a rank's block.
func (k Kind) sized() bool {
	return k <= Scatter || Allreduce <= k && k <= Alltoall || k == Scan || k == Exscan
}

// Call is a kind of collective call with its root.
type Call uint32

// NewCall takes a root of zero for the kinds without one.
func NewCall(k Kind, root int) Call { return Call(k) | Call(root)<<8 }

func (c Call) kind() Kind { return Kind(c) }

// label is what the ranks in a collective call must agree on.
type label struct {
	call  Call
	size  uint64 // bytes in a rank's block, or a hash of whatever else must be equal
	print datatype.Print
}

// In a label, the print of a primitive type has the operation of a reduction from this bit on.
const opShift = 8

// Reducing returns the type to give [Comm.Begin] for a reduction. NoOp stands for an unknown operation.
func Reducing(t *datatype.Type, op AtomicOp) datatype.Type {
	return datatype.Type{Size: t.Size, Print: t.Print | datatype.Print(op)<<opShift, Err: t.Err}
}

func (l label) elements() (datatype.Print, AtomicOp) {
	if l.print.Composite() {
		return l.print, NoOp
	}
	return l.print & (1<<opShift - 1), AtomicOp(l.print >> opShift)
}

func (l label) agrees(other label) bool { return l == other || l.resembles(other) }

func (l label) resembles(other label) bool {
	ours, ourOp := l.elements()
	theirs, theirOp := other.elements()
	return l.call == other.call && l.size == other.size && ours.Matches(theirs) && (ourOp == theirOp || ourOp == NoOp || theirOp == NoOp)
}

func (l label) String() string {
	k := l.call.kind()
	text := k.String()
	elements, op := l.elements()
	switch {
	case k.sized():
		text += " of " + elements.Amount(l.size)
	case k == Barrier || k == Split || k == Fence || k == PrintfInOrder:
	case k == Cart:
		text += fmt.Sprintf(" with shape #%04x", uint16(l.size))
	case k == ReduceScatter:
		text += fmt.Sprintf(" of %v with counts #%04x", elements, uint16(l.size))
	default:
		text += fmt.Sprintf(" of %v", elements)
	}
	if op != NoOp {
		text += fmt.Sprintf(" by %v", op)
	}
	if k <= ScatterAlloc {
		text += fmt.Sprintf(" with root %d", l.call>>8)
	}
	return text
}

// HashCounts stands in for the size in a call whose ranks must agree on several counts.
func HashCounts(counts []int, elementSize int) uint64 {
	hash := worldContext
	for _, n := range counts {
		hash = hash.child(uint64(n * elementSize))
	}
	return uint64(hash) >> 1
}
