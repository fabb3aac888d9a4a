package binding

import (
	"cmp"
	"slices"

	"github.com/weftmpi/weft/cmd/libmpi/internal/typemap"
	"github.com/weftmpi/weft/internal/datatype"
)

// dataType is an MPI_Datatype. As an argument it is nil if the handle is invalid, since some are not
// significant on every rank.
type dataType struct {
	*typemap.Type
	basic     *basic // nil if the data has several predefined types, or is empty
	wire      *datatype.Type
	committed bool
	plain     bool // predefined and without gaps, so that most checks can be skipped
	recipe    recipe
	object
	holders // collectives that will show the handle to a user's operation
}

// recipe is the call that has made a datatype, as MPI_Type_get_contents tells it.
type recipe struct {
	combiner                int
	large                   bool // the call was a _c form
	ints, addresses, counts []int
	types                   []*dataType
}

var datatypes = table[dataType]{kind: "datatype", class: MPI_ERR_TYPE}

func (t *dataType) valid() *dataType {
	if t == nil {
		datatypes.reject()
	}
	return t
}

func (t *dataType) String() string {
	return cmp.Or(datatypeNames[t.handle], "the derived datatype")
}

// made returns the new datatype that a recipe has led to.
func (r *recipe) made(m *typemap.Type, err error) *dataType {
	mustAs(MPI_ERR_VALUE_TOO_LARGE, err)
	t := &dataType{Type: m, basic: basics[m.Basic], wire: datatype.Raw, recipe: *r, object: object{kind: ofDatatype}}
	if t.basic != nil {
		t.wire = t.basic.wire
	}
	t.handle = datatypes.add(t)
	return t
}

func newRecipe(combiner int, large bool, types ...*dataType) *recipe {
	for _, t := range types {
		t.valid()
	}
	return &recipe{combiner: combiner, large: large, types: types}
}

// addCounts records arguments that are ints, or MPI_Counts in a _c form.
func (r *recipe) addCounts(values ...int) {
	if r.large {
		r.counts = append(r.counts, values...)
	} else {
		r.ints = append(r.ints, values...)
	}
}

// unit is what a constructor's displacements count.
type unit bool

const (
	inItems unit = false
	inBytes unit = true
)

// addDisplacements records some displacements, and returns the bytes in their unit.
func (r *recipe) addDisplacements(u unit, values ...int) int {
	if u == inBytes && !r.large {
		r.addresses = append(r.addresses, values...)
	} else {
		r.addCounts(values...)
	}
	if u == inBytes {
		return 1
	}
	return r.types[0].Extent()
}

func blockLength(n int) int { return nonNegative("a block's length", n) }

func typeContiguous(large bool, count int, old *dataType, result *handle) {
	r := newRecipe(MPI_COMBINER_CONTIGUOUS, large, old)
	r.addCounts(counted(count))
	*result = r.made(typemap.Join(typemap.Part{Count: 1, Block: count, Of: old.Type})).handle
}

func typeVector(combiner int, u unit, large bool, count, block, stride int, old *dataType, result *handle) {
	r := newRecipe(combiner, large, old)
	r.addCounts(counted(count), blockLength(block))
	scale := r.addDisplacements(u, stride)
	*result = r.made(typemap.Join(typemap.Part{Count: count, Stride: stride * scale, Block: block, Of: old.Type})).handle
}

// blocks records the displacements, and returns a part for each. The last length and type serve all the rest.
func (r *recipe) blocks(u unit, lengths, displacements []int) []typemap.Part {
	r.addCounts(len(displacements))
	r.addCounts(lengths...)
	scale := r.addDisplacements(u, displacements...)
	parts := make([]typemap.Part, len(displacements))
	for i, d := range displacements {
		parts[i] = typemap.Part{Offset: d * scale, Count: 1, Block: blockLength(lengths[min(i, len(lengths)-1)]), Of: r.types[min(i, len(r.types)-1)].Type}
	}
	return parts
}

func typeIndexed(combiner int, u unit, large bool, count int, lengths, displacements integers, old *dataType, result *handle) {
	r := newRecipe(combiner, large, old)
	*result = r.made(typemap.Join(r.blocks(u, lengths.first(count), displacements.first(count))...)).handle
}

func typeIndexedBlock(combiner int, u unit, large bool, count, length int, displacements integers, old *dataType, result *handle) {
	r := newRecipe(combiner, large, old)
	*result = r.made(typemap.Join(r.blocks(u, []int{length}, displacements.first(count))...)).handle
}

func typeCreateStruct(large bool, count int, lengths, displacements integers, types address, result *handle) {
	r := newRecipe(MPI_COMBINER_STRUCT, large)
	for _, h := range slice[handle](types, count) {
		r.types = append(r.types, datatypes.get(h))
	}
	*result = r.made(typemap.Struct(r.blocks(inBytes, lengths.first(count), displacements.first(count))...)).handle
}

func typeCreateResized(large bool, old *dataType, lower, extent int, result *handle) {
	r := newRecipe(MPI_COMBINER_RESIZED, large, old)
	r.addDisplacements(inBytes, lower, extent)
	*result = r.made(old.Resized(lower, extent), nil).handle
}

// array records the order, and makes the datatype of the axes.
func (r *recipe) array(axes []typemap.Axis, order int) handle {
	switch {
	case len(axes) == 0:
		fail(MPI_ERR_ARG, "an array needs a dimension")
	case order == MPI_ORDER_C:
		slices.Reverse(axes)
	case order != MPI_ORDER_FORTRAN:
		fail(MPI_ERR_ARG, "order %d is neither MPI_ORDER_C nor MPI_ORDER_FORTRAN", order)
	}
	r.ints = append(r.ints, order)
	return r.made(typemap.Array(r.types[0].Type, axes)).handle
}

