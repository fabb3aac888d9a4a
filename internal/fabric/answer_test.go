package fabric

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/weftmpi/weft/internal/frame"
	"github.com/weftmpi/weft/transport"
	"github.com/weftmpi/weft/transport/link"
	"github.com/weftmpi/weft/transport/link/sim"
)

// onLast is a handler that is told the head of each record that ends.
type onLast func(head byte)

func (h onLast) Deliver(_ transport.Peer, f *Fragment) {
	if f.Last() {
		h(f.Head[0])
	}
}

func (onLast) Lost(transport.Peer, error) {}

// diverted is a hauler whose trains are sent by a function.
type diverted struct {
	link.Hauler
	haul func(to link.Addr, pieces [][]byte, size int) error
}

func (d diverted) Haul(to link.Addr, pieces [][]byte, size int) error {
	return d.haul(to, pieces, size)
}

// patientPair returns two nodes that repeat nothing unasked.
func patientPair(t *testing.T, handler Handler) (a, b *Node) {
	nodes := joined(t, 2, sim.Config{Offload: true}, false, handler)
	for _, n := range nodes {
		n.SetRetry(time.Hour, 0)
	}
	return nodes[0], nodes[1]
}

func drain(n *Node) {
	for n.Poll() {
		continue
	}
}

// On an answer, a backend gives the stream's memory back, so none of it may be left to repeat.
func TestAnAnswerAcknowledgesAllOfASpanThatWaited(t *testing.T) {
	const first, stream, answer = 0, 1, 2
	var a, b *Node
	answered := false
	a, b = patientPair(t, onLast(func(head byte) {
		switch head {
		case stream:
			b.Send(0, []byte{answer}, nil, nil, transport.Now)
		case answer:
			a.heed()
			require.Zero(t, a.peers[1].outbox.Len())
			answered = true
		}
	}))
	port := a.ports[0]
	direct := port.hauler
	var late func()
	port.hauler = diverted{direct, func(to link.Addr, pieces [][]byte, size int) error {
		train := append([]byte(nil), pieces[0]...)
		late = func() { require.NoError(t, port.Send(to, train, size)) }
		return nil
	}}
	a.Send(1, []byte{first}, nil, nil, transport.Now)
	port.hauler = direct
	a.Stream(1, []byte{stream}, make([]byte, 20_000), 0)
	a.Flush(1)
	late()
	for range 100 {
		b.read(b.ports[0]) // unlike Poll, this sends no report
	}
	drain(a)
	require.True(t, answered)
}

func TestDeregisterCopiesNothingThatIsAcknowledged(t *testing.T) {
	const stream, answer = 0, 1
	var a, b *Node
	data, key := make([]byte, 20_000), transport.Key(0)
	a, b = patientPair(t, onLast(func(head byte) {
		if head == stream {
			b.Send(0, []byte{answer}, nil, nil, transport.Now)
			return
		}
		a.Deregister(key)
		require.Zero(t, a.pool.inUse)
	}))
	key = a.Register(data, transport.Read)
	a.Stream(1, []byte{stream}, data, key)
	a.Flush(1)
	drain(b)
	drain(a)
	require.False(t, a.Registered(key))
}

// translated is a hauler whose senders appear at addresses that lead nowhere, as do ports that only send
// from behind address translation.
type translated struct{ link.Hauler }

func (h translated) ReceiveTrain() *link.Train {
	t := h.Hauler.ReceiveTrain()
	if t != nil {
		t.From.Host[len(t.From.Host)-1] = 1
	}
	return t
}

func TestReportsReachASenderWhoseAddressIsTranslated(t *testing.T) {
	a, b := patientPair(t, onLast(func(byte) {}))
	b.ports[0].hauler = translated{b.ports[0].hauler}
	a.Send(1, []byte{0}, nil, nil, transport.Now)
	drain(b)
	require.True(t, b.Arm(new(transport.Sleep)))
	drain(a)
	require.Equal(t, transport.Drained, a.Backlog())
}

// Address translation lets an answer back in only from the port that was asked.
func TestAnswersLeaveFromThePortThatWasAsked(t *testing.T) {
	a, b := patientPair(t, onLast(func(byte) {}))
	b.ports[0].hauler = diverted{b.ports[0].hauler, func(link.Addr, [][]byte, int) error { return nil }}
	drain(b)
	drain(a)
	p := a.connected(1)
	for _, question := range []frame.Type{typePing, typeProbe} {
		before := a.Counters().FramesReceived
		require.NoError(t, a.challenge(p, &p.lanes[0], question, 0, p.mtu))
		drain(b)
		drain(a)
		require.Equal(t, before+1, a.Counters().FramesReceived)
	}
}
