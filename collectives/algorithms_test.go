package collectives

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"
)

var (
	onPort = map[string]check{
		"barrierDissemination": checkBarrier(barrierDissemination),
		"bcastBinomial":        checkBcast(bcastBinomial),
		"bcastShares":          checkBcast(bcastShares),
		"reduceBinomial":       checkReduce(reduceBinomial),
		"reduceShares":         checkReduce(reduceShares),
		"allreduceDoubling":    checkAllreduce(allreduceDoubling),
		"allreduceBinomial":    checkAllreduce(allreduceBinomial),
		"allreduceHalving":     checkAllreduce(allreduceHalving),
		"allreduceShares":      checkAllreduce(allreduceShares),
		"reduceScatterDirect":  checkReduceScatter(reduceScatterDirect),
		"reduceScatterWhole":   checkReduceScatter(reduceScatterWhole),
		"scanDoubling":         checkScan(scanDoubling, inclusive),
		"scanFanning":          checkScan(scanFanning, inclusive),
		"exscanFanning":        checkScan(scanFanning, exclusive),
		"exscanDoubling":       checkScan(scanDoubling, exclusive),
		"gatherDirect":         checkGather(gatherDirect),
		"gatherBinomial":       checkGather(gatherBinomial),
		"gathervDirect":        checkGatherv,
		"scatterDirect":        checkScatter(scatterDirect),
		"scatterBinomial":      checkScatter(scatterBinomial),
		"scattervDirect":       checkScatterv,
		"allgatherBruck":       checkAllgather(allgatherBruck),
		"allgatherDirect":      checkAllgather(exchangeDirect),
		"allgathervDirect":     checkAllgatherv(exchangeDirect),
		"alltoallBruck":        checkAlltoall(alltoallBruck),
		"alltoallDirect":       checkAlltoall(exchangeDirect),
		"alltoallvDirect":      checkAlltoallv(exchangeDirect),
	}
	onHosts = map[string]check{
		"barrierHosts":   checkBarrier(barrierHosts),
		"bcastHosts":     checkBcast(bcastHosts),
		"allreduceHosts": checkAllreduce(allreduceHosts),
	}
	onBoard = map[string]check{
		"barrierBoard":       checkBarrier(barrierBoard),
		"bcastBoard":         checkBcast(bcastBoard),
		"reduceBoard":        checkReduce(reduceBoard),
		"allreduceBoard":     checkAllreduce(allreduceBoard),
		"allreduceTrays":     checkAllreduce(allreduceTrays),
		"reduceScatterTrays": checkReduceScatter(reduceScatterTrays),
		"scanBoard":          checkScan(scanBoard, inclusive),
		"exscanBoard":        checkScan(scanBoard, exclusive),
		"gatherBoard":        checkGather(gatherBoard),
		"scatterBoard":       checkScatter(scatterBoard),
		"gathervBoard":       checkGatherv,
		"scattervBoard":      checkScatterv,
		"allgatherBoard":     checkAllgather(allgatherBoard),
		"allgathervBoard":    checkAllgatherv(allgathervBoard),
		"alltoallTrays":      checkAlltoall(alltoallTrays),
		"alltoallvBoard":     checkAlltoallv(alltoallvBoard),
	}
	// byTable goes through the exported methods.
	byTable = map[string]check{
		"Barrier":   checkBarrier((*Group).Barrier),
		"Bcast":     checkBcast((*Group).Bcast),
		"Reduce":    checkReduce((*Group).Reduce),
		"Allreduce": checkAllreduce((*Group).Allreduce),
		"ReduceScatter": checkReduceScatter(func(g *Group, send []byte, shares blocks, recv []byte, r Reduction) error {
			var counts []int
			for _, share := range shares.list {
				counts = append(counts, len(share)/r.ElementSize)
			}
			return g.ReduceScatter(send, recv, counts, r)
		}),
		"Scan":       checkScan(func(g *Group, s, d []byte, r Reduction, _ scanKind) error { return g.Scan(s, d, r) }, inclusive),
		"Exscan":     checkScan(func(g *Group, s, d []byte, r Reduction, _ scanKind) error { return g.Exscan(s, d, r) }, exclusive),
		"Gather":     checkGather(func(g *Group, s []byte, d blocks, root int) error { return g.Gather(s, d.flat, root) }),
		"Scatter":    checkScatter(func(g *Group, s blocks, d []byte, root int) error { return g.Scatter(s.flat, d, root) }),
		"Allgather":  checkAllgather(func(g *Group, s, d blocks) error { return g.Allgather(s.flat, d.flat) }),
		"Alltoall":   checkAlltoall(func(g *Group, s, d blocks) error { return g.Alltoall(s.flat, d.flat) }),
		"Gatherv":    checkGatherv,
		"Scatterv":   checkScatterv,
		"Allgatherv": checkAllgatherv(func(g *Group, s, d blocks) error { return g.Allgatherv(s.flat, d.list) }),
		"Alltoallv":  checkAlltoallv(func(g *Group, s, d blocks) error { return g.Alltoallv(s.list, d.list) }),
	}
)

