package binding

import (
	"math/bits"
	"sync"

	"github.com/weftmpi/weft/internal/datatype"
	"github.com/weftmpi/weft/internal/engine"
)

// buffer is an address, a count and a datatype that have been checked. The zero value is empty.
type buffer struct {
	at    address
	count int
	typ   *dataType
}

// maxBytes is beyond any address space.
const maxBytes = 1 << 56

// described checks a count and a datatype that describe memory elsewhere.
func described(count int, t *dataType) buffer {
	if count < 0 || t == nil || !t.committed {
		counted(count)
		fail(MPI_ERR_TYPE, "%s has not been committed", t.valid())
	}
	if high, low := bits.Mul(uint(count), uint(t.Size)); high != 0 || low > maxBytes {
		fail(MPI_ERR_COUNT, "no memory holds %d items of %d bytes", count, t.Size)
	}
	return buffer{0, count, t}
}

func newBuffer(at address, count int, t *dataType) buffer {
	if at > MPI_IN_PLACE && t != nil && t.plain && uint(count) < 1<<31 {
		return buffer{at, count, t}
	}
	return unusualBuffer(at, count, t)
}

func unusualBuffer(at address, count int, t *dataType) buffer {
	if count == 0 && t == nil {
		return buffer{} // other libraries let this pass
	}
	b := described(count, t)
	if b.at = at; at <= MPI_IN_PLACE && b.bytes() > 0 {
		if at == MPI_IN_PLACE {
			fail(MPI_ERR_BUFFER, "MPI_IN_PLACE is not allowed here")
		} else if t.First == 0 {
			fail(MPI_ERR_BUFFER, "the buffer is null")
		}
	}
	return b
}

func (b buffer) bytes() int {
	if b.count == 0 {
		return 0
	}
	return b.count * b.typ.Size
}

// wire returns the type under which the engine is to move the buffer. An empty one matches any other.
func (b buffer) wire() *datatype.Type {
	if b.count == 0 {
		return datatype.Raw
	}
	return b.typ.wire
}

// times returns n such buffers in a row.
func (b buffer) times(n int) buffer { return buffer{b.at, n * b.count, b.typ} }

// distinct refuses a send buffer that is also the receive buffer.
func (b buffer) distinct(other buffer) {
	if b.at == other.at && b.at != MPI_BOTTOM && b.typ == other.typ && b.bytes() > 0 {
		fail(MPI_ERR_BUFFER, "the two buffers are the same; that is what MPI_IN_PLACE is for")
	}
}

// span returns the memory from the lowest byte of the data to the highest.
func (b buffer) span() []byte {
	first, end := b.typ.Span(b.count)
	return slice[byte](b.at.plus(first), end-first)
}

func (b buffer) pack(packed []byte) {
	if b.bytes() > 0 {
		b.typ.Pack(packed, b.span(), b.count)
	}
}

func (b buffer) unpack(packed []byte) {
	if b.bytes() > 0 {
		b.typ.Unpack(b.span(), packed, b.count)
	}
}

// access says what a transfer does with a buffer.
type access uint8

const (
	reading access = 1 << iota
	writing
	updating = reading | writing
)

// view is a buffer's data as one run of bytes: the program's own memory where that is possible.
type view struct {
	data   []byte
	staged *staging // nil unless data is a copy
}

func (b buffer) open(a access) view {
	if b.count > 0 && b.typ.plain {
		return view{data: memoryAt(b.at, b.count*b.typ.Size)}
	}
	return b.openDerived(a)
}

func (b buffer) openDerived(a access) view {
	switch n := b.bytes(); {
	case n == 0:
		return view{}
	case b.typ.Contiguous(b.count):
		return view{data: slice[byte](b.at.plus(b.typ.First), n)}
	}
	return b.stage(a)
}

// stage is open that always makes a copy.
func (b buffer) stage(a access) view {
	s := newStaging(b.bytes())
	if a&reading != 0 {
		b.pack(s.data)
	}
	if a&writing != 0 {
		s.into = b
	}
	return view{s.data, s}
}

// close ends a transfer of the whole view.
func (v view) close(err error) {
	if v.staged != nil {
		_, _ = v.staged.Finish(engine.NoStatus, err) // it returns what it is given
	}
}

// finisher has the engine close the view.
func (v view) finisher() engine.Finisher {
	if v.staged == nil {
		return nil
	}
	return v.staged
}

// staging is a packed copy of a buffer.
type staging struct {
	data []byte
	into buffer // where it is to be unpacked
}

var stagings = sync.Pool{New: func() any { return new(staging) }}

func newStaging(n int) *staging {
	s := stagings.Get().(*staging)
	if cap(s.data) < n {
		s.data = make([]byte, (n+cacheLine-1)&^(cacheLine-1)) // the allocator aligns such sizes for any C type
	}
	s.data, s.into = s.data[:n], buffer{}
	return s
}

func (s *staging) release() { stagings.Put(s) }

// Finish unpacks what has arrived. After an error the memory is not reused, as a transport may still have it.
func (s *staging) Finish(status engine.Status, err error) (engine.Status, error) {
	if err == nil {
		if status.Source != engine.Undefined {
			s.data = s.data[:status.Count]
		}
		s.into.unpack(s.data)
		s.release()
	}
	return status, err
}

// packedPart returns the next bytes of an MPI_PACKED buffer, and moves the position past them.
func packedPart(at address, size int, position integers, bytes int) []byte {
	start := nonNegative("the position", position.get(0))
	if bytes > nonNegative("the size", size)-start {
		fail(MPI_ERR_TRUNCATE, "%d bytes at position %d do not fit the packed buffer's %d", bytes, start, size)
	}
	part := slice[byte](at, truth[int](bytes > 0)*size)
	position.set(start + bytes)
	return part[min(start, len(part)):][:bytes]
}

func pack(from address, count int, t *dataType, to address, size int, position integers, _ *comm) {
	b := newBuffer(from, count, t)
	b.pack(packedPart(to, size, position, b.bytes()))
}

func unpack(from address, size int, position integers, to address, count int, t *dataType, _ *comm) {
	b := newBuffer(to, count, t)
	b.unpack(packedPart(from, size, position, b.bytes()))
}

func packSize(count int, t *dataType, _ *comm, size integers) {
	size.set(counted(count) * t.valid().Size)
}
