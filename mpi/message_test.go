package mpi_test

import (
	"context"
	"maps"
	"math/rand/v2"
	"strings"
	"sync"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/weftmpi/weft/mpi"
)

func init() {
	maps.Copy(suite, map[string]scenario{
		"every size round a ring": everySize, "to itself": toItself, "random traffic": randomTraffic,
		"probes": probes, "requests": requests, "cancellation": cancellation, "synchronous send": synchronousSend,
		"wrong receives": wrongReceives, "layouts match": layoutsMatch, "objects": objects, "views": views,
		"many goroutines": manyGoroutines, "out of credit": outOfCredit, "no partner": noPartner,
	})
}

// sizes lie on both sides of a line, a frame, a fragment and the eager limits, in elements of 8 bytes.
var sizes = []int{0, 1, 3, 4, 170, 190, 511, 513, 2049, 8192, 8193, 40_001}

func everySize(t require.TestingT, c *mpi.Comm) {
	left, right := neighbours(c)
	for tag, n := range sizes {
		got := make([]int64, n+1)
		status := must(mpi.Sendrecv(c, pattern(c.Rank(), n), right, tag, got, left, tag))(t)
		require.Equal(t, mpi.Status{Source: left, Tag: tag, Count: n}, status)
		same(t, append(pattern(left, n), 0), got)

		must(mpi.Sendrecv(c, got[:n], left, tag, got[:n], right, tag))(t) // in place, back again
		same(t, pattern(c.Rank(), n), got[:n])

		shared := must(mpi.Alloc[int64](c, n))(t)
		copy(shared, pattern(c.Rank(), n))
		sent := mpi.Isend(c, shared, right, tag)
		grown, _, err := mpi.RecvAlloc[int64](c, mpi.AnySource, tag)
		require.NoError(t, err)
		same(t, pattern(left, n), grown)
		must(sent.Wait())(t)
		require.NoError(t, mpi.Free(c, shared))
		require.NoError(t, c.Barrier())
	}
}

func toItself(t require.TestingT, c *mpi.Comm) {
	self := c.Self()
	for _, n := range sizes {
		got := make([]int64, n)
		must(mpi.Sendrecv(self, pattern(n, n), 0, 1, got, 0, 1))(t)
		same(t, pattern(n, n), got)
	}
	require.NoError(t, mpi.SendValue(c, 2.5, c.Rank(), 7))
	v, _, err := mpi.RecvValue[float64](c, c.Rank(), mpi.AnyTag)
	require.NoError(t, err)
	require.Equal(t, 2.5, v)
}

// randomTraffic checks matching against a model. Messages from several senders may interleave in any way,
// but a receive must get the oldest message of its sender that it accepts and no earlier receive has got.
func randomTraffic(t require.TestingT, c *mpi.Comm) {
	const each, tags = 60, 4
	type message struct{ tag, length int }
	script := func(from, to int) (list []message) {
		random := rand.New(rand.NewPCG(uint64(from), uint64(to)))
		for range each {
			list = append(list, message{random.IntN(tags), 1 + random.IntN(1<<random.IntN(15))})
		}
		return list
	}
	var sends []mpi.Request
	pending, taken := make([][]message, c.Size()), make([][]bool, c.Size())
	for rank := range c.Size() {
		pending[rank], taken[rank] = script(rank, c.Rank()), make([]bool, each)
		for i, m := range script(c.Rank(), rank) {
			sends = append(sends, mpi.Isend(c, pattern(i, m.length), rank, m.tag))
		}
	}
	oldest := func(source, tag int) int {
		for i, m := range pending[source] {
			if !taken[source][i] && (tag == mpi.AnyTag || tag == m.tag) {
				return i
			}
		}
		return -1
	}
	random := rand.New(rand.NewPCG(uint64(c.Rank()), 99))
	for left := each * c.Size(); left > 0; {
		// Several receives of one pattern are posted together; no more than can be satisfied.
		source, tag := random.IntN(c.Size()), random.IntN(tags)
		if random.IntN(3) == 0 {
			tag = mpi.AnyTag
		}
		available := 0
		for i, m := range pending[source] {
			if !taken[source][i] && (tag == mpi.AnyTag || tag == m.tag) {
				available++
			}
		}
		if random.IntN(3) == 0 {
			source = mpi.AnySource
		}
		receives, buffers := make([]mpi.Request, min(available, 1+random.IntN(4))), [][]int64{}
		for i := range receives {
			buffers = append(buffers, make([]int64, 1<<14))
			receives[i] = mpi.Irecv(c, buffers[i], source, tag)
		}
		for i, status := range must(mpi.WaitEach(receives))(t) {
			require.Contains(t, []int{mpi.AnySource, status.Source}, source)
			want := oldest(status.Source, tag)
			require.Equal(t, pending[status.Source][want], message{status.Tag, status.Count})
			same(t, pattern(want, status.Count), buffers[i][:status.Count])
			taken[status.Source][want] = true
			left--
		}
	}
	require.NoError(t, mpi.WaitAll(sends...))
}

