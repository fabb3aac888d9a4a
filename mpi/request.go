package mpi

import (
	"github.com/weftmpi/weft/internal/engine"
)

// Request is a small value that stands for a non-blocking operation (MPI_Request). Any error comes out
// of the call that completes it, which also spends it. A zero or spent request is complete, with
// [Undefined] in its status; so is the status of anything but a receive.
type Request engine.Request

// Wait returns when the operation is complete (MPI_Wait).
func (r Request) Wait() (Status, error) { return described(engine.Request(r).Wait()) }

// Test is [Request.Wait] if the operation is complete, and otherwise returns at once (MPI_Test).
func (r Request) Test() (complete bool, status Status, err error) {
	complete, s, err := engine.Request(r).Test()
	return complete, Status(s), err
}

// Cancel withdraws a receive that no message has matched, and reports whether it has (MPI_Cancel).
// The request then completes with [ErrCancelled]. To withdraw a send, use [Comm.WithContext].
func (r Request) Cancel() bool { return engine.Request(r).Cancel() }

// WaitAll waits for all the requests, and returns the first error (MPI_Waitall).
//
//go:noinline // inlined, it would move the caller's list of requests to the heap
func WaitAll(requests ...Request) error { return engine.WaitAll(requests, nil) }

// WaitEach is [WaitAll] with the statuses.
func WaitEach(requests []Request) ([]Status, error) {
	inner, statuses := make([]engine.Status, len(requests)), make([]Status, len(requests))
	err := engine.WaitAll(requests, inner)
	for i, s := range inner {
		statuses[i] = Status(s)
	}
	return statuses, err
}

// WaitAny completes one of the unspent requests and returns its index, or [Undefined] if all are spent
// (MPI_Waitany).
func WaitAny(requests []Request) (int, Status, error) {
	i := engine.FirstFinished(requests, engine.Blocking)
	if i < 0 {
		return Undefined, Status(engine.NoStatus), nil
	}
	status, err := requests[i].Wait()
	requests[i] = Request{}
	return i, status, err
}

// WaitSome is [WaitAny] for all that are complete once one is (MPI_Waitsome). It returns no indexes only
// when all are spent.
func WaitSome(requests []Request) (indexes []int, statuses []Status, err error) {
	return completeSome(requests, engine.Blocking)
}

// TestSome is [WaitSome] that does not wait (MPI_Testsome, MPI_Testany, MPI_Testall).
func TestSome(requests []Request) (indexes []int, statuses []Status, err error) {
	return completeSome(requests, engine.Immediate)
}

func completeSome(requests []Request, patience engine.Patience) ([]int, []Status, error) {
	indexes := engine.Finished(requests, patience)
	finished := make([]Request, len(indexes))
	for i, index := range indexes {
		finished[i], requests[index] = requests[index], Request{}
	}
	statuses, err := WaitEach(finished)
	return indexes, statuses, err
}

// Go runs f in the background, on a communicator of its own with c's ranks. It is a collective call:
// whatever f does counts as done at this point in the order of c's collectives. Wait returns f's error.
// So any collective, or any sequence of them, can be non-blocking (MPI_Igather, MPI_Iscan, ...).
func (c *Comm) Go(f func(*Comm) error) Request {
	if f == nil {
		return Request(c.core().Failed(engine.Invalid("the function is nil")))
	}
	return Request(c.core().Go(func(own *engine.Comm) error { return f((*Comm)(own)) }, nil))
}

// queue starts a function that makes one collective call.
func (c *Comm) queue(f func(*engine.Comm) error) Request { return Request(c.core().Queue(f, nil)) }

// Ibarrier starts a [Comm.Barrier] (MPI_Ibarrier).
func (c *Comm) Ibarrier() Request { return c.queue((*engine.Comm).Barrier) }

// Ibcast starts a [Bcast] (MPI_Ibcast).
func Ibcast[T any](c *Comm, buf []T, root int) Request {
	return c.queue(func(own *engine.Comm) error { return Bcast((*Comm)(own), buf, root) })
}

// Iallreduce starts an [Allreduce] (MPI_Iallreduce).
func Iallreduce[T any](c *Comm, send, recv []T, op Op[T]) Request {
	return c.queue(func(own *engine.Comm) error { return Allreduce((*Comm)(own), send, recv, op) })
}

// Ialltoall starts an [Alltoall] (MPI_Ialltoall).
func Ialltoall[T any](c *Comm, send, recv []T) Request {
	return c.queue(func(own *engine.Comm) error { return Alltoall((*Comm)(own), send, recv) })
}
