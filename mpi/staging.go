package mpi

import (
	"sync"

	"github.com/weftmpi/weft/internal/engine"
	"github.com/weftmpi/weft/internal/layout"
)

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

// end follows the transfer.
func (s *staging) end(err error) {
	if err != nil {
		return // a transport may still have the buffer
	}
	if s.into != nil {
		s.layout.Unpack(s.into, s.packed, s.size)
	}
	s.release()
}

func (s *staging) Finish(status engine.Status, err error) (engine.Status, error) {
	s.end(err)
	return status, err
}