func typeCreateSubarray(large bool, n int, sizes, subsizes, starts integers, order int, old *dataType, result *handle) {
	r := newRecipe(MPI_COMBINER_SUBARRAY, large, old)
	r.ints = []int{n}
	r.addCounts(slices.Concat(dimensions(n, sizes), subsizes.first(n), starts.first(n))...)
	axes := make([]typemap.Axis, n)
	for i := range axes {
		a := typemap.Axis{Length: sizes.get(i), Start: starts.get(i), Block: subsizes.get(i), Period: sizes.get(i)}
		if axes[i] = a; a.Length < 1 || a.Start < 0 || a.Block < 0 || a.Block > a.Length-a.Start {
			fail(MPI_ERR_ARG, "%d cells from %d on do not fit dimension %d, which has %d", a.Block, a.Start, i, a.Length)
		}
	}
	*result = r.array(axes, order)
}

func typeCreateDarray(large bool, size, rank, n int, sizes, ways, blocks, grid integers, order int, old *dataType, result *handle) {
	if rank < 0 || rank >= size {
		fail(MPI_ERR_RANK, "rank %d is not one of %d", rank, size)
	}
	r := newRecipe(MPI_COMBINER_DARRAY, large, old)
	r.ints = []int{size, rank, n}
	r.addCounts(dimensions(n, sizes)...)
	r.ints = slices.Concat(r.ints, ways.first(n), blocks.first(n), grid.first(n))
	axes := make([]typemap.Axis, n)
	for i := range axes {
		ranks := grid.get(i)
		if ranks < 1 || size%ranks != 0 || i == n-1 && size != ranks {
			fail(MPI_ERR_ARG, "a grid of %v does not have %d ranks", grid.first(n), r.ints[0])
		}
		size /= ranks
		block := distributionBlock(ways.get(i), blocks.get(i), sizes.get(i), ranks)
		axes[i] = typemap.Axis{Length: sizes.get(i), Start: rank / size % ranks * block, Block: block, Period: ranks * block}
	}
	*result = r.array(axes, order)
}

// distributionBlock returns the number of cells that a rank is dealt at a time.
func distributionBlock(way, block, cells, ranks int) int {
	switch {
	case cells < 1:
	case way == MPI_DISTRIBUTE_NONE:
		return cells
	case way == MPI_DISTRIBUTE_BLOCK && block == MPI_DISTRIBUTE_DFLT_DARG:
		return (cells + ranks - 1) / ranks
	case way == MPI_DISTRIBUTE_CYCLIC && block == MPI_DISTRIBUTE_DFLT_DARG:
		return 1
	case way == MPI_DISTRIBUTE_BLOCK && block*ranks >= cells, way == MPI_DISTRIBUTE_CYCLIC && block > 0:
		return block
	}
	fail(MPI_ERR_ARG, "distribution %d with argument %d cannot deal %d cells to %d ranks", way, block, cells, ranks)
	return 0
}

func (t *dataType) dup(result *handle) {
	dup := newRecipe(MPI_COMBINER_DUP, false, t).made(t.valid().Type, nil)
	dup.committed = t.committed
	t.copyAttributes(&dup.object)
	*result = dup.handle
}

func typeCommit(h *handle) {
	if t := datatypes.get(*h); !t.committed {
		t.committed = true
	}
}

func typeFree(h *handle) {
	t := datatypes.get(*h)
	if *h < firstHandle {
		fail(MPI_ERR_TYPE, "%s is predefined, and cannot be freed", t)
	}
	t.deleteAttributes()
	t.release()
	*h = MPI_DATATYPE_NULL
}

func (t *dataType) release() {
	if t.letGo() {
		datatypes.remove(t.handle)
	}
}

func (t *dataType) size(size integers) { size.set(t.valid().Size) }

func (t *dataType) getExtent(lower, extent integers) {
	lower.set(t.valid().Lower)
	extent.set(t.Extent())
}

func (t *dataType) getTrueExtent(lower, extent integers) {
	lower.set(t.valid().First)
	extent.set(t.End - t.First)
}

func (t *dataType) recipeFor(large bool) *recipe {
	if t.valid().recipe.large && !large {
		fail(MPI_ERR_TYPE, "the datatype was made with large counts, so it takes the _c form of this call")
	}
	return &t.recipe
}

func (t *dataType) getEnvelope(large bool, ints, addresses, counts, types, combiner integers) {
	r := t.recipeFor(large)
	ints.set(len(r.ints))
	addresses.set(len(r.addresses))
	types.set(len(r.types))
	combiner.set(cmp.Or(r.combiner, MPI_COMBINER_NAMED))
	if large {
		counts.set(len(r.counts))
	}
}

func (t *dataType) getContents(large bool, maxInts, maxAddresses, maxCounts, maxTypes int, ints, addresses, counts integers, types address) {
	r := t.recipeFor(large)
	if r.combiner == 0 {
		fail(MPI_ERR_TYPE, "%s is predefined, and has no contents", t)
	}
	if maxInts < len(r.ints) || maxAddresses < len(r.addresses) || maxCounts < len(r.counts) || maxTypes < len(r.types) {
		fail(MPI_ERR_ARG, "an array is shorter than MPI_Type_get_envelope asks")
	}
	ints.set(r.ints...)
	addresses.set(r.addresses...)
	counts.set(r.counts...)
	handles := slice[handle](types, len(r.types))
	for i, part := range r.types {
		if handles[i] = part.handle; part.handle >= firstHandle {
			twin := part.recipe.made(part.Type, nil)
			twin.committed, handles[i] = part.committed, twin.handle
		}
	}
}

func getAddress(location address, result integers) { result.set(int(location)) }
