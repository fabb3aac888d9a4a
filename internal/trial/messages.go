package trial

import (
	"errors"
	"fmt"
	"slices"

	"github.com/weftmpi/weft/mpi"
)

type message struct {
	from, tag int
	data      []byte
}

// sendAll starts this rank's share of some messages between random ranks, and lists those meant for it.
// There are few tags, so that messages which could overtake each other are common.
func (t *Traffic) sendAll(c *mpi.Comm) (sends []mpi.Request, expected []message) {
	for range 6 * c.Size() {
		m := message{from: t.plan.IntN(c.Size()), tag: t.plan.IntN(3), data: t.payload(t.size(t.largest))}
		to, send := t.plan.IntN(c.Size()), mpi.Isend[byte]
		if t.plan.IntN(4) == 0 {
			send = mpi.Issend[byte]
		}
		if m.from == c.Rank() {
			sends = append(sends, send(c, m.data, to, m.tag))
		}
		if to == c.Rank() {
			expected = append(expected, m)
		}
	}
	return sends, expected
}

// postedMessages names every source and tag, and posts the highest tags first.
func (t *Traffic) postedMessages(c *mpi.Comm) error {
	sends, expected := t.sendAll(c)
	slices.SortStableFunc(expected, func(a, b message) int { return b.tag - a.tag })
	buffers, receives := make([][]byte, len(expected)), make([]mpi.Request, len(expected))
	for i, m := range expected {
		buffers[i] = make([]byte, len(m.data)+i%2)
		receives[i] = mpi.Irecv(c, buffers[i], m.from, m.tag)
	}
	for range expected {
		i, status, err := mpi.WaitAny(receives)
		if err != nil {
			return err
		}
		if err := t.check("Irecv", buffers[i][:status.Count], expected[i].data); err != nil {
			return err
		}
	}
	return mpi.WaitAll(sends...)
}

// wildcardMessages takes whatever comes, which from each source must come in order. The barriers keep
// the messages of other steps away.
func (t *Traffic) wildcardMessages(c *mpi.Comm) error {
	if err := c.Barrier(); err != nil {
		return err
	}
	sends, expected := t.sendAll(c)
	for len(expected) > 0 {
		receive := mpi.RecvAlloc[byte]
		if len(expected)%2 == 0 {
			receive = claimAndReceive
		}
		got, status, err := receive(c, mpi.AnySource, mpi.AnyTag)
		if err != nil {
			return err
		}
		i := slices.IndexFunc(expected, func(m message) bool { return m.from == status.Source })
		if i < 0 || expected[i].tag != status.Tag {
			return fmt.Errorf("rank %d got the message %+v out of turn", t.world.Rank(), status)
		}
		if err := t.check("a wildcard receive", got, expected[i].data); err != nil {
			return err
		}
		expected = slices.Delete(expected, i, i+1)
	}
	return errors.Join(mpi.WaitAll(sends...), c.Barrier())
}

func claimAndReceive(c *mpi.Comm, source, tag int) ([]byte, mpi.Status, error) {
	m, status, err := mpi.Mprobe[byte](c, source, tag)
	if err != nil {
		return nil, status, err
	}
	got := make([]byte, status.Count)
	status, err = m.Recv(got)
	return got, status, err
}
