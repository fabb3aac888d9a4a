package mpi_test

import (
	"fmt"
	"maps"
	"math"
	"math/bits"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/weftmpi/weft/mpi"
)

func init() {
	maps.Copy(suite, map[string]scenario{
		"collectives": func(t require.TestingT, c *mpi.Comm) {
			for i, n := range []int{0, 1, 7, 1001, 9001} {
				everyCollective(t, c, n, i%c.Size(), i%2 == 1)
			}
		},
		"the same bits": sameBits, "background collectives": backgroundCollectives, "built-in operations": builtInOperations,
		"communicators": communicators, "grids": grids,
	})
}

// Seeded lengths, every root, and both in and out of place, on 1 to 17 ranks.
func TestCollectivesMatchSerialReference(t *testing.T) {
	for ranks := 1; ranks <= 17; ranks++ {
		require.NoError(t, onShips(ranks, func(t require.TestingT, c *mpi.Comm) {
			random := rand.New(rand.NewPCG(uint64(ranks), 0))
			for i := range max(ranks, 4) {
				everyCollective(t, c, 1|random.IntN(2<<random.IntN(11)), i%ranks, i%2 == 1)
			}
		}), "%d ranks", ranks)
	}
}

// entangle is neither commutative nor associative, so its result shows the whole tree.
func entangle(a, b int64) int64 { return a*31 + b*b + 7 }

// tree is the serial reference for a reduction over ranks lo to hi-1.
func tree[T any](lo, hi int, value func(rank int) T, op func(a, b T) T) T {
	if hi-lo == 1 {
		return value(lo)
	}
	mid := lo + 1<<(bits.Len(uint(hi-lo-1))-1)
	return op(tree(lo, mid, value, op), tree(mid, hi, value, op))
}

func reduced(ranks, n int) []int64 {
	result := make([]int64, n)
	for i := range result {
		result[i] = tree(0, ranks, func(rank int) int64 { return int64(rank)<<32 + int64(i) }, entangle)
	}
	return result
}

func joined(ranks int, part func(rank int) []int64) (all []int64) {
	for rank := range ranks {
		all = append(all, part(rank)...)
	}
	return all
}