func probes(t require.TestingT, c *mpi.Comm) {
	left, right := neighbours(c)
	_, found, err := mpi.Iprobe[int64](c, mpi.AnySource, mpi.AnyTag)
	require.NoError(t, err)
	require.False(t, found)
	require.Nil(t, must(improbe(c, left))(t))
	require.NoError(t, c.Barrier())
	for _, n := range []int{2, 3000, 30_000} {
		sends := []mpi.Request{mpi.Isend(c, pattern(1, n), right, 5), mpi.Isend(c, pattern(2, n), right, 5)}
		require.Equal(t, mpi.Status{Source: left, Tag: 5, Count: n}, must(mpi.Probe[int64](c, mpi.AnySource, mpi.AnyTag))(t))
		require.Equal(t, 8*n, must(mpi.Probe[byte](c, left, 5))(t).Count)
		first, status, err := mpi.Mprobe[int64](c, left, 5)
		require.NoError(t, err)
		got := make([]int64, status.Count)
		must(mpi.Recv(c, got, left, 5))(t)
		same(t, pattern(2, n), got)
		must(first.Recv(got))(t)
		same(t, pattern(1, n), got)
		require.NoError(t, mpi.WaitAll(sends...))
	}
}

func improbe(c *mpi.Comm, source int) (*mpi.Message[int64], error) {
	m, _, err := mpi.Improbe[int64](c, source, mpi.AnyTag)
	return m, err
}

func requests(t require.TestingT, c *mpi.Comm) {
	left, right := neighbours(c)
	undefined := mpi.Status{Source: mpi.Undefined, Tag: mpi.Undefined}
	require.Equal(t, undefined, must(mpi.Request{}.Wait())(t))

	got, all := make([]int, 4), make([]mpi.Request, 8)
	for tag := range 4 {
		all[tag] = mpi.Irecv(c, got[tag:tag+1], left, tag)
	}
	complete, _, err := all[0].Test()
	require.NoError(t, err)
	require.False(t, complete)
	indexes, _, err := mpi.TestSome(all)
	require.NoError(t, err)
	require.Empty(t, indexes)
	require.NoError(t, c.Barrier())
	for tag := range 4 {
		all[4+tag] = mpi.Isend(c, []int{10 + tag}, right, tag)
	}
	copyOfFirst := all[0]
	for range 3 {
		i, _, err := mpi.WaitAny(all)
		require.NoError(t, err)
		indexes = append(indexes, i)
	}
	for len(indexes) < len(all) {
		some, _, err := mpi.WaitSome(all)
		require.NoError(t, err)
		indexes = append(indexes, some...)
	}
	require.ElementsMatch(t, []int{0, 1, 2, 3, 4, 5, 6, 7}, indexes)
	require.Equal(t, []int{10, 11, 12, 13}, got)
	i, _, err := mpi.WaitAny(all)
	require.NoError(t, err)
	require.Equal(t, mpi.Undefined, i)
	require.Equal(t, undefined, must(copyOfFirst.Wait())(t))
}

