package mpi_test

import (
	"maps"
	"slices"

	"github.com/stretchr/testify/require"

	"github.com/weftmpi/weft/mpi"
)

func init() {
	maps.Copy(suite, map[string]scenario{
		"fences": onWindows(fences), "locks": onWindows(locks), "atomics": onWindows(atomics),
		"window views": onWindows(windowViews), "window misuse": onWindows(windowMisuse), "window lifetime": windowLifetime,
	})
}

const windowLength = 20_000

// onWindows runs a test on a window of each kind.
func onWindows(test func(require.TestingT, *mpi.Comm, *mpi.Window[int64])) scenario {
	return func(t require.TestingT, c *mpi.Comm) {
		c = c.Recoverable()
		for _, w := range []*mpi.Window[int64]{
			must(mpi.NewWindow(c, make([]int64, windowLength)))(t), must(mpi.AllocWindow[int64](c, windowLength))(t),
		} {
			test(t, c, w)
			require.NoError(t, c.Barrier())
			require.NoError(t, w.Free())
		}
	}
}

func fences(t require.TestingT, c *mpi.Comm, w *mpi.Window[int64]) {
	left, right := neighbours(c)
	require.NoError(t, w.Fence())
	for _, n := range []int{0, 1, 700, windowLength - 1} {
		require.NoError(t, w.Put(pattern(c.Rank()+n, n), right, 1))
		require.NoError(t, w.Fence())
		same(t, pattern(left+n, n), w.Local()[1:][:n])
		got := make([]int64, n)
		must(w.Rget(got, right, 1).Wait())(t)
		same(t, pattern(c.Rank()+n, n), got)
		if direct := w.Shared(right); direct != nil {
			same(t, got, direct[1:][:n])
		}
		require.NoError(t, w.Fence())
	}
}

func locks(t require.TestingT, c *mpi.Comm, w *mpi.Window[int64]) {
	const rounds = 10
	pair := make([]int64, 2)
	for range rounds {
		require.NoError(t, w.Lock(0, mpi.Exclusive))
		require.NoError(t, w.Get(pair, 0, 0))
		require.NoError(t, w.Flush(0))
		must(w.Rput([]int64{pair[0] + 1}, 0, 0).Wait())(t)
		require.NoError(t, w.Put([]int64{pair[1] + 1}, 0, 1))
		require.NoError(t, w.Unlock(0))

		require.NoError(t, w.LockAll())
		require.NoError(t, w.Get(pair, 0, 0))
		require.NoError(t, w.UnlockAll())
		require.Equal(t, pair[0], pair[1])
	}
	require.NoError(t, c.Barrier())
	require.NoError(t, w.Lock(0, mpi.Shared))
	require.NoError(t, c.Barrier()) // all hold it at once
	require.NoError(t, w.Get(pair, 0, 0))
	require.NoError(t, w.Unlock(0))
	require.EqualValues(t, rounds*c.Size(), pair[0])
}

func atomics(t require.TestingT, c *mpi.Comm, w *mpi.Window[int64]) {
	const rounds, n = 10, 5000
	require.NoError(t, w.LockAll())
	var tickets []int64
	for range rounds {
		tickets = append(tickets, must(mpi.FetchAndOp(w, 1, 0, 0, mpi.AtomicSum))(t))
	}
	won := must(mpi.CompareAndSwap(w, 0, int64(c.Rank()+1), 0, 1))(t) == 0
	require.NoError(t, mpi.Accumulate(w, slices.Repeat([]int64{1 << c.Rank()}, n), 1, 0, mpi.AtomicOr))
	require.NoError(t, mpi.Accumulate(w, []int64{5}, 2, c.Rank(), mpi.AtomicReplace))
	require.NoError(t, mpi.Accumulate(w, []int64{3}, 2, c.Rank(), mpi.AtomicProd))
	require.EqualValues(t, 15, must(mpi.FetchAndOp(w, 0, 2, c.Rank(), mpi.AtomicRead))(t)) // in order
	require.EqualValues(t, 15, must(mpi.FetchAndOp(w, 13, 2, c.Rank(), mpi.AtomicMin))(t))
	require.EqualValues(t, 13, must(mpi.FetchAndOp(w, 6, 2, c.Rank(), mpi.AtomicAnd))(t))
	require.EqualValues(t, 4, must(mpi.FetchAndOp(w, 0, 2, c.Rank(), mpi.AtomicRead))(t))
	require.NoError(t, w.FlushAll())

	all, _, err := mpi.AllgatherAlloc(c, tickets)
	require.NoError(t, err)
	slices.Sort(all)
	same(t, pattern(0, rounds*c.Size()), all)
	require.Len(t, slices.DeleteFunc(must(mpi.AllgatherValue(c, won))(t), func(won bool) bool { return !won }), 1)
	old := make([]int64, n)
	require.NoError(t, mpi.GetAccumulate(w, make([]int64, n), old, 1, 0, mpi.AtomicMax))
	require.NoError(t, w.UnlockAll())
	same(t, slices.Repeat([]int64{1<<c.Size() - 1}, n), old)
}

