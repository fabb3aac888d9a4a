package engine

import (
	"math/bits"
	"slices"

	"github.com/weftmpi/weft/collectives"
	"github.com/weftmpi/weft/internal/datatype"
	"github.com/weftmpi/weft/internal/match"
	"github.com/weftmpi/weft/internal/progress"
	"github.com/weftmpi/weft/transport/ships"
)

// prepare readies the algorithms of a communicator that has no board. Boards are few, so one is sought
// only when the communicator has shown itself to be in use, at its 4th call, and if that fails at its
// 16th, 64th and so on. The lock is not held.
func (c *communicator) prepare() error {
	if c.algorithms == nil {
		c.algorithms = collectives.NewGroup(c.rank(), c.members.placement, (*port)(c), nil)
	}
	c.boardless++
	if n := c.boardless; !c.members.sharesMemory || n < 4 || n&(n-1) != 0 || bits.TrailingZeros64(n)%2 != 0 {
		return nil
	}
	e, slots := c.engine, make([]ships.BoardSlot, len(c.members.peers))
	if err := e.lock(); err != nil {
		return err
	}
	own := e.shared.ReserveBoard()
	e.unlock()
	slots[c.rank()] = own
	err := c.algorithms.Allgather(datatype.BytesOf(&slots[c.rank()]), datatype.Bytes(slots))
	if err := e.lock(); err != nil {
		return err
	}
	defer e.unlock()
	if err == nil && !slices.Contains(slots, ships.NoBoard) {
		c.openBoard(slots)
	} else if own != ships.NoBoard {
		e.shared.CancelBoard(own)
	}
	return err
}

func (c *communicator) openBoard(slots []ships.BoardSlot) {
	e := c.engine
	c.board = e.shared.OpenBoard(c.members.peers, slots, uint64(c.context.child(0)))
	c.algorithms = collectives.NewGroup(c.rank(), c.members.placement, (*port)(c), (*board)(c))
	e.boards = append(e.boards, c)
}

// board is a communicator as a [collectives.Board]. Its methods take the lock only in order to wait.
type board communicator

func (b *board) Capacity() int { return b.board.Capacity() }

func (b *board) Shelf(rank int) []byte { return b.board.Shelf(rank) }

func (b *board) Begin(n int) ([]byte, error) {
	b.record.Bytes += n
	if step := b.board.Prepare(n); step != 0 {
		if err := b.clear(step); err != nil {
			return nil, err
		}
	}
	return b.board.Space(), nil
}

// clear waits until all have posted a step, and notices if they are further than that.
func (b *board) clear(step ships.Step) error {
	reached := b.board.Last()
	for rank := range b.members.peers {
		if !b.board.Posted(rank, reached) {
			reached = step
			if err := b.await(rank, step); err != nil {
				return err
			}
		}
	}
	b.board.Cleared(reached)
	return nil
}

func (b *board) Post() {
	b.board.Post(ships.Label{Size: b.label.size, Call: uint32(b.label.call), Type: uint32(b.label.print)}, uint32(b.sequence))
}

func (b *board) PostCopy(data []byte) error {
	space, err := b.Begin(len(data))
	if err != nil {
		return err
	}
	b.writer.Copy(space, data)
	b.Post()
	return nil
}

func (b *board) Await(rank int) ([]byte, error) {
	if b.engine.Pace != progress.Alone || !b.board.Arrives(rank) {
		if err := b.await(rank, b.board.Last()); err != nil {
			return nil, err
		}
	}
	return b.read(rank)
}

// eagerLooks is about how often a post can be looked for in the time of a few context switches.
const eagerLooks = 4096

func (b *board) await(rank int, step ships.Step) error {
	if b.board.Posted(rank, step) {
		return nil
	}
	e := b.engine
	if e.Pace == progress.Alone || b.board.Idles(step) {
		for range eagerLooks {
			if b.board.Posted(rank, step) {
				return nil
			}
		}
	}
	if e.driver.Pass() && b.board.Posted(rank, step) {
		return nil
	}
	if err := e.lock(); err != nil {
		return err
	}
	b.awaited = awaitedPost{(*communicator)(b), rank, step}
	b.board.Expect(rank)
	err := e.wait(&b.awaited, b.view.ctx)
	b.board.Expect(-1)
	e.unlock()
	return err
}

type awaitedPost struct {
	core *communicator
	rank int
	step ships.Step
}

func (a *awaitedPost) Met() bool { return a.core.board.Posted(a.rank, a.step) }

func (a *awaitedPost) needs(list []need) []need {
	key := match.Key{Context: uint64(a.core.context | 1)}
	return append(list, need{core: a.core, role: receiving, peer: a.core.members.peers[a.rank], key: key, unmatched: true})
}
