// Counting needs no race detector, which is slow with thousands of goroutines.
//go:build !race

package collectives

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

// worst returns the most that any rank spent, in each respect.
func worst(costs []cost) (w cost) {
	for _, c := range costs {
		w = cost{
			max(w.rounds, c.rounds), max(w.sends, c.sends), max(w.receives, c.receives),
			max(w.bytesOut, c.bytesOut), max(w.bytesIn, c.bytesIn), max(w.bytesFromElsewhere, c.bytesFromElsewhere),
		}
	}
	return w
}

// spend is the figures of a cost formula: rounds, and the most messages and bytes that a rank moves one way.
type spend struct{ rounds, messages, bytes int }

func (c cluster) spend(t *testing.T, f func(*Group) error) spend {
	costs, _ := c.run(t, f)
	w := worst(costs)
	return spend{w.rounds, max(w.sends, w.receives), max(w.bytesOut, w.bytesIn)}
}

type idle struct{}

func (idle) Reduce(_, _, _ []byte) {}

var counting = Reduction{idle{}, 1}

func zeros(n int) []byte { return make([]byte, n) }

func TestLogarithmicCosts(t *testing.T) {
	const n = 8
	for _, p := range []int{2, 64, 4096} {
		lg := log2Ceil(p)
		for name, c := range map[string]struct {
			call func(*Group) error
			want spend
		}{
			"barrier":   {barrierDissemination, spend{lg, lg, 0}},
			"bcast":     {func(g *Group) error { return bcastBinomial(g, zeros(n), 1) }, spend{lg, lg, lg * n}},
			"reduce":    {func(g *Group) error { return reduceBinomial(g, zeros(n), zeros(n), counting, 1) }, spend{lg, lg, lg * n}},
			"allreduce": {func(g *Group) error { return allreduceDoubling(g, zeros(n), zeros(n), counting) }, spend{lg, lg, lg * n}},
			"halving":   {func(g *Group) error { return allreduceHalving(g, zeros(p), zeros(p), counting) }, spend{2 * lg, 2 * lg, 2 * (p - 1)}},
			"scan":      {func(g *Group) error { return scanDoubling(g, zeros(n), zeros(n), counting, inclusive) }, spend{lg, lg, lg * n}},
			"gather":    {func(g *Group) error { return gatherBinomial(g, zeros(1), equal(zeros(p), 1), 1) }, spend{lg, lg, p - 1}},
			"scatter":   {func(g *Group) error { return scatterBinomial(g, equal(zeros(p), 1), zeros(1), 1) }, spend{lg, lg, p - 1}},
			"allgather": {func(g *Group) error { return allgatherBruck(g, repeated(zeros(1)), equal(zeros(p), 1)) }, spend{lg, lg, p - 1}},
			"alltoall":  {func(g *Group) error { return alltoallBruck(g, equal(nil, 0), equal(nil, 0)) }, spend{lg, lg, 0}},
		} {
			assert.Equal(t, c.want, inBlocks(p, 1).spend(t, c.call), "%s on %d ranks", name, p)
		}
	}
}

func TestBulkCosts(t *testing.T) {
	for _, p := range []int{5, 32} {
		n := p * (p - 1)
		for name, c := range map[string]struct {
			call func(*Group) error
			want spend
		}{
			"bcast":     {func(g *Group) error { return bcastShares(g, zeros(n), 1) }, spend{2, p - 1, n}},
			"allreduce": {func(g *Group) error { return allreduceShares(g, zeros(n), zeros(n), counting) }, spend{2, 2 * (p - 1), 2 * (n - n/p)}},
			"reduce":    {func(g *Group) error { return reduceShares(g, zeros(n), zeros(n), counting, 1) }, spend{2, 2 * (p - 1), 2 * (n - n/p)}},
			"alltoall":  {func(g *Group) error { return exchangeDirect(g, equal(zeros(p), 1), equal(zeros(p), 1)) }, spend{1, p - 1, p - 1}},
		} {
			assert.Equal(t, c.want, inBlocks(p, 1).spend(t, c.call), "%s on %d ranks", name, p)
		}
	}
	bruck := func(g *Group) error { return alltoallBruck(g, equal(zeros(256), 1), equal(zeros(256), 1)) }
	assert.Equal(t, spend{8, 8, 8 * 128}, inBlocks(256, 1).spend(t, bruck))
}

// One rank more than a power of two is the worst case of the reduction tree.
func TestTableKeepsSmallCallsLogarithmic(t *testing.T) {
	for _, place := range []cluster{inBlocks(513, 1), inBlocks(200, 8), inBlocks(95, 3)} {
		p := len(place.Hosts)
		for name, call := range map[string]func(*Group) error{
			"Barrier":   (*Group).Barrier,
			"Bcast":     func(g *Group) error { return g.Bcast(zeros(8), 1) },
			"Reduce":    func(g *Group) error { return g.Reduce(zeros(8), zeros(8), counting, 1) },
			"Allreduce": func(g *Group) error { return g.Allreduce(zeros(8), zeros(8), counting) },
			"Scan":      func(g *Group) error { return g.Scan(zeros(8), zeros(8), counting) },
		} {
			got := place.spend(t, call)
			assert.LessOrEqual(t, max(got.rounds, got.messages), 2*log2Ceil(p), "%s on %d ranks", name, p)
		}
	}
}

func TestFewBytesCrossBetweenHosts(t *testing.T) {
	const n = 100
	crossing := func(place cluster, call func(*Group) error) (bytes int) {
		costs, _ := place.run(t, call)
		for _, c := range costs {
			bytes += c.bytesFromElsewhere
		}
		return bytes
	}
	dealt := spread(23, func(rank int) int { return rank % 4 })
	assert.Equal(t, 3*n, crossing(dealt, func(g *Group) error { return g.Bcast(zeros(n), 6) }))
	assert.Equal(t, 4*2*n, crossing(inBlocks(32, 8), func(g *Group) error { return g.Allreduce(zeros(n), zeros(n), counting) }))
}

func TestStepsOnACrowdedBoard(t *testing.T) {
	const capacity = 128 * kib
	for _, c := range []struct {
		call  func(*Group) error
		steps int
	}{
		{(*Group).Barrier, 1},
		{func(g *Group) error { return g.Allreduce(zeros(8), zeros(8), counting) }, 1},
		{func(g *Group) error { return g.Allreduce(zeros(mib), zeros(mib), counting) }, mib/(8*trayWidth(capacity, 8)) + 2},
		{func(g *Group) error { return g.Bcast(zeros(capacity), 3) }, 1},
		{func(g *Group) error { return g.Alltoall(zeros(8*kib), zeros(8*kib)) }, 1},
	} {
		costs, steps := oneHost(8, capacity, true).run(t, c.call)
		assert.Equal(t, c.steps, steps)
		assert.Zero(t, worst(costs))
	}
}