func everyCollective(t require.TestingT, c *mpi.Comm, n, root int, inPlace bool) {
	rank, size := c.Rank(), c.Size()
	// block is the caller's own part of whole if the call is to be in place, and otherwise apart.
	block := func(whole []int64, start int, content []int64) []int64 {
		if !inPlace || whole == nil {
			return content
		}
		return whole[start:][:copy(whole[start:], content)]
	}
	atRoot := func(buf []int64) []int64 {
		if rank != root {
			return nil
		}
		return buf
	}
	own, op := func() []int64 { return pattern(rank, n) }, mpi.Combine(entangle)

	buf := own()
	require.NoError(t, mpi.Bcast(c, buf, root))
	same(t, pattern(root, n), buf)
	require.Equal(t, root, must(mpi.BcastValue(c, rank, root))(t))

	buf = make([]int64, n)
	require.NoError(t, mpi.Allreduce(c, block(buf, 0, own()), buf, op))
	same(t, reduced(size, n), buf)
	buf = atRoot(make([]int64, n))
	require.NoError(t, mpi.Reduce(c, block(buf, 0, own()), buf, op, root))
	same(t, atRoot(reduced(size, n)), buf)
	buf = make([]int64, n)
	require.NoError(t, mpi.Scan(c, block(buf, 0, own()), buf, op))
	same(t, reduced(rank+1, n), buf)
	require.NoError(t, mpi.Exscan(c, block(buf, 0, own()), buf, op))
	same(t, reduced(max(rank, 1), n), buf)

	even := joined(size, func(r int) []int64 { return pattern(r, n) })
	buf = make([]int64, size*n)
	require.NoError(t, mpi.Allgather(c, block(buf, rank*n, own()), buf))
	same(t, even, buf)
	buf = atRoot(make([]int64, size*n))
	require.NoError(t, mpi.Gather(c, block(buf, rank*n, own()), buf, root))
	same(t, atRoot(even), buf)
	part := make([]int64, n)
	if inPlace && rank == root {
		part = buf[rank*n:][:n]
	}
	require.NoError(t, mpi.Scatter(c, buf, part, root))
	same(t, own(), part)
	buf = make([]int64, size*n)
	require.NoError(t, mpi.Alltoall(c, block(buf, 0, joined(size, func(r int) []int64 { return pattern(rank*size+r, n) })), buf))
	same(t, joined(size, func(r int) []int64 { return pattern(r*size+rank, n) }), buf)

	length := func(r int) int { return n * (r % 3) / 2 }
	counts, start := make([]int, size), 0
	for r := range counts {
		if counts[r] = length(r); r < rank {
			start += counts[r]
		}
	}
	uneven, mine := joined(size, func(r int) []int64 { return pattern(r, length(r)) }), pattern(rank, length(rank))
	buf = make([]int64, len(uneven))
	require.NoError(t, mpi.Allgatherv(c, block(buf, start, mine), mpi.Parts(buf, counts)))
	same(t, uneven, buf)
	buf = make([]int64, len(uneven))
	require.NoError(t, mpi.Gatherv(c, block(buf, start, mine), mpi.Parts(buf, counts), root))
	same(t, atRoot(uneven), atRoot(buf))
	same(t, mine, must(mpi.ScatterAlloc(c, mpi.Parts(buf, counts), root))(t))
	buf, gotCounts, err := mpi.AllgatherAlloc(c, mine)
	require.NoError(t, err)
	same(t, uneven, buf)
	same(t, counts, gotCounts)

	buf, part = pattern(rank, len(uneven)), make([]int64, len(mine))
	if inPlace {
		part = buf[start:][:len(mine)]
	}
	require.NoError(t, mpi.ReduceScatter(c, buf, part, counts, op))
	same(t, reduced(size, len(uneven))[start:][:len(mine)], part)

	parts := make([][]int64, size)
	for r := range parts {
		parts[r] = pattern(rank*size+r, length(rank+r))
	}
	want := joined(size, func(r int) []int64 { return pattern(r*size+rank, length(rank+r)) })
	if inPlace {
		require.NoError(t, mpi.Alltoallv(c, parts, parts))
		buf = slices.Concat(parts...)
	} else {
		buf, _, err = mpi.AlltoallAlloc(c, parts)
		require.NoError(t, err)
	}
	same(t, want, buf)
	require.NoError(t, c.Barrier())
}

func sameBits(t require.TestingT, c *mpi.Comm) {
	term := func(rank int) float64 { return []float64{1e16, 1, -1e16}[rank%3] + float64(rank/3) }
	want := tree(0, c.Size(), term, func(a, b float64) float64 { return a + b })
	for _, n := range []int{1, 100, 20_000} {
		time.Sleep(time.Duration(rand.IntN(500)) * time.Microsecond)
		buf := slices.Repeat([]float64{term(c.Rank())}, n)
		require.NoError(t, mpi.Allreduce(c, buf, buf, mpi.Sum))
		same(t, slices.Repeat([]float64{want}, n), buf)
	}
}

func TestSameBitsOnOddRankCounts(t *testing.T) {
	for _, ranks := range []int{3, 5, 7} {
		require.NoError(t, onShips(ranks, sameBits))
	}
}

func builtInOperations(t require.TestingT, c *mpi.Comm) {
	rank := c.Rank()
	ops := []mpi.Op[int]{mpi.Sum[int], mpi.Prod[int], mpi.Min[int], mpi.Max[int], mpi.And[int], mpi.Or[int], mpi.Xor[int]}
	for i, want := range []int{10, 24, 1, 4, 0, 7, 4} {
		require.Equal(t, want, must(mpi.AllreduceValue(c, rank+1, ops[i]))(t))
	}
	require.Equal(t, []int{1, 2, 10, 4}[rank], must(mpi.ReduceValue(c, rank+1, mpi.Sum, 2))(t))
	require.Equal(t, []int{0, 1, 3, 6}[rank], must(mpi.ExscanValue(c, rank+1, mpi.Sum))(t))
	require.True(t, must(mpi.AllreduceValue(c, rank == 2, mpi.Or))(t))
	loc := mpi.Loc[float64]{Value: float64(rank % 2), Index: 10 - rank}
	require.Equal(t, mpi.Loc[float64]{Value: 0, Index: 8}, must(mpi.AllreduceValue(c, loc, mpi.MinLoc))(t))
	require.Equal(t, mpi.Loc[float64]{Value: 1, Index: 7}, must(mpi.AllreduceValue(c, loc, mpi.MaxLoc))(t))
	if rank == 1 {
		loc.Value = math.NaN()
	}
	require.Equal(t, 9, must(mpi.AllreduceValue(c, loc, mpi.MinLoc))(t).Index)
}

