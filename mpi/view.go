package mpi

import (
	"math"
	"sync"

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

// Send is [Send] for a view.
func (v View[T]) Send(c *Comm, dest, tag int) error {
	_, err := v.Isend(c, dest, tag).Wait()
	return err
}

// Isend is [Isend] for a view.
func (v View[T]) Isend(c *Comm, dest, tag int) Request {
	if err := v.layout.Check(len(v.buf), false); err != nil {
		return Request(c.core().Failed(engine.Invalid("%v", err)))
	}
	return Request(c.core().IsendLayout(datatype.Bytes(v.buf), &v.layout, datatype.Of[T](), dest, tag))
}

// Recv is [Recv] for a view.
func (v View[T]) Recv(c *Comm, source, tag int) (Status, error) {
	return v.Irecv(c, source, tag).Wait()
}

// Irecv is [Irecv] for a view.
func (v View[T]) Irecv(c *Comm, source, tag int) Request {
	if err := v.layout.Check(len(v.buf), true); err != nil {
		return Request(c.core().Failed(engine.Invalid("%v", err)))
	}
	return Request(c.core().IrecvLayout(datatype.Bytes(v.buf), &v.layout, datatype.Of[T](), source, tag))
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
	buf, f, err := v.stage(way == engine.Get, target)
	if err != nil {
		return c.core().Fail(err)
	}
	if v.Len() != at.Len() {
		return c.invalid("the view has %d elements, but the target's layout has %d", v.Len(), at.Len())
	}
	_, err = w.core().Transfer(way, buf, target, engine.Extents{All: at.Runs(), End: at.End()}, engine.Completion{Finisher: f})
	return err
}

// stage returns contiguous bytes that stand for the view in a transfer with a rank, and what must follow it.
func (v *View[T]) stage(incoming bool, rank int) ([]byte, engine.Finisher, error) {
	t := datatype.Of[T]()
	if err := v.layout.Check(len(v.buf), incoming); err != nil {
		return nil, nil, engine.Invalid("%v", err)
	}
	if rank == ProcNull || t.Err != nil {
		return nil, nil, nil
	}
	if offset, ok := v.layout.Contiguous(); ok {
		return datatype.Bytes(v.buf[offset:][:v.Len()]), nil, nil
	}
	s := newStaging(v.Len() * t.Size)
	if incoming {
		s.into, s.layout, s.size = datatype.Bytes(v.buf), v.layout, t.Size
	} else {
		v.layout.Pack(s.packed, datatype.Bytes(v.buf), t.Size)
	}
	return s.packed, s, nil
}

// staging is a contiguous copy of a buffer that is in transit.
type staging struct {
	packed []byte
	into   []byte // where it is to be unpacked, if anywhere
	layout layout.Layout
	size   int
}

var spareStaging = sync.Pool{New: func() any { return new(staging) }}

func newStaging(bytes int) *staging {
	s := spareStaging.Get().(*staging)
	if cap(s.packed) < bytes {
		s.packed = make([]byte, bytes)
	}
	s.packed = s.packed[:bytes]
	return s
}

func (s *staging) release() {
	*s = staging{packed: s.packed}
	spareStaging.Put(s)
}

func (s *staging) Finish(status engine.Status, err error) (engine.Status, error) {
	if err != nil {
		return status, err // a transport may still have the buffer
	}
	if s.into != nil {
		s.layout.Unpack(s.into, s.packed, s.size)
	}
	s.release()
	return status, nil
}
