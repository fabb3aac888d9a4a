package mpi

import (
	"cmp"
	"math"

	"github.com/weftmpi/weft/internal/datatype"
	"github.com/weftmpi/weft/internal/engine"
	"github.com/weftmpi/weft/internal/layout"
)

// Layout selects elements of a buffer, as a derived datatype does in MPI. It needs no commit and no free.
// A mistake in it is an error of the call that uses it.
type Layout layout.Layout

// Strided is count blocks of elements, the first at offset and each stride after the one before
// (MPI_Type_vector). Column j of a row-major matrix is Strided(j, rows, 1, columns).
func Strided(offset, count, block, stride int) Layout {
	return Layout(layout.Strided(offset, count, block, stride))
}

// Subarray is the box of the given size at start, in a row-major array of the given shape
// (MPI_Type_create_subarray).
func Subarray(shape, start, size []int) Layout { return Layout(layout.Subarray(shape, start, size)) }

// Indexed is a block of lengths[i] elements at each offsets[i], or of one element if lengths is nil
// (MPI_Type_indexed).
func Indexed(offsets, lengths []int) Layout { return Layout(layout.Indexed(offsets, lengths)) }

// View is the elements of a buffer that a layout selects. It matches a plain slice of as many elements.
type View[T any] struct {
	buf    []T
	layout layout.Layout
}

// ViewOf applies a layout to a buffer.
func ViewOf[T any](buf []T, l Layout) View[T] { return View[T]{buf, layout.Layout(l)} }

// Len returns the number of elements.
func (v View[T]) Len() int { return v.layout.Len() }

// direct returns the elements, if they are one run or none is to move. Otherwise, or if the layout is wrong
// for the buffer, it says no.
func (v *View[T]) direct(rank int, incoming bool) (run []T, ok bool) {
	if !v.layout.Fits(len(v.buf), incoming) {
		return nil, false
	}
	if offset, ok := v.layout.Contiguous(); ok {
		return v.buf[offset:][:v.layout.Len()], true
	}
	return nil, rank == ProcNull
}

func (v *View[T]) check(incoming bool) error {
	if err := v.layout.Check(len(v.buf), incoming); err != nil {
		return engine.Invalid("%v", err)
	}
	return nil
}

// Send is [Send] for a view.
func (v View[T]) Send(c *Comm, dest, tag int) error {
	if run, ok := v.direct(dest, false); ok {
		return Send(c, run, dest, tag)
	}
	_, err := v.isendScattered(c, dest, tag).Wait()
	return err
}

// Isend is [Isend] for a view.
func (v View[T]) Isend(c *Comm, dest, tag int) Request {
	if run, ok := v.direct(dest, false); ok {
		return Isend(c, run, dest, tag)
	}
	return v.isendScattered(c, dest, tag)
}

func (v *View[T]) isendScattered(c *Comm, dest, tag int) Request {
	if err := v.check(false); err != nil {
		return Request(c.core().Failed(err))
	}
	return Request(c.core().IsendLayout(datatype.Bytes(v.buf), &v.layout, datatype.Of[T](), dest, tag))
}

// Recv is [Recv] for a view.
func (v View[T]) Recv(c *Comm, source, tag int) (Status, error) {
	if run, ok := v.direct(source, true); ok {
		return Recv(c, run, source, tag)
	}
	return v.irecvScattered(c, source, tag).Wait()
}

// Irecv is [Irecv] for a view.
func (v View[T]) Irecv(c *Comm, source, tag int) Request {
	if run, ok := v.direct(source, true); ok {
		return Irecv(c, run, source, tag)
	}
	return v.irecvScattered(c, source, tag)
}

func (v *View[T]) irecvScattered(c *Comm, source, tag int) Request {
	if err := v.check(true); err != nil {
		return Request(c.core().Failed(err))
	}
	return Request(c.core().IrecvLayout(datatype.Bytes(v.buf), &v.layout, datatype.Of[T](), source, tag))
}

// Sendrecv is [Sendrecv] from this view to another, which may be of the same buffer.
func (v View[T]) Sendrecv(c *Comm, dest, sendTag int, recv View[T], source, recvTag int) (Status, error) {
	if err := cmp.Or(v.check(false), recv.check(true)); err != nil {
		return Status(engine.NoStatus), c.core().Fail(err)
	}
	out, packed := v.stage(false, dest)
	in, unpacking := recv.stage(true, source)
	status, err := Sendrecv(c, datatype.Slice[T](out), dest, sendTag, datatype.Slice[T](in), source, recvTag)
	if unpacking != nil {
		unpacking.packed = in[:min(status.Count*unpacking.size, len(in))]
		unpacking.end(err)
	}
	if packed != nil {
		packed.end(err)
	}
	return status, err
}

// PutView is [Window.Put] from a view to the elements that a layout selects at the target.
func (w *Window[T]) PutView(src View[T], target int, at Layout) error {
	return w.moveView(engine.Put, &src, target, layout.Layout(at))
}

// GetView is [Window.Get] from the elements that a layout selects at the target to a view.
func (w *Window[T]) GetView(dst View[T], target int, at Layout) error {
	return w.moveView(engine.Get, &dst, target, layout.Layout(at))
}

func (w *Window[T]) moveView(way engine.Way, v *View[T], target int, at layout.Layout) error {
	c := (*Comm)(w.core().Comm())
	if err := at.Check(math.MaxInt, way == engine.Put); err != nil {
		return c.invalid("at the target, %v", err)
	}
	if err := v.check(way == engine.Get); err != nil {
		return c.core().Fail(err)
	}
	if v.Len() != at.Len() {
		return c.invalid("the view has %d elements, but the target's layout has %d", v.Len(), at.Len())
	}
	var done engine.Completion
	buf, s := v.stage(way == engine.Get, target)
	if s != nil {
		done.Finisher = s
	}
	_, err := w.core().Transfer(way, buf, target, engine.Extents{All: at.Runs(), End: at.End()}, done)
	return err
}

// stage returns contiguous bytes that stand for a checked view in a transfer with a rank. If they are a
// copy, it has to be ended after the transfer.
func (v *View[T]) stage(incoming bool, rank int) ([]byte, *staging) {
	t := datatype.Of[T]()
	if run, ok := v.direct(rank, incoming); ok || t.Err != nil {
		return datatype.Bytes(run), nil
	}
	s := newStaging(v.Len() * t.Size)
	if incoming {
		s.into, s.layout, s.size = datatype.Bytes(v.buf), v.layout, t.Size
	} else {
		v.layout.Pack(s.packed, datatype.Bytes(v.buf), t.Size)
	}
	return s.packed, s
}
