package collectives

// scanKind says whether a rank's own operand is part of its prefix.
type scanKind bool

const (
	inclusive scanKind = true
	exclusive scanKind = false
)

// scanner is a rank's state on its way up the reduction tree.
type scanner struct {
	Reduction
	memory *scratch
	total  []byte // of the subtree so far
	prefix []byte // nil while it is empty
	recv   []byte
}

func newScanner(send, recv []byte, r Reduction, kind scanKind) scanner {
	s := scanner{Reduction: r, memory: borrow(2 * len(send)), total: send, recv: recv}
	if kind == inclusive {
		s.prefix = send
	}
	return s
}

// incoming is the place for the total of the other subtree.
func (s *scanner) incoming() []byte { return s.memory.bytes[:len(s.total)] }

// absorb takes in the other subtree: into the prefix unless this rank's is the lower, and into the total if asked to.
func (s *scanner) absorb(lower, intoTotal bool) {
	if intoTotal {
		joint := s.memory.bytes[len(s.total):]
		s.merge(joint, s.total, s.incoming(), lower)
		s.total = joint
	}
	switch {
	case lower:
		return
	case s.prefix == nil:
		copy(s.recv, s.incoming())
	default:
		s.merge(s.recv, s.prefix, s.incoming(), false)
	}
	s.prefix = s.recv
}

func (s *scanner) finish() {
	place(s.recv, s.prefix)
	s.memory.release()
}