func backgroundCollectives(t require.TestingT, c *mpi.Comm) {
	sum, buf := []int{c.Rank()}, pattern(c.Rank(), 30_000)
	third, blocks := []int{c.Rank()}, pattern(c.Rank(), c.Size())
	all := []mpi.Request{
		mpi.Ibcast(c, third, 3), mpi.Ialltoall(c, blocks, blocks),
		mpi.Iallreduce(c, sum, sum, mpi.Sum), c.Ibarrier(),
		c.Go(func(c *mpi.Comm) error { return mpi.Bcast(c, buf, 2) }),
	}
	require.NoError(t, c.Barrier())
	if c.Rank()%2 == 0 {
		slices.Reverse(all)
	}
	require.NoError(t, mpi.WaitAll(all...))
	require.Equal(t, []int{6, 3}, append(sum, third...))
	same(t, joined(c.Size(), func(r int) []int64 { return pattern(r, c.Size())[c.Rank():][:1] }), blocks)
	for i := range 10 { // waited for at once, and then not: the task must start all the same
		r := c.Ibarrier()
		for complete := i < 8; !complete; {
			complete, _, _ = r.Test()
		}
		must(r.Wait())(t)
	}
	same(t, pattern(2, len(buf)), buf)
	_, err := c.Recoverable().Go(func(*mpi.Comm) error { return fmt.Errorf("mine: %w", mpi.ErrInvalid) }).Wait()
	require.ErrorIs(t, err, mpi.ErrInvalid)
}

func communicators(t require.TestingT, c *mpi.Comm) {
	rank := c.Rank()
	half := must(c.Split(rank%2, -rank))(t)
	require.Equal(t, mpi.Group{2 + rank%2, rank % 2}, half.Group())
	require.Equal(t, 1-rank/2, half.Rank())
	for range 20 { // enough for it to get a board
		require.Equal(t, 2+2*(rank%2), must(mpi.AllreduceValue(half, rank, mpi.Sum))(t))
	}
	dup, reversed := must(c.Dup())(t), must(c.Create(mpi.Group{3, 2, 1, 0}))(t)
	require.Equal(t, []mpi.Likeness{mpi.Identical, mpi.Congruent, mpi.Similar, mpi.Unequal},
		[]mpi.Likeness{c.Compare(c.Recoverable()), c.Compare(dup), c.Compare(reversed), c.Compare(half)})

	left, right := neighbours(c)
	require.NoError(t, mpi.SendValue(dup, 1, right, 0))
	require.NoError(t, mpi.SendValue(c, 2, right, 0))
	for i, on := range []*mpi.Comm{c, dup} {
		v, _, err := mpi.RecvValue[int](on, left, 0)
		require.NoError(t, err)
		require.Equal(t, 2-i, v)
	}

	group := c.Group().Difference(mpi.Group{1}).Intersection(mpi.Group{3, 1, 2}).Union(mpi.Group{0, 2})
	if some := must(c.Create(group))(t); rank == 1 {
		require.Nil(t, some)
	} else {
		require.Equal(t, []int{2, 3, 0}, must(mpi.AllgatherValue(some, rank))(t))
	}
	require.Nil(t, must(c.Split(mpi.Undefined, 0))(t))
	host := must(c.SplitByHost())(t)
	require.Equal(t, rank, host.Group()[host.Rank()])
	for _, made := range []*mpi.Comm{half, dup, reversed, host, nil} {
		require.NoError(t, made.Free())
	}
}