func windowViews(t require.TestingT, c *mpi.Comm, w *mpi.Window[int64]) {
	left, right := neighbours(c)
	require.NoError(t, w.Fence())
	for _, block := range []int{1, 3, 600} {
		count := 6000 / block
		at := mpi.Strided(1, count, block, 2*block)
		require.NoError(t, w.PutView(mpi.ViewOf(pattern(c.Rank(), 18_000), mpi.Strided(0, 6000, 1, 3)), right, at))
		require.NoError(t, w.Fence())
		want := make([]int64, 18_000)
		for i := range 6000 {
			want[3*i] = int64(c.Rank())<<32 + int64(3*i)
			if got := w.Local()[1+i/block*2*block+i%block]; got != int64(left)<<32+int64(3*i) {
				require.Failf(t, "wrong element", "%d of block size %d is %#x", i, block, got)
			}
		}
		got := make([]int64, len(want))
		require.NoError(t, w.GetView(mpi.ViewOf(got, mpi.Strided(0, 6000, 1, 3)), right, at))
		require.NoError(t, w.Fence())
		same(t, want, got)
	}
}

func windowMisuse(t require.TestingT, c *mpi.Comm, w *mpi.Window[int64]) {
	one := []int64{1}
	require.ErrorContains(t, w.Put(one, 0, 0), "not open")
	require.ErrorIs(t, w.Unlock(0), mpi.ErrInvalid)
	require.ErrorIs(t, w.UnlockAll(), mpi.ErrInvalid)
	require.NoError(t, w.LockAll())
	for _, err := range []error{
		w.Put(one, c.Size(), 0), w.Put(one, -1, 0), w.Put(one, 1, -1), w.Get(one, 1, windowLength), w.Put(one, 1, 1<<61),
		w.Lock(0, mpi.Shared), w.Fence(), w.Flush(-1), mpi.Accumulate(w, one, 1, windowLength, mpi.AtomicSum),
		mpi.Accumulate(w, one, 1, 0, 99), w.PutView(mpi.ViewOf(one, mpi.Strided(0, 1, 1, 1)), 1, mpi.Strided(windowLength, 1, 1, 1)),
	} {
		require.ErrorIs(t, err, mpi.ErrInvalid)
	}
	require.NoError(t, w.Put(one, mpi.ProcNull, 0))
	require.NoError(t, w.UnlockAll())
	require.NoError(t, c.Barrier())
	same(t, make([]int64, windowLength), w.Local())
}

func windowLifetime(t require.TestingT, c *mpi.Comm) {
	c = c.Recoverable()
	own, allocated := must(mpi.NewWindow(c, []float64{1}))(t), must(mpi.AllocWindow[float64](c, c.Rank()))(t)
	if c.Rank() == 1 {
		allocated.Local()[0] = 2
	}
	require.NoError(t, own.Fence())
	require.NoError(t, allocated.Fence())
	if c.Rank() > 0 {
		require.NoError(t, own.Free())
		require.NoError(t, allocated.Free())
	}
	require.NoError(t, c.Barrier())
	if got := []float64{0}; c.Rank() == 0 {
		require.NoError(t, own.Get(got, 1, 0))
		require.ErrorContains(t, own.Flush(1), "rank 1 has freed the window")
		must(allocated.Rget(got, 1, 0).Wait())(t)
		require.Equal(t, 2.0, got[0])
		require.ErrorContains(t, mpi.Accumulate(allocated, got, 1, 0, mpi.AtomicXor), "not defined on float64")
		require.NoError(t, own.Free())
		require.NoError(t, allocated.Free())
	}
	require.ErrorContains(t, own.Put([]float64{1}, 0, 0), "freed")
	require.ErrorContains(t, own.Free(), "freed already")
	require.Nil(t, allocated.Local())
}
