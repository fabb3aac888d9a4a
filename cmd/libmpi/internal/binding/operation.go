package binding

import (
	"runtime"

	"github.com/weftmpi/weft/collectives"
	"github.com/weftmpi/weft/internal/datatype"
)

// operation is an MPI_Op. Reductions keep to the order of the ranks, so only the program cares whether it commutes.
type operation struct {
	handle   handle
	function address // zero for the predefined
	commutes bool
}

var operations = table[operation]{kind: "operation", class: MPI_ERR_OP}

func init() {
	for h := range opNames {
		if h != MPI_OP_NULL {
			operations.put(h, &operation{handle: h, commutes: h != MPI_REPLACE && h != MPI_NO_OP})
		}
	}
}

func opCreate(function address, commutes int, result *handle) {
	if function == 0 {
		fail(MPI_ERR_ARG, "the function is null")
	}
	*result = operations.add(&operation{function: function, commutes: commutes != 0})
}

func opFree(h *handle) {
	if operations.get(*h).function == 0 {
		fail(MPI_ERR_OP, "a predefined operation cannot be freed")
	}
	operations.remove(*h)
	*h = MPI_OP_NULL
}

func (o *operation) commutative(flag integers) { flag.setFlag(o.commutes) }

// on returns the operation as it applies to the packed data of a type.
func (o *operation) on(t *dataType) collectives.Reduction {
	if o.function != 0 {
		return collectives.Reduction{Reducer: userReducer{o.function, t}, ElementSize: max(t.Size, 1)}
	}
	if t.basic == nil || t.basic.kernels[o.handle] == nil {
		fail(MPI_ERR_OP, "%s is not defined on %s", opNames[o.handle], t)
	}
	return collectives.Reduction{Reducer: t.basic.kernels[o.handle], ElementSize: t.basic.Size}
}

// userReducer calls an MPI_User_function, which wants its operands laid out as the datatype says and
// overwrites the second.
type userReducer struct {
	function address
	typ      *dataType
}

// userBatch bounds the items in one call, so that their number fits an int.
const userBatch = 1 << 30

func (u userReducer) Reduce(dst, a, b []byte) {
	for len(dst) > 0 {
		count := min(len(dst)/u.typ.Size, userBatch)
		n := count * u.typ.Size
		u.reduce(dst[:n], a[:n], b[:n], count)
		dst, a, b = dst[n:], a[n:], b[n:]
	}
}

func (u userReducer) reduce(dst, a, b []byte, count int) {
	t := u.typ
	if t.Contiguous(2) && !datatype.Overlap(dst, a) {
		copy(dst, b)
		u.call(startOf(a).plus(-t.First), startOf(dst).plus(-t.First), count)
		return
	}
	// The function may assign whole structs, so there is room for the padding too, and it is aligned.
	first, end := t.Span(count)
	start := min(first, t.Lower) &^ (longDouble - 1)
	room := (max(end, t.Lower+count*t.Extent()) - start + longDouble - 1) &^ (longDouble - 1)
	s := newStaging(2 * room)
	defer s.release()
	in := buffer{startOf(s.data).plus(-start), count, t}
	inout := buffer{in.at.plus(room), count, t}
	in.unpack(a)
	inout.unpack(b)
	u.call(in.at, inout.at, count)
	inout.pack(dst)
}

// call passes the count in a word, which a little-endian machine can read as an int or as an MPI_Count.
func (u userReducer) call(in, inout address, count int) {
	arguments := &[2]int{count, int(u.typ.handle)}
	callC(u.function, uintptr(in), uintptr(inout), uintptr(addressOf(&arguments[0])), uintptr(addressOf(&arguments[1])))
	runtime.KeepAlive(arguments)
}

func reduceLocal(from, into address, count int, t *dataType, o *operation) {
	in, inout := newBuffer(from, count, t), newBuffer(into, count, t)
	r := o.on(t)
	in.distinct(inout)
	a, b := in.open(reading), inout.open(updating)
	r.Reduce(b.data, a.data, b.data)
	a.close(nil)
	b.close(nil)
}
