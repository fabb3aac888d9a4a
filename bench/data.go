package bench

import (
	"fmt"

	"github.com/weftmpi/weft/mpi"
)

// line is the elements in a cache line. Writing and reading one element of each moves all the data between
// the cores' caches, as a program's own loops would, and costs little else.
const line = 8

// stamp makes element i of x, for one in each cache line, v+i.
func stamp(x []float64, v int) {
	for i := uint(0); i < uint(len(x)); i += line { // unsigned, so that no bounds are checked
		x[i] = float64(v + int(i))
	}
}

func check(x []float64, v int) error { return checkSum(x, v, 1) }

// checkSum expects the sum of the stamps v, v+1, and so on for that many terms.
func checkSum(x []float64, v, terms int) error {
	want := terms*v + terms*(terms-1)/2
	for i := uint(0); i < uint(len(x)); i, want = i+line, want+terms*line {
		if x[i] != float64(want) {
			return wrong(int(i), x[i], float64(want))
		}
	}
	return nil
}

// checkParts expects part i to have the stamp v+i.
func checkParts(parts [][]float64, v int) error {
	for i, part := range parts {
		if err := check(part, v+i); err != nil {
			return err
		}
	}
	return nil
}

func stampParts(parts [][]float64, v int) {
	for i, part := range parts {
		stamp(part, v+i)
	}
}

func expect[T int64 | float64](got, want T) error {
	if got != want {
		return wrong(0, got, want)
	}
	return nil
}

func wrong[T int64 | float64](index int, got, want T) error {
	return fmt.Errorf("wrong data: element %d is %v, not %v", index, got, want)
}

func (r *rank) buffer() []float64 { return make([]float64, r.n) }

// cut returns a new buffer and its consecutive parts.
func cut(count int, length func(i int) int) (flat []float64, parts [][]float64) {
	lengths, total := make([]int, count), 0
	for i := range lengths {
		lengths[i] = length(i)
		total += lengths[i]
	}
	flat = make([]float64, total)
	return flat, mpi.Parts(flat, lengths)
}

// blocks are evenly spaced runs of a buffer's elements.
type blocks struct{ offset, count, length, stride int }

func (b blocks) view(x []float64) mpi.View[float64] {
	return mpi.ViewOf(x, mpi.Strided(b.offset, b.count, b.length, b.stride))
}

// stamp makes each stamped element v plus its index in x.
func (b blocks) stamp(x []float64, v int) {
	for i, at := 0, b.offset; i < b.count; i, at = i+1, at+b.stride {
		stamp(x[at:at+b.length], v+at)
	}
}

func (b blocks) check(x []float64, v int) error {
	for i, at := 0, b.offset; i < b.count; i, at = i+1, at+b.stride {
		for j := at; j < at+b.length; j += line {
			if x[j] != float64(v+j) {
				return wrong(j, x[j], float64(v+j))
			}
		}
	}
	return nil
}

// failure drops a call's result.
func failure[T any](_ T, err error) error { return err }

// firstError is cmp.Or without its calls into the runtime, which would be a tenth of the shortest steps.
func firstError(errs ...error) error {
	for _, err := range errs {
		if err != nil {
			return err
		}
	}
	return nil
}
