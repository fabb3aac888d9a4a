package engine

import (
	"github.com/weftmpi/weft/internal/datatype"
	"github.com/weftmpi/weft/transport/ships"
)

// read returns a rank's post, if it belongs to the same call as this rank's and so did all before.
func (b *board) read(rank int) ([]byte, error) {
	data, posted, agreed := b.board.Read(rank)
	if theirs := labelOf(posted); !b.label.agrees(theirs) {
		return nil, (*communicator)(b).disagreement(rank, theirs)
	}
	if !agreed {
		return nil, b.earlierDisagreement(rank)
	}
	return data, nil
}

func labelOf(l ships.Label) label { return label{Call(l.Call), l.Size, datatype.Print(l.Type)} }

func (b *board) earlierDisagreement(rank int) error {
	if ours, theirs, found := b.board.Divergence(rank); found {
		return detail(ErrMismatch, "earlier, rank %d called %v, but rank %d called %v", b.members.rank, labelOf(ours), rank, labelOf(theirs))
	}
	return detail(ErrMismatch, "ranks %d and %d differed in an earlier collective call", b.members.rank, rank)
}

// finish declares that this rank has made its last call, unless one has failed.
func (b *board) finish() {
	if b.spoiled == nil && !b.busy.Load() {
		b.board.Finish()
	}
}

// audit compares this rank's calls with those of the ranks on either side, where both have finished.
// It finds the mistakes in which nobody had to wait, such as two roots of one Bcast.
func (b *board) audit() error {
	rank, size, last := b.members.rank, len(b.members.peers), b.board.Last()
	for _, other := range [...]int{(rank + 1) % size, (rank + size - 1) % size} {
		if !b.board.Finished(rank) || !b.board.Finished(other) {
			continue
		}
		if b.board.Posted(other, last+1) {
			return detail(ErrMismatch, "rank %d made more collective calls than rank %d", other, rank)
		}
		if last == 0 {
			continue
		}
		_, own, _ := b.board.Read(rank)
		if b.label = labelOf(own); !b.board.Posted(other, last) {
			return detail(ErrMismatch, "rank %d called %v, but rank %d did not", rank, b.label, other)
		}
		if _, err := b.read(other); err != nil {
			return err
		}
	}
	return nil
}
