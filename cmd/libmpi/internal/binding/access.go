package binding

import (
	"bytes"

	"github.com/weftmpi/weft/collectives"
	"github.com/weftmpi/weft/internal/datatype"
	"github.com/weftmpi/weft/internal/engine"
)

// remote is some items in a rank's part of a window. They are none if the rank is MPI_PROC_NULL.
type remote struct {
	buffer
	rank, origin int
	end          int // of the data, in the part
}

func (w *window) remote(rank, displacement, count int, t *dataType) remote {
	r := remote{buffer: described(count, t), rank: w.target(rank)}
	if rank == MPI_PROC_NULL || r.bytes() == 0 {
		r.count = 0
		return r
	}
	if displacement < 0 {
		fail(MPI_ERR_DISP, "displacement %d is negative", displacement)
	}
	part := w.parts[rank]
	if displacement > maxBytes/part.unit {
		fail(MPI_ERR_RMA_RANGE, "displacement %d is far outside the %d bytes that rank %d has in the window", displacement, part.size, rank)
	}
	first, end := t.Span(count)
	r.origin = displacement * part.unit
	if r.end = r.origin + end; r.origin+first < 0 || r.end > part.size {
		fail(MPI_ERR_RMA_RANGE, "bytes %d to %d are outside the %d that rank %d has in the window", r.origin+first, r.end, part.size, rank)
	}
	return r
}

// local checks a buffer of the origin's against the target's items.
func (r *remote) local(at address, count int, t *dataType) buffer {
	if r.rank == engine.ProcNull {
		return buffer{}
	}
	b := newBuffer(at, count, t)
	if b.bytes() != r.bytes() {
		fail(MPI_ERR_TYPE, "the origin's buffer has %d bytes, but the target's has %d", b.bytes(), r.bytes())
	}
	return b
}

// move serves Put and Get. The request is nil unless the call has one.
func (w *window) move(way engine.Way, at address, count int, t *dataType, rank, displacement, targetCount int, targetType *dataType, request *handle) {
	r, a := w.remote(rank, displacement, targetCount, targetType), writing
	if way == engine.Put {
		a = reading
	}
	v := r.local(at, count, t).open(a)
	if v.staged == nil && request == nil && r.typ.Contiguous(r.count) {
		inEpoch(w.Move(way, v.data, len(v.data), r.rank, r.end-len(v.data)))
		return
	}
	w.moveScattered(way, v, r, request)
}

func (w *window) moveScattered(way engine.Way, v view, r remote, request *handle) {
	at := engine.Extents{All: r.typ.Runs(r.origin, r.count), End: r.end}
	started, err := w.Transfer(way, v.data, r.rank, at, engine.Completion{Requested: request != nil, Finisher: v.finisher()})
	w.started(started, err, request)
}

func (w *window) started(r engine.Request, err error, request *handle) {
	if inEpoch(err); request != nil {
		*request = w.track(r)
	}
}

// atomicOps are the operations that the engine can apply at the target.
var atomicOps = map[handle]engine.AtomicOp{
	MPI_NO_OP: engine.NoOp, MPI_REPLACE: engine.Replace, MPI_SUM: engine.Sum, MPI_PROD: engine.Prod, MPI_MIN: engine.Min,
	MPI_MAX: engine.Max, MPI_BAND: engine.And, MPI_BOR: engine.Or, MPI_BXOR: engine.Xor,
}

func (w *window) accumulate(from address, count int, t *dataType, rank, displacement, targetCount int, targetType *dataType, o *operation, request *handle) {
	if o.handle == MPI_NO_OP {
		fail(MPI_ERR_OP, "MPI_NO_OP is only for the calls that fetch")
	}
	r := w.remote(rank, displacement, targetCount, targetType)
	w.update(r, r.local(from, count, t), buffer{}, o, request)
}

func (w *window) getAccumulate(from address, count int, t *dataType, into address, resultCount int, resultType *dataType,
	rank, displacement, targetCount int, targetType *dataType, o *operation, request *handle,
) {
	r := w.remote(rank, displacement, targetCount, targetType)
	var operand buffer
	if o.handle != MPI_NO_OP {
		operand = r.local(from, count, t)
	}
	w.update(r, operand, r.local(into, resultCount, resultType), o, request)
}