func cancellation(t require.TestingT, c *mpi.Comm) {
	left, right := neighbours(c)
	got := make([]int64, 1)
	r := mpi.Irecv(c, got, left, 1)
	require.True(t, r.Cancel())
	_, err := r.Wait()
	require.ErrorIs(t, err, mpi.ErrCancelled)

	for _, wait := range []func(*mpi.Comm) error{
		func(c *mpi.Comm) error { _, err := mpi.Recv(c, got, left, 1); return err },
		func(c *mpi.Comm) error { _, err := mpi.Probe[byte](c, mpi.AnySource, 9); return err },
		func(c *mpi.Comm) error { return mpi.Ssend(c, got, right, 2) },
		func(c *mpi.Comm) error { return mpi.Send(c, pattern(0, 1<<18), right, 2) },
		func(c *mpi.Comm) error {
			_, _, err := mpi.WaitAny([]mpi.Request{mpi.Irecv(c, got, left, 1)})
			return err
		},
	} {
		ctx, cancel := context.WithTimeout(context.Background(), 2*time.Millisecond)
		require.ErrorIs(t, wait(c.WithContext(ctx)), context.DeadlineExceeded)
		cancel()
	}
	require.NoError(t, c.Barrier())
	must(mpi.Sendrecv(c, []int64{7}, right, 1, got, left, mpi.AnyTag))(t) // nothing withdrawn is left over
	require.EqualValues(t, 7, got[0])

	spoiled := must(c.Dup())(t)
	if c.Rank() > 0 {
		ctx, cancel := context.WithTimeout(context.Background(), 2*time.Millisecond)
		defer cancel()
		require.ErrorIs(t, spoiled.WithContext(ctx).Barrier(), context.DeadlineExceeded)
	} else {
		ctx, cancel := context.WithCancel(context.Background())
		cancel()
		require.ErrorIs(t, spoiled.WithContext(ctx).Barrier(), context.Canceled)
	}
	require.ErrorContains(t, spoiled.Recoverable().Barrier(), "spoiled")
}

func synchronousSend(t require.TestingT, c *mpi.Comm) {
	left, right := neighbours(c)
	r := mpi.Issend(c, []int{1}, right, 0)
	must(mpi.Probe[int](c, left, 0))(t)
	require.NoError(t, c.Barrier())
	complete, _, err := r.Test()
	require.NoError(t, err)
	require.False(t, complete)
	require.NoError(t, c.Barrier())
	must(mpi.Recv(c, []int{0}, left, 0))(t)
	must(r.Wait())(t)
}

func wrongReceives(t require.TestingT, c *mpi.Comm) {
	c = c.Recoverable()
	left, right := neighbours(c)
	for _, n := range []int{2, 3000, 30_000} {
		sends := []mpi.Request{mpi.Isend(c, pattern(1, n), right, 3), mpi.Isend(c, pattern(1, n), right, 3), mpi.Isend(c, pattern(2, n), right, 3)}
		short, floats, got := make([]int64, n-1), make([]float64, n), make([]int64, n)
		_, err := mpi.Recv(c, short, left, 3)
		require.ErrorIs(t, err, mpi.ErrTruncated)
		require.Regexp(t, `mpi.Recv on rank \d \(message_test.go:\d+\).* sent \d+ elements .* with tag 3`, err.Error())
		_, err = mpi.Recv(c, floats, left, 3)
		require.ErrorIs(t, err, mpi.ErrMismatch)
		require.Regexp(t, "int64.*float64", err.Error())
		same(t, make([]int64, n-1), short)
		same(t, make([]float64, n), floats)
		must(mpi.Recv(c, got, left, 3))(t)
		same(t, pattern(2, n), got)
		require.NoError(t, mpi.WaitAll(sends...))
	}
}

func layoutsMatch(t require.TestingT, c *mpi.Comm) {
	left, right := neighbours(c)
	type point struct{ X, Y, Z float64 }
	require.NoError(t, mpi.Send(c, [][3]float64{{1, 2, 3}}, right, 0))
	require.NoError(t, mpi.Send(c, []int{4}, right, 0))
	require.NoError(t, mpi.Send(c, []uint16{0x0101}, right, 0))
	require.NoError(t, mpi.Send(c, []struct{}{{}}, right, 0))
	p, _, err := mpi.RecvValue[point](c, left, 0)
	require.NoError(t, err)
	require.Equal(t, point{1, 2, 3}, p)
	n, _, err := mpi.RecvValue[int64](c, left, 0)
	require.NoError(t, err)
	require.EqualValues(t, 4, n)
	raw, _, err := mpi.RecvAlloc[byte](c, left, 0)
	require.NoError(t, err)
	require.Equal(t, []byte{1, 1}, raw)
	must(mpi.Recv(c, []struct{}{{}}, left, 0))(t)
}

