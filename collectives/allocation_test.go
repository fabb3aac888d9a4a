// Under the race detector, sync.Pool drops items on purpose.
//go:build !race

package collectives

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
)

// void is a port and a board whose other ranks are always ready, and say nothing but zeros.
type void struct{ own, others []byte }

func (*void) Send([]byte, int)              {}
func (*void) Recv([]byte, int)              {}
func (*void) Wait() error                   { return nil }
func (v *void) Capacity() int               { return len(v.own) }
func (v *void) Begin(n int) ([]byte, error) { return v.own[:n], nil }
func (v *void) Shelf(int) []byte            { return v.own }
func (*void) PostCopy([]byte) error         { return nil }
func (*void) Post()                         {}
func (v *void) Await(int) ([]byte, error)   { return v.others, nil }

func TestSmallCallsAllocateNothing(t *testing.T) {
	v := &void{zeros(4 * kib), zeros(4 * kib)}
	for _, p := range []int{1, 2, 5, 17} {
		for _, board := range []Board{nil, v} {
			g := NewGroup(p/2, inBlocks(p, 2).Placement, v, board)
			one, out, all, parts, counts := zeros(8), zeros(8), zeros(8*p), make([][]byte, p), make([]int, p)
			counts[g.rank] = 8
			for i, call := range []func() error{
				g.Barrier,
				func() error { return g.Bcast(one, 0) },
				func() error { return g.Reduce(one, out, counting, g.rank) },
				func() error { return g.Allreduce(one, out, counting) },
				func() error { return g.ReduceScatter(one, out, counts, counting) },
				func() error { return g.Scan(one, out, counting) },
				func() error { return g.Gather(one, all, g.rank) },
				func() error { return g.Scatter(all, one, g.rank) },
				func() error { return g.Allgather(one, all) },
				func() error { return g.Alltoall(all, all) },
				func() error { return g.Gatherv(nil, parts, g.rank) },
				func() error { return g.Scatterv(parts, nil, g.rank) },
				func() error { return g.Alltoallv(parts, parts) },
			} {
				var err error
				allocations := testing.AllocsPerRun(100, func() { err = call() })
				assert.NoError(t, err)
				assert.Zero(t, allocations, "call %d on %d ranks, board: %t", i, p, board != nil)
			}
		}
	}
}

// BenchmarkOverhead times a rank's own work in a call, with nothing to wait for.
func BenchmarkOverhead(b *testing.B) {
	v := &void{zeros(4 * kib), zeros(4 * kib)}
	for _, p := range []int{2, 8} {
		for medium, board := range map[string]Board{"port": nil, "board": v} {
			g := NewGroup(1, oneHost(p, 0, false).Placement, v, board)
			one, out, all := zeros(8), zeros(8), zeros(8*p)
			for name, call := range map[string]func() error{
				"Barrier":   g.Barrier,
				"Bcast":     func() error { return g.Bcast(one, 0) },
				"Allreduce": func() error { return g.Allreduce(one, out, counting) },
				"Alltoall":  func() error { return g.Alltoall(all, all) },
			} {
				b.Run(fmt.Sprint(name, "/", medium, "/", p), func(b *testing.B) {
					for b.Loop() {
						if err := call(); err != nil {
							b.Fatal(err)
						}
					}
				})
			}
		}
	}
}
