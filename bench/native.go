package bench

import (
	"github.com/weftmpi/weft/bench/native"
	"github.com/weftmpi/weft/bench/record"
	"github.com/weftmpi/weft/internal/datatype"
)

// A nativeTest does a test's work through a transport's own API. MPI only joins the ranks and frames the batches.
type nativeTest struct {
	oneSided bool
	prepare  func(r *rank, end native.End, out, in []float64) work
}

// RunsNatively reports whether the API has the calls for a case.
func RunsNatively(c record.Case, api *native.API) bool {
	t, _ := testOf(c)
	if t.native.oneSided {
		return api.OneSided
	}
	return t.native.prepare != nil && int(c.Bytes) <= api.LongestMessage
}

func (t nativeTest) through(api *native.API) func(*rank) (work, error) {
	return func(r *rank) (work, error) {
		out, in := r.buffer(), r.buffer()
		end, err := api.Open(r.world, datatype.Bytes(out), datatype.Bytes(in))
		if err != nil {
			return work{}, err
		}
		w := t.prepare(r, end, out, in)
		w.close = func() error { return firstError(r.world.Barrier(), end.Close()) } // the last message may need repeating
		return w, nil
	}
}

var nativePingPong = nativeTest{prepare: func(r *rank, end native.End, out, in []float64) work {
	return r.roundTrip(func(v int) error {
		stamp(out, v)
		return end.Send()
	}, func(v int) error {
		return firstError(end.Receive(), check(in, v))
	})
}}

var nativePut = nativeTest{true, func(r *rank, end native.End, out, in []float64) work {
	window := end.(native.Window)
	w := r.oneSided(func() error {
		stamp(out, r.step)
		return window.Put()
	}, r.checkPut(in))
	return r.served(w, window)
}}

var nativeGet = nativeTest{true, func(r *rank, end native.End, out, in []float64) work {
	window := end.(native.Window)
	return r.served(r.getting(in, out, window.Get), window)
}}

// served hands the target's memory to and fro by signals. So during a batch the target waits in the native API,
// as under MPI it waits in MPI, and what it does between batches is ordered with the endpoint's own goroutine.
func (r *rank) served(w work, window native.Window) work {
	settle, begin := w.settle, window.Await
	if w.finish = window.Signal; r.self == target {
		begin, w.finish = window.Signal, window.Await
	}
	w.settle = func() error { return firstError(optional(settle), begin()) }
	return w
}
