package mpi

import "github.com/weftmpi/weft/internal/engine"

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