func objects(t require.TestingT, c *mpi.Comm) {
	type record struct {
		From int
		Text string
		Next *record
	}
	of := func(rank int) record { return record{rank, strings.Repeat("x", rank*50_000), &record{From: -rank - 1}} }
	switch own := of(c.Rank()); {
	case c.Rank()%2 == 1:
		require.NoError(t, mpi.SendObject(c, own, 0, 0))
	case c.Rank() > 0:
		r := mpi.IsendObject(c, own, 0, 0)
		own.Next.From = 0 // too late to be sent
		must(r.Wait())(t)
	default:
		got, receives := make([]record, c.Size()-1), make([]mpi.Request, c.Size()-1)
		for i := range got {
			receives[i] = mpi.IrecvObject(c, &got[i], mpi.AnySource, 0)
		}
		for i, status := range must(mpi.WaitEach(receives))(t) {
			require.Equal(t, of(status.Source), got[i])
		}
	}
	require.Equal(t, of(1), must(mpi.BcastObject(c, of(c.Rank()), 1))(t))
	for _, v := range []any{1, "two", nil, []float64{3}} {
		require.Equal(t, []any{v}, must(mpi.BcastObject(c, []any{v}, 0))(t))
	}
	require.Nil(t, must(mpi.BcastObject[*record](c, nil, 0))(t))
	want := []record{of(0), of(1), of(2), of(3)}
	require.Equal(t, want, must(mpi.AllgatherObject(c, of(c.Rank())))(t))
	if c.Rank() != 2 {
		want = nil
	}
	require.Equal(t, want, must(mpi.GatherObject(c, of(c.Rank()), 2))(t))
	_, err := mpi.BcastObject(c.Recoverable(), func() {}, 0)
	require.Error(t, err) // on every rank, and none hangs
}

func views(t require.TestingT, c *mpi.Comm) {
	left, right := neighbours(c)
	const n = 24
	grid := pattern(c.Rank(), n*n*n)
	for _, l := range []struct {
		mpi.Layout
		picks func(i int) bool
	}{
		{mpi.Strided(3, n*n, 1, n), func(i int) bool { return i%n == 3 }},
		{mpi.Subarray([]int{n, n, n}, []int{1, 2, 0}, []int{n - 1, 1, n}), func(i int) bool { return i >= n*n && i/n%n == 2 }},
		{mpi.Subarray([]int{n, n, n}, []int{5, 0, 0}, []int{1, n, n}), func(i int) bool { return i/(n*n) == 5 }},
		{mpi.Indexed([]int{2, 9}, []int{2, 1}), func(i int) bool { return i == 2 || i == 3 || i == 9 }},
	} {
		var packed []int64
		scattered := make([]int64, len(grid))
		for i, v := range pattern(left, len(grid)) {
			if l.picks(i) {
				packed, scattered[i] = append(packed, v), v
			}
		}
		flat, got := make([]int64, len(packed)), make([]int64, len(grid))
		require.NoError(t, mpi.WaitAll(
			mpi.Irecv(c, flat, left, 0), mpi.ViewOf(got, l.Layout).Irecv(c, left, 0),
			mpi.ViewOf(grid, l.Layout).Isend(c, right, 0), mpi.ViewOf(grid, l.Layout).Isend(c, right, 0)))
		same(t, packed, flat)
		same(t, scattered, got)
	}
	for _, count := range []int{3, 3000, 40_000} { // scattered at either end or both, eager and not
		wide, narrow := mpi.Strided(1, count, 3, 5), mpi.Strided(0, 3*count, 1, 2)
		spread, flat, back := make([]int64, 5*count), make([]int64, 3*count), make([]int64, 6*count)
		require.NoError(t, mpi.WaitAll(mpi.Isend(c, pattern(1, 3*count), right, 0), mpi.ViewOf(spread, wide).Irecv(c, left, 0)))
		require.NoError(t, mpi.WaitAll(mpi.ViewOf(spread, wide).Isend(c, right, 0), mpi.ViewOf(back, narrow).Irecv(c, left, 0)))
		require.NoError(t, mpi.WaitAll(mpi.ViewOf(back, narrow).Isend(c, c.Rank(), 0), mpi.Irecv(c, flat, c.Rank(), 0)))
		same(t, pattern(1, 3*count), flat)
	}
	got := make([]int64, 6)
	require.NoError(t, mpi.Send(c, []int64{7, 8}, right, 0))
	require.Equal(t, 2, must(mpi.ViewOf(got, mpi.Strided(0, 3, 1, 2)).Recv(c, left, 0))(t).Count)
	same(t, []int64{7, 0, 8, 0, 0, 0}, got)

	cells := []int64{int64(c.Rank()), -1, 5, -1, -1, -1} // the message is shorter than the view that takes it
	edge, halo := mpi.ViewOf(cells, mpi.Strided(0, 2, 1, 2)), mpi.ViewOf(cells, mpi.Strided(1, 3, 1, 2))
	require.Equal(t, 2, must(edge.Sendrecv(c, right, 1, halo, left, 1))(t).Count)
	require.Equal(t, mpi.ProcNull, must(edge.Sendrecv(c, mpi.ProcNull, 1, halo, mpi.ProcNull, 1))(t).Source)
	same(t, []int64{int64(c.Rank()), int64(left), 5, 5, -1, -1}, cells)
}