// force runs each algorithm on up to 17 ranks, with every root, and with lengths from none to several pieces.
func force(t *testing.T, checks map[string]check, leastRanks int, place func(ranks int) cluster) {
	for name, check := range checks {
		t.Run(name, func(t *testing.T) {
			for ranks := leastRanks; ranks <= 17; ranks++ {
				trials := []trial{{0, 8, 0, false}, {1, 1, 0, true}, {1, 8, 0, false}, {359, 12, ranks / 2, ranks%2 == 0}}
				for root := range ranks {
					trials = append(trials, trial{2*root + 3, 3, root, false}, trial{13, 8, root, true})
				}
				var calls []func(*Group) error
				for _, c := range trials {
					calls = append(calls, check(c, ranks))
				}
				place(ranks).run(t, inTurn(calls))
			}
		})
	}
}

func inTurn(calls []func(*Group) error) func(*Group) error {
	return func(g *Group) error {
		for _, call := range calls {
			if err := call(g); err != nil {
				return err
			}
		}
		return nil
	}
}

func TestPortAlgorithms(t *testing.T) {
	force(t, onPort, 1, func(ranks int) cluster { return inBlocks(ranks, 1) })
}

func TestBoardAlgorithms(t *testing.T) {
	force(t, onBoard, 2, func(ranks int) cluster { return oneHost(ranks, 4*kib, false) })
}

func TestPairAlgorithms(t *testing.T) {
	oneHost(2, 4*kib, false).run(t, checkAllreduce(allreducePairInline)(trial{2, 12, 0, true}, 2))
	for _, c := range []trial{{0, 8, 0, false}, {1, 8, 0, true}, {341, 12, 0, false}, {1001, 12, 0, true}} {
		oneHost(2, 4*kib, false).run(t, checkAllreduce(allreducePair)(c, 2))
		oneHost(2, 4*kib, false).run(t, checkAllgather(alltoallTrays)(c, 2))
	}
}

func TestAlltoallInOnePost(t *testing.T) {
	for ranks := 2; ranks <= 17; ranks++ {
		for _, c := range []trial{{0, 8, 0, false}, {1, 8, 0, true}, {21, 3, 0, false}} {
			oneHost(ranks, 4*kib, false).run(t, checkAlltoall(alltoallBoard)(c, ranks))
		}
	}
}

func TestHostAlgorithms(t *testing.T) {
	for _, perHost := range []int{2, 3, 4} {
		force(t, onHosts, perHost+1, func(ranks int) cluster { return inBlocks(ranks, perHost) })
	}
	force(t, onHosts, 2, func(ranks int) cluster { return spread(ranks, func(rank int) int { return 9 - rank%3 }) })
}

