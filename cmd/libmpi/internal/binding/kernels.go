package binding

import (
	"github.com/weftmpi/weft/cmd/libmpi/internal/typemap"
	"github.com/weftmpi/weft/collectives"
	"github.com/weftmpi/weft/collectives/kernel"
	"github.com/weftmpi/weft/internal/datatype"
	"github.com/weftmpi/weft/internal/engine"
)

// kernelSet holds the operations that are defined on a type, by their handles.
type kernelSet [MPI_NO_OP + 1]collectives.Reducer

// arithmeticKernels are all of the engine's for a type.
func arithmeticKernels[T kernel.Number]() (k kernelSet) {
	for h, op := range atomicOps {
		k[h] = engine.Arithmetic(op, datatype.Of[T]().Print)
	}
	return k
}

func bitKernels() (k kernelSet) {
	all := arithmeticKernels[byte]()
	copy(k[MPI_BAND:], all[MPI_BAND:])
	return k
}

// logicalKernels take any value but zero as true.
func logicalKernels[T kernel.Integer]() kernelSet {
	// An outcome is chosen by the number of operands that are true.
	logical := func(outcomes [3]T) engine.Reducer[T] {
		return func(dst, a, b []T) {
			for i := range dst {
				dst[i] = outcomes[truth[int](a[i] != 0)+truth[int](b[i] != 0)]
			}
		}
	}
	return kernelSet{MPI_LAND: logical([3]T{0, 0, 1}), MPI_LOR: logical([3]T{0, 1, 1}), MPI_LXOR: logical([3]T{0, 1, 0})}
}

func integerKernels[T kernel.Integer]() kernelSet {
	k, logical := arithmeticKernels[T](), logicalKernels[T]()
	copy(k[MPI_LAND:], logical[MPI_LAND:])
	return k
}

// pairKernels work on a value and an index with no gap between or after them.
func pairKernels[V, I kernel.Real]() kernelSet {
	split := datatype.Of[V]().Size
	size := split + datatype.Of[I]().Size
	keeping := func(least bool) engine.Reducer[byte] {
		return func(dst, a, b []byte) {
			for at := 0; at < len(dst); at += size {
				x, y, winner := datatype.Slice[V](a[at:])[0], datatype.Slice[V](b[at:])[0], b
				if x == y && datatype.Slice[I](a[at+split:])[0] < datatype.Slice[I](b[at+split:])[0] || x != y && x < y == least {
					winner = a
				}
				copy(dst[at:at+size], winner[at:])
			}
		}
	}
	return kernelSet{MPI_MINLOC: keeping(true), MPI_MAXLOC: keeping(false)}
}

// inC describes a type whose arithmetic Go lacks.
func inC(t *typemap.Type, name handle, ops ...handle) basic {
	b := basic{Type: t}
	for _, op := range ops {
		b.kernels[op] = engine.Reducer[byte](func(dst, a, b []byte) { C.ReduceLongDouble(int(op), int(name), dst, a, b, len(dst)/t.Size) })
	}
	return b
}
