package binding

import (
	"errors"

	"github.com/weftmpi/weft/internal/engine"
)

// status is an MPI_Status. As a result it is nil for MPI_STATUS_IGNORE.
type status struct {
	source, tag, err int32
	cancelled        int32
	bytes            [2]uint32 // in halves, since the struct is aligned only for an int
	_                [2]int32
}

func rankInC(rank int) int {
	switch rank {
	case engine.ProcNull:
		return MPI_PROC_NULL
	case engine.Undefined:
		return MPI_ANY_SOURCE
	}
	return rank
}

// fill leaves the error field alone, as the standard wants. The engine has counted bytes.
func (s *status) fill(from engine.Status, err error) {
	if s == nil {
		return
	}
	s.source, s.tag, s.cancelled = int32(rankInC(from.Source)), int32(max(from.Tag, MPI_ANY_TAG)), 0
	if s.setLength(from.Count); err != nil {
		s.cancelled = truth[int32](errors.Is(err, engine.ErrCancelled))
		s.setLength(0)
	}
}

// empty makes it the status of a null or inactive request.
func (s *status) empty() {
	if s != nil {
		*s = status{source: MPI_ANY_SOURCE, tag: MPI_ANY_TAG}
	}
}

func (s *status) length() int { return int(s.bytes[0]) | int(s.bytes[1])<<32 }

func (s *status) setLength(bytes int) { s.bytes = [2]uint32{uint32(bytes), uint32(bytes >> 32)} }

func (s *status) given() *status {
	if s == nil {
		fail(MPI_ERR_ARG, "the status is MPI_STATUS_IGNORE")
	}
	return s
}

func (s *status) getCount(t *dataType, count integers) {
	switch bytes, size := s.given().length(), t.valid().Size; {
	case size == 0:
		count.set(0)
	case bytes%size != 0:
		count.set(MPI_UNDEFINED)
	default:
		count.set(bytes / size)
	}
}

func (s *status) getElements(t *dataType, count integers) {
	if n, whole := t.valid().Primitives(s.given().length()); whole {
		count.set(n)
	} else {
		count.set(MPI_UNDEFINED)
	}
}

func (s *status) setElements(t *dataType, count int) {
	s.given().setLength(t.valid().Bytes(counted(count)))
}

func (s *status) testCancelled(flag integers) { flag.setFlag(s.given().cancelled != 0) }
func (s *status) setCancelled(flag int)       { s.given().cancelled = int32(flag) }
func (s *status) getSource(source integers)   { source.set(int(s.given().source)) }
func (s *status) setSource(source int)        { s.given().source = int32(source) }
func (s *status) getTag(tag integers)         { tag.set(int(s.given().tag)) }
func (s *status) setTag(tag int)              { s.given().tag = int32(tag) }
func (s *status) getError(code integers)      { code.set(int(s.given().err)) }
func (s *status) setError(code int)           { s.given().err = int32(code) }
