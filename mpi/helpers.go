package mpi

import (
	"fmt"
	"os"

	"github.com/weftmpi/weft/internal/clock"
	"github.com/weftmpi/weft/internal/datatype"
	"github.com/weftmpi/weft/internal/engine"
)

// Wtime returns seconds on a monotonic clock (MPI_Wtime). The clocks of two ranks have different origins.
func Wtime() float64 { return clock.Now().Seconds() }

// Hostname returns the name of the caller's host (MPI_Get_processor_name).
func Hostname() string {
	name, _ := os.Hostname() // uname(2) does not fail
	return name
}

// Block returns the range of n items that falls to a rank when they are dealt in blocks to size ranks.
// The first n%size blocks have one item more than the others.
func Block(n, size, rank int) (start, end int) {
	each, extra := n/size, n%size
	return rank*each + min(rank, extra), (rank+1)*each + min(rank+1, extra)
}

// BlockOwner returns the rank whose [Block] holds an item, which is from 0 to n-1.
func BlockOwner(n, size, item int) int {
	each, extra := n/size, n%size
	if item < extra*(each+1) {
		return item / (each + 1)
	}
	return (item - extra) / each
}

// Parts cuts flat into consecutive parts of the given lengths, for the collectives whose names end in v.
// If they do not fit it panics, but for a nil flat, as on a rank that is not the root, it returns nil.
func Parts[T any](flat []T, counts []int) [][]T {
	parts := make([][]T, len(counts))
	rest := flat
	for i, n := range counts {
		if uint(n) > uint(len(rest)) {
			if flat == nil {
				return nil
			}
			panic(fmt.Sprintf("mpi.Parts: part %d, of %d elements, does not fit in the %d that are left of %d", i, n, len(rest), len(flat)))
		}
		parts[i], rest = rest[:n:n], rest[n:]
	}
	return parts
}

// PrintfInOrder is a collective call that prints each rank's text, in rank order, on rank 0's standard output.
func (c *Comm) PrintfInOrder(format string, args ...any) error {
	text, _, err := gatherAlloc(c, engine.PrintfInOrder, fmt.Appendf(nil, format, args...), 0)
	if len(text) > 0 {
		_, err = os.Stdout.Write(text)
	}
	return c.core().Fail(err)
}

// Alloc returns n zeroed elements in memory that ranks on the same host reach with one plain copy, which
// speeds up long messages (MPI_Alloc_mem). The garbage collector does not manage it: see [Free].
func Alloc[T any](c *Comm, n int) ([]T, error) {
	t := datatype.Of[T]()
	memory, err := c.core().Alloc(n, t)
	if err == nil && len(memory) == 0 {
		return make([]T, n), nil
	}
	return datatype.Slice[T](memory), err
}

// Free gives back a buffer from [Alloc] (MPI_Free_mem). It must not be touched afterwards.
// A buffer that a request is using is refused, but the buffers of a function in [Comm.Go] are not known.
func Free[T any](c *Comm, buf []T) error { return c.core().Release(datatype.Bytes(buf[:cap(buf)])) }