func manyGoroutines(t require.TestingT, c *mpi.Comm) {
	const goroutines = 64
	left, right := neighbours(c)
	w := must(mpi.NewWindow(c, make([]int64, goroutines)))(t)
	require.NoError(t, w.LockAll())
	var all sync.WaitGroup
	for g := range goroutines {
		all.Go(func() {
			for round := range 3 {
				n := sizes[(g+round)%9]
				got := make([]int64, n)
				must(mpi.Sendrecv(c, pattern(g+round, n), right, g, got, left, g))(t)
				same(t, pattern(g+round, n), got)
				require.NoError(t, w.Put([]int64{int64(g + round)}, right, g))
				require.NoError(t, w.Flush(right))
			}
		})
	}
	all.Wait()
	require.NoError(t, w.UnlockAll())
	require.NoError(t, c.Barrier())
	require.NoError(t, w.Sync())
	same(t, pattern(0, goroutines+2)[2:], w.Local())
	require.NoError(t, w.Free())
}

// outOfCredit sends more than a receiver will store, and then a message that has to be matched first.
func outOfCredit(t require.TestingT, c *mpi.Comm) {
	const count, n = 700, 500
	switch c.Rank() {
	case 0:
		sends := make([]mpi.Request, count)
		for i := range sends {
			sends[i] = mpi.Isend(c, pattern(i, n), 1, 0)
		}
		require.NoError(t, mpi.Ssend(c, []int{}, 1, 1))
		complete, _, err := sends[count-1].Test()
		require.NoError(t, err)
		require.False(t, complete)
		require.NoError(t, mpi.Send(c, []int{}, 1, 2))
		require.NoError(t, mpi.WaitAll(sends...))
	case 1:
		must(mpi.Recv(c, []int{}, 0, 1))(t)
		must(mpi.Recv(c, []int{}, 0, 2))(t)
		got := make([]int64, n)
		for i := range count {
			must(mpi.Recv(c, got, 0, 0))(t)
			same(t, pattern(i, n), got)
		}
	}
}

func noPartner(t require.TestingT, c *mpi.Comm) {
	buf := []int{1}
	require.NoError(t, mpi.Send(c, buf, mpi.ProcNull, 0))
	nothing := mpi.Status{Source: mpi.ProcNull, Tag: mpi.AnyTag}
	require.Equal(t, nothing, must(mpi.Recv(c, buf, mpi.ProcNull, 0))(t))
	require.Equal(t, nothing, must(mpi.Irecv(c, buf, mpi.ProcNull, 0).Wait())(t))
	require.Equal(t, nothing, must(mpi.Sendrecv(c, buf, mpi.ProcNull, 0, buf, mpi.ProcNull, 0))(t))
	same(t, []int{1}, buf)
}
