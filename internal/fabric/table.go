package fabric

import "iter"

// Ticket is the number by which packets name an outstanding operation. It is never zero.
type Ticket uint32

// Table numbers a backend's outstanding operations. The zero value is empty.
type Table[T any] struct {
	slots []*T
	free  []Ticket
}

// Add gives an operation a ticket, which may be one that has been removed.
func (t *Table[T]) Add(op *T) Ticket {
	last := len(t.free) - 1
	if last < 0 {
		t.slots = append(t.slots, op)
		return Ticket(len(t.slots))
	}
	ticket := t.free[last]
	t.slots[ticket-1], t.free = op, t.free[:last]
	return ticket
}

// Find returns the operation that has a ticket, or nil. The ticket may be any number that a peer sent.
func (t *Table[T]) Find(ticket Ticket) *T {
	if uint64(ticket-1) >= uint64(len(t.slots)) {
		return nil
	}
	return t.slots[ticket-1]
}

// Remove frees a ticket that is in use.
func (t *Table[T]) Remove(ticket Ticket) { t.slots[ticket-1], t.free = nil, append(t.free, ticket) }

// All yields the operations. Any of them may be removed on the way.
func (t *Table[T]) All() iter.Seq[*T] {
	return func(yield func(*T) bool) {
		for i := range t.slots {
			if op := t.slots[i]; op != nil && !yield(op) {
				return
			}
		}
	}
}

// Spares recycles values, so that a steady flow of operations allocates nothing. The zero value is empty.
type Spares[T any] struct{ free []*T }

const maxSpares = 1024

// Get returns a value as it was put back, or a new one.
func (s *Spares[T]) Get() *T {
	last := len(s.free) - 1
	if last < 0 {
		return new(T)
	}
	v := s.free[last]
	s.free[last], s.free = nil, s.free[:last]
	return v
}

// Put takes back a value, which should no longer refer to a user's memory.
func (s *Spares[T]) Put(v *T) {
	if len(s.free) < maxSpares {
		s.free = append(s.free, v)
	}
}