func TestBeyondOnePieceOrWindow(t *testing.T) {
	for _, name := range []string{"reduceShares", "allreduceShares", "reduceScatterDirect"} {
		inBlocks(3, 1).run(t, onPort[name](trial{count: 200_001, element: 12, inPlace: true}, 3))
	}
	for _, name := range []string{"alltoallDirect", "alltoallvDirect", "allgathervDirect"} {
		inBlocks(70, 1).run(t, onPort[name](trial{count: 3, element: 1, inPlace: true}, 70))
	}
	inBlocks(11, 2).run(t, onHosts["bcastHosts"](trial{count: 200_001, element: 1, root: 5}, 11))
}

func TestWhateverTheTableChooses(t *testing.T) {
	names := slices.Sorted(maps.Keys(byTable))
	rapid.Check(t, func(t *rapid.T) {
		ranks := rapid.OneOf(rapid.IntRange(1, 17), rapid.IntRange(1, 40)).Draw(t, "ranks")
		place := rapid.SampledFrom([]cluster{
			inBlocks(ranks, 1), inBlocks(ranks, 2), inBlocks(ranks, 3), oneHost(ranks, 0, false),
			oneHost(ranks, 4*kib, false), oneHost(ranks, 5000, true), oneHost(ranks, 128*kib, false), oneHost(ranks, 128*kib, true),
		}).Draw(t, "cluster")
		c := trial{
			element: rapid.SampledFrom([]int{8, 1, 12, 1000, 5003}).Draw(t, "element"),
			root:    rapid.IntRange(0, ranks-1).Draw(t, "root"),
			inPlace: rapid.Bool().Draw(t, "in place"),
		}
		length := 400_000 / (ranks * ranks) >> rapid.IntRange(0, 12).Draw(t, "halvings")
		c.count = length/c.element + rapid.IntRange(0, 1).Draw(t, "one more")
		var calls []func(*Group) error
		for _, name := range names {
			call := byTable[name](c, ranks)
			calls = append(calls, func(g *Group) error {
				if err := call(g); err != nil {
					return fmt.Errorf("%s: %w", name, err)
				}
				return nil
			})
		}
		place.run(t, inTurn(calls))
	})
}

func TestElementsOfNoSize(t *testing.T) {
	r := Reduction{Reducer: mixer{}}
	for _, place := range []cluster{inBlocks(5, 1), inBlocks(5, 2), oneHost(5, 4*kib, false), oneHost(40, 4*kib, false)} {
		place.run(t, func(g *Group) error {
			return errors.Join(g.Allreduce(nil, nil, r), g.Reduce(nil, nil, r, 1), g.Scan(nil, nil, r),
				g.ReduceScatter(nil, nil, slices.Repeat([]int{2}, g.size), r))
		})
	}
}

func TestUnevenFormsCatchAWrongLength(t *testing.T) {
	// Rank 1 expects three bytes from rank 0, which has none for anyone.
	parts := func(g *Group, wrong bool) [][]byte {
		parts := make([][]byte, g.size)
		if wrong && g.rank == 1 {
			parts[0] = make([]byte, 3)
		}
		return parts
	}
	calls := map[string]func(*Group) error{
		"Allgatherv": func(g *Group) error { return g.Allgatherv(nil, parts(g, true)) },
		"Alltoallv":  func(g *Group) error { return g.Alltoallv(parts(g, false), parts(g, true)) },
		"Gatherv":    func(g *Group) error { return g.Gatherv(nil, parts(g, true), 1) },
		"Scatterv":   func(g *Group) error { return g.Scatterv(parts(g, false), parts(g, true)[0], 0) },
	}
	for name, call := range calls {
		for _, place := range []cluster{inBlocks(3, 1), oneHost(3, 4*kib, false)} {
			var errs [3]error
			_, steps := place.run(t, func(g *Group) error {
				errs[g.rank] = call(g)
				return nil
			})
			if steps == 0 {
				assert.ErrorIs(t, errs[1], errLength, name)
				continue
			}
			require.Equal(t, &LengthError{Sender: 0, Receiver: 1, Sent: 0, Expected: 3}, errs[1], name)
			assert.EqualError(t, errs[1], "rank 0 sent 0 bytes where rank 1 expected 3")
		}
	}
}
