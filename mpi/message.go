package mpi

import (
	"fmt"

	"github.com/weftmpi/weft/internal/datatype"
	"github.com/weftmpi/weft/internal/engine"
)

// Status describes a received message (MPI_Status). Count is in elements.
type Status struct{ Source, Tag, Count int }

// String spells out the constants that stand for a rank or a tag.
func (s Status) String() string {
	return fmt.Sprintf("{Source:%s Tag:%s Count:%d}", engine.Spell(s.Source), engine.Spell(s.Tag), s.Count)
}

func described(s engine.Status, err error) (Status, error) { return Status(s), err }

// Send sends buf, and returns when it may be reused (MPI_Send). That may or may not be before the
// message is received. Messages from one rank to another arrive in order.
func Send[T any](c *Comm, buf []T, dest, tag int) error {
	return c.core().Send(datatype.Bytes(buf), datatype.Of[T](), dest, tag, engine.Standard)
}

// Ssend is [Send] that returns only when a receive has matched the message (MPI_Ssend).
func Ssend[T any](c *Comm, buf []T, dest, tag int) error {
	return c.core().Send(datatype.Bytes(buf), datatype.Of[T](), dest, tag, engine.Synchronous)
}

// Isend starts a [Send] (MPI_Isend). The buffer must stay unchanged until the request is complete.
func Isend[T any](c *Comm, buf []T, dest, tag int) Request {
	return Request(c.core().Isend(datatype.Bytes(buf), datatype.Of[T](), dest, tag, engine.Standard, nil))
}

// Issend starts an [Ssend] (MPI_Issend).
func Issend[T any](c *Comm, buf []T, dest, tag int) Request {
	return Request(c.core().Isend(datatype.Bytes(buf), datatype.Of[T](), dest, tag, engine.Synchronous, nil))
}

// SendValue sends one element.
func SendValue[T any](c *Comm, v T, dest, tag int) error { return Send(c, []T{v}, dest, tag) }

// Recv waits for a message of at most len(buf) elements (MPI_Recv).
func Recv[T any](c *Comm, buf []T, source, tag int) (Status, error) {
	return described(c.core().Recv(datatype.Bytes(buf), datatype.Of[T](), source, tag, nil))
}

// Irecv starts a [Recv] (MPI_Irecv). The buffer must be left alone until the request is complete.
func Irecv[T any](c *Comm, buf []T, source, tag int) Request {
	return Request(c.core().Irecv(datatype.Bytes(buf), datatype.Of[T](), source, tag, nil, nil))
}

// RecvValue receives a message of exactly one element.
func RecvValue[T any](c *Comm, source, tag int) (T, Status, error) {
	var v [1]T
	status, err := Recv(c, v[:], source, tag)
	if err == nil && status.Count == 0 && source != ProcNull && datatype.Of[T]().Size > 0 {
		err = c.core().Fail(engine.Mismatch("rank %d sent an empty message with tag %d, not a value", status.Source, status.Tag))
	}
	return v[0], status, err
}

// RecvAlloc receives a message of any length into a new slice.
func RecvAlloc[T any](c *Comm, source, tag int) ([]T, Status, error) {
	var sink engine.Allocation[T]
	status, err := c.core().Recv(nil, datatype.Of[T](), source, tag, &sink)
	if err != nil {
		sink = nil
	}
	return sink, Status(status), err
}

// Sendrecv sends and receives at once, so that ranks in a ring cannot block each other (MPI_Sendrecv).
// With the same slice twice, the message received replaces the one sent (MPI_Sendrecv_replace).
func Sendrecv[T any](c *Comm, send []T, dest, sendTag int, recv []T, source, recvTag int) (Status, error) {
	out, in, t := datatype.Bytes(send), datatype.Bytes(recv), datatype.Of[T]()
	if dest != ProcNull && source != ProcNull && datatype.Overlap(out, in) {
		if err := c.checkOverlap(out, in, 0); err != nil {
			return Status(engine.NoStatus), err
		}
		s := newStaging(len(out))
		defer s.release()
		copy(s.packed, out)
		out = s.packed
	}
	return described(c.core().Sendrecv(out, t, dest, sendTag, in, t, source, recvTag))
}

// Probe waits for a message that [Recv] would get, and describes it in elements of T (MPI_Probe).
// Probe[byte] accepts a message of any type.
func Probe[T any](c *Comm, source, tag int) (Status, error) {
	status, _, err := c.core().Probe(datatype.Of[T](), source, tag, engine.Blocking)
	return Status(status), err
}

// Iprobe is [Probe] that does not wait (MPI_Iprobe).
func Iprobe[T any](c *Comm, source, tag int) (status Status, found bool, err error) {
	s, found, err := c.core().Probe(datatype.Of[T](), source, tag, engine.Immediate)
	return Status(s), found, err
}

// Message is a message that has been taken out of matching, so that no other goroutine can get it
// (MPI_Message). It must be received once.
type Message[T any] engine.Claimed

// Mprobe is [Probe] that takes the message (MPI_Mprobe).
func Mprobe[T any](c *Comm, source, tag int) (*Message[T], Status, error) {
	m, status, err := c.core().Claim(datatype.Of[T](), source, tag, engine.Blocking)
	return (*Message[T])(m), Status(status), err
}

// Improbe is [Mprobe] that returns nil instead of waiting (MPI_Improbe).
func Improbe[T any](c *Comm, source, tag int) (*Message[T], Status, error) {
	m, status, err := c.core().Claim(datatype.Of[T](), source, tag, engine.Immediate)
	return (*Message[T])(m), Status(status), err
}

// Recv receives the message (MPI_Mrecv).
func (m *Message[T]) Recv(buf []T) (Status, error) { return m.Irecv(buf).Wait() }

// Irecv starts to receive the message (MPI_Imrecv).
func (m *Message[T]) Irecv(buf []T) Request {
	return Request((*engine.Claimed)(m).Irecv(datatype.Bytes(buf), datatype.Of[T](), nil))
}