func (w *window) fetchAndOp(from, into address, t *dataType, rank, displacement int, o *operation) {
	w.getAccumulate(from, 1, t, into, 1, t, rank, displacement, 1, t, o, nil)
}

func (w *window) compareAndSwap(replacement, expected, into address, t *dataType, rank, displacement int) {
	r := w.remote(rank, displacement, 1, t)
	if t.handle >= firstHandle || !t.Contiguous(2) {
		fail(MPI_ERR_TYPE, "%s cannot be compared and swapped", t)
	}
	if r.count == 0 {
		return
	}
	s := newStaging(2 * t.Size)
	copy(s.data, newBuffer(expected, 1, t).span())
	copy(s.data[t.Size:], newBuffer(replacement, 1, t).span())
	u := engine.Update{Op: engine.CompareAndSwap, Type: datatype.Raw, Operand: s.data, Result: newBuffer(into, 1, t).span()}
	_, err := w.Atomic(u, r.rank, r.origin, engine.Completion{Finisher: s})
	inEpoch(err)
}

// update applies an operation to the target's items, and fetches their old values unless result is empty.
func (w *window) update(r remote, operand, result buffer, o *operation, request *handle) {
	op, direct := atomicOps[o.handle]
	u := engine.Update{Op: op, Type: datatype.Raw}
	var reduction collectives.Reduction
	switch {
	case o.function != 0:
		fail(MPI_ERR_OP, "a window takes only predefined operations")
	case r.count == 0 || direct && op <= engine.Replace:
		direct = true
	default:
		reduction = o.on(r.typ) // which refuses a type without a basic one
		u.Type = r.typ.basic.element
		direct = direct && u.Type != nil
	}
	in, out := operand.open(reading), result.open(writing)
	u.Operand, u.Result = in.data, out.data
	if direct && out.staged == nil && r.typ.Contiguous(r.count) {
		started, err := w.Atomic(u, r.rank, r.end-r.bytes(), engine.Completion{Requested: request != nil, Finisher: in.finisher()})
		w.started(started, err, request)
		return
	}
	if direct {
		w.updateRuns(r, u)
	} else {
		w.updateBySwaps(r, u, reduction)
	}
	in.close(nil)
	out.close(nil)
	w.started(engine.Request{}, nil, request)
}

// next removes and returns the first n bytes of an operand or a result, which may be absent.
func next(data *[]byte, n int) (first []byte) {
	n = min(n, len(*data))
	first, *data = (*data)[:n], (*data)[n:]
	return first
}

// updateRuns returns when the update is complete.
func (w *window) updateRuns(r remote, u engine.Update) {
	for offset, n := range r.typ.Runs(r.origin, r.count) {
		run := engine.Update{Op: u.Op, Type: u.Type, Operand: next(&u.Operand, n), Result: next(&u.Result, n)}
		_, err := w.Atomic(run, r.rank, offset, engine.Completion{})
		inEpoch(err)
	}
	inEpoch(w.Flush(r.rank))
}

// swapBytes keeps both halves of a swap within one frame on any link.
const swapBytes = 256

// updateBySwaps does the arithmetic that the engine lacks at the origin, and swaps the outcome in if the
// target has not changed meanwhile. It returns when the update is complete.
func (w *window) updateBySwaps(r remote, u engine.Update, reduction collectives.Reduction) {
	t := r.typ.Basic
	for offset, left := range r.typ.Arrays(r.origin, r.count) {
		for left > 0 {
			count := min(left, swapBytes/t.Extent())
			_, span := t.Span(count)
			operand, result := next(&u.Operand, count*t.Size), next(&u.Result, count*t.Size)
			swap, found, packed := make([]byte, 2*span), make([]byte, span), make([]byte, count*t.Size)
			// The first guess is zeroes, and a swap that fails tells what to try next.
			for swapped := false; !swapped; swapped = bytes.Equal(found, swap[:span]) {
				copy(swap, found)
				copy(swap[span:], found)
				t.Pack(packed, found, count)
				copy(result, packed)
				reduction.Reduce(packed, packed, operand)
				t.Unpack(swap[span:], packed, count)
				inEpoch(w.AtomicNow(engine.Update{Op: engine.CompareAndSwap, Type: datatype.Raw, Operand: swap, Result: found}, r.rank, offset))
			}
			offset, left = offset+count*t.Extent(), left-count
		}
	}
}
