package engine

import (
	"fmt"
	"math"

	"github.com/weftmpi/weft/internal/datatype"
)

// Values that stand for a rank or a tag. They are far from -1, so that a stray rank-1 is an error.
const (
	AnySource = math.MinInt32 + 1 + iota
	AnyTag
	ProcNull
	Undefined
)

// MaxTag is the largest tag.
const MaxTag = math.MaxInt32

// begin takes the lock, if the arguments of a send or a receive are right.
func (c *Comm) begin(t *datatype.Type, rank, tag int, wild bool) error {
	if !c.plain(t, rank, tag) {
		if err := c.checkEnvelope(t, rank, tag, wild); err != nil {
			return err
		}
	}
	return c.engine.lock()
}

// plain reports whether a call is of the usual kind, which needs no further checks.
func (c *Comm) plain(t *datatype.Type, rank, tag int) bool {
	return c != nil && (uint(rank) < uint(len(c.links)) || rank == ProcNull) && uint(tag) <= MaxTag && t.Err == nil && c.ctx == nil &&
		!c.engine.stopped.Load() && !c.core.freed.Load()
}

func (c *Comm) checkEnvelope(t *datatype.Type, rank, tag int, wild bool) error {
	if err := c.ready(); err != nil {
		return err
	}
	switch {
	case t.Err != nil:
		return Invalid("%v", t.Err)
	case uint(tag) > MaxTag && (!wild || tag != AnyTag):
		return Invalid("tag %s is not between 0 and %d", Spell(tag), MaxTag)
	case rank != ProcNull && (!wild || rank != AnySource):
		if err := c.CheckRank("rank", rank); err != nil && (rank == -1 || rank == c.Size()) {
			return fmt.Errorf("%w; for no neighbour, use ProcNull", err)
		} else if err != nil {
			return err
		}
	}
	return c.contextError()
}