func grids(t require.TestingT, c *mpi.Comm) {
	grid := must(c.Cart([]int{0, 0}, []bool{true, false}))(t)
	dims, periodic := grid.Dims()
	require.Equal(t, []int{2, 2}, dims)
	require.Equal(t, []bool{true, false}, periodic)
	y, x := c.Rank()/2, c.Rank()%2
	require.Equal(t, []int{y, x}, grid.Coords(c.Rank()))
	require.Equal(t, c.Rank(), grid.RankAt(y-2, x))
	up, down := grid.Shift(0, 1)
	require.Equal(t, []int{c.Rank() ^ 2, c.Rank() ^ 2}, []int{up, down})
	before, after := grid.Shift(1, 1)
	require.Equal(t, [][]int{{mpi.ProcNull, c.Rank() + 1}, {c.Rank() - 1, mpi.ProcNull}}[x], []int{before, after})
	require.Equal(t, []int{c.Rank() ^ 3, mpi.ProcNull}[x], grid.Neighbor(-1, 1))
	column := must(grid.Sub(true, false))(t)
	require.Equal(t, mpi.Group{x, 2 + x}, column.Group())
	require.Equal(t, c.Rank() == 3, must(c.Cart([]int{3}, nil))(t) == nil)
}

// Ranks that differ in a collective never get wrong data: somebody's error names both values, or the
// deadlock report does.
func TestCollectiveMismatch(t *testing.T) {
	for name, c := range map[string]struct {
		call func(c *mpi.Comm, odd int) error
		want []string
	}{
		"kind": {func(c *mpi.Comm, odd int) error {
			if odd == 1 {
				return c.Barrier()
			}
			return mpi.Allreduce(c, []int{1}, []int{0}, mpi.Sum)
		}, []string{"Barrier", "Allreduce"}},
		"root":  {func(c *mpi.Comm, odd int) error { return mpi.Bcast(c, []int{1}, odd) }, []string{"root 0", "root 1"}},
		"count": {func(c *mpi.Comm, odd int) error { return mpi.Bcast(c, make([]int, 2+odd), 0) }, []string{"of 2 int64", "of 3 int64"}},
		"algorithm": {func(c *mpi.Comm, odd int) error {
			buf := make([]int, 1+odd*99_999)
			return mpi.Allreduce(c, buf, buf, mpi.Sum)
		}, []string{"of 1 int64", "of 100000 int64"}},
		"type": {func(c *mpi.Comm, odd int) error {
			if odd == 1 {
				return mpi.Bcast(c, []float64{1}, 0)
			}
			return mpi.Bcast(c, []int{1}, 0)
		}, []string{"float64", "int64"}},
		"part": {func(c *mpi.Comm, odd int) error {
			if odd == 1 {
				return mpi.Gatherv(c, make([]byte, 12), nil, 0)
			}
			return mpi.Gatherv(c, []int{0}, [][]int{{0}, {0}}, 0)
		}, []string{"12 bytes", "expected 8"}},
	} {
		for _, onBoard := range []bool{true, false} {
			t.Run(fmt.Sprint(name, " on board ", onBoard), func(t *testing.T) {
				err := onShips(2, func(t require.TestingT, comm *mpi.Comm) {
					if !onBoard {
						comm = must(comm.Dup())(t)
					}
					_ = c.call(comm, comm.Rank())
				})
				for _, want := range c.want {
					require.ErrorContains(t, err, want)
				}
			})
		}
	}
}

func TestWrongLengthIsGivenInElements(t *testing.T) {
	for _, onBoard := range []bool{true, false} {
		err := onShips(2, func(t require.TestingT, c *mpi.Comm) {
			if !onBoard {
				c = must(c.Dup())(t)
			}
			_ = mpi.Gatherv(c, make([][3]float64, 1+c.Rank()), [][][3]float64{{{}}, {{}}}, 0)
		})
		require.ErrorContains(t, err, "ranks disagree: rank 1 sent 2 elements where rank 0 expected 1;")
	}
}
