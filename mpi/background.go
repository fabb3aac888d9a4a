package mpi

import (
	"github.com/weftmpi/weft/internal/datatype"
	"github.com/weftmpi/weft/internal/engine"
)

// Go runs f in the background, on a communicator of its own with c's ranks. It is a collective call:
// whatever f does counts as done at this point in the order of c's collectives. Wait returns f's error.
// So any collective, or any sequence of them, can be non-blocking (MPI_Igather, MPI_Iscan, ...).
func (c *Comm) Go(f func(*Comm) error) Request {
	if f == nil {
		return Request(c.core().Failed(engine.Invalid("the function is nil")))
	}
	return Request(c.core().Go(func(own *engine.Comm) error { return f((*Comm)(own)) }, nil))
}

// queue starts a function that makes one collective call, on up to two buffers.
func (c *Comm) queue(f func(*engine.Comm) error, uses ...[]byte) Request {
	return Request(c.core().Queue(f, nil, uses...))
}

// Ibarrier starts a [Comm.Barrier] (MPI_Ibarrier).
func (c *Comm) Ibarrier() Request { return c.queue((*engine.Comm).Barrier) }

// Ibcast starts a [Bcast] (MPI_Ibcast).
func Ibcast[T any](c *Comm, buf []T, root int) Request {
	return c.queue(func(own *engine.Comm) error { return Bcast((*Comm)(own), buf, root) }, datatype.Bytes(buf))
}

// Iallreduce starts an [Allreduce] (MPI_Iallreduce).
func Iallreduce[T any](c *Comm, send, recv []T, op Op[T]) Request {
	return c.queue(func(own *engine.Comm) error { return Allreduce((*Comm)(own), send, recv, op) }, datatype.Bytes(send), datatype.Bytes(recv))
}

// Ialltoall starts an [Alltoall] (MPI_Ialltoall).
func Ialltoall[T any](c *Comm, send, recv []T) Request {
	return c.queue(func(own *engine.Comm) error { return Alltoall((*Comm)(own), send, recv) }, datatype.Bytes(send), datatype.Bytes(recv))
}
