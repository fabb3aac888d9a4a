package mpi

import (
	"context"

	"github.com/weftmpi/weft/internal/engine"
)

// Comm is a communicator: an ordered group of ranks, whose messages stay apart from all others'.
// A nil *Comm stands for MPI_COMM_NULL.
type Comm engine.Comm

func (c *Comm) core() *engine.Comm { return (*engine.Comm)(c) }

func made(c *engine.Comm, err error) (*Comm, error) { return (*Comm)(c), err }

func (c *Comm) invalid(format string, args ...any) error {
	return c.core().Fail(engine.Invalid(format, args...))
}

// Rank returns the caller's rank, from zero (MPI_Comm_rank). For a nil communicator, such as
// [Comm.Split] and [Comm.Cart] give the ranks that they leave out, it is [Undefined].
func (c *Comm) Rank() int { return c.core().Rank() }

// Size returns the number of ranks (MPI_Comm_size), which is zero for a nil communicator.
func (c *Comm) Size() int { return c.core().Size() }

// Abort ends the whole job with an exit status (MPI_Abort). It does not return.
func (c *Comm) Abort(code int) { c.core().Abort(code, "") }

// Dup is a collective call that returns a new communicator of the same ranks (MPI_Comm_dup).
// Like every communicator or window that is made from a view, it is seen as that view is.
func (c *Comm) Dup() (*Comm, error) { return made(c.core().Dup()) }

// Split is a collective call that makes a communicator for each color, with its ranks ordered by key and
// then by their ranks in c (MPI_Comm_split). A rank whose color is [Undefined] gets nil.
func (c *Comm) Split(color, key int) (*Comm, error) { return made(c.core().Split(color, key)) }

// SplitByHost is [Comm.Split] with a color for each host (MPI_Comm_split_type).
func (c *Comm) SplitByHost() (*Comm, error) {
	if c == nil {
		return c.Split(0, 0)
	}
	return c.Split(c.core().Host(c.Rank()), 0)
}

// Self returns a new communicator of the caller alone (MPI_COMM_SELF).
func (c *Comm) Self() *Comm { return (*Comm)(c.core().Self()) }

// Free releases a communicator (MPI_Comm_free). It waits for no other rank, so it can be deferred.
// Freeing nil does nothing.
func (c *Comm) Free() error { return c.core().Free() }

// WithContext returns a view of c whose calls end with ctx's error when ctx ends. That withdraws only
// what is unmatched: a matched transfer finishes first. A cancelled collective call spoils the
// communicator, so that all later ones on it fail.
//
// Two waits outlast ctx: a window's, for a lock or a transfer, and a non-blocking collective's for those
// that were started before it.
func (c *Comm) WithContext(ctx context.Context) *Comm { return (*Comm)(c.core().WithContext(ctx)) }

// Recoverable returns a view of c whose errors are returned without being remembered, so that the
// program can go on (MPI_ERRORS_RETURN).
func (c *Comm) Recoverable() *Comm { return (*Comm)(c.core().Recoverable()) }
