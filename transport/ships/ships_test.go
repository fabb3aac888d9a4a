package ships_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/weftmpi/weft/transport"
	"github.com/weftmpi/weft/transport/ships"
	"github.com/weftmpi/weft/transport/transporttest"
)

func TestContractInGoMemory(t *testing.T) {
	transporttest.Run(t, func(*testing.T, int) transport.Opener { return ships.InProcess() })
}

func pair(t require.TestingT, open transport.Opener, handler transport.Handler) (ends [2]transport.Transport) {
	var addresses [][]byte
	for i := range ends {
		end, err := open(transport.Config{Self: transport.Peer(i), Hosts: make([]transport.Host, 2), Handler: handler, PeerTimeout: time.Minute})
		require.NoError(t, err)
		ends[i], addresses = end, append(addresses, end.Address())
	}
	served := make(chan error)
	go func() { served <- ends[0].Connect(addresses) }()
	require.NoError(t, ends[1].Connect(addresses))
	require.NoError(t, <-served)
	return ends
}

// tally counts completions.
type tally struct {
	transport.Handler
	completed int
}

func (*tally) Receive(transport.Peer, []byte)    {}
func (h *tally) Complete(transport.Token, error) { h.completed++ }

// A transfer that waits for room must go on even if a Send is the first to find it.
func TestRoomFoundBySendIsNotLost(t *testing.T) {
	handler := &tally{}
	ends := pair(t, ships.InProcess(), handler)
	defer ends[0].Close()
	defer ends[1].Close()
	drain := func(end transport.Transport) {
		for worked := true; worked; {
			worked = end.Poll()
		}
	}
	send := func() bool { return ends[0].Send(1, []byte{1}, nil, transport.Now) }
	for room := true; room; {
		room = send()
	}
	ends[0].Put(1, []byte{1}, transport.Remote{Key: ends[1].Register([]byte{0}, transport.Write)}, 0)
	drain(ends[1])
	require.True(t, send())
	for _, end := range []int{0, 1, 0} {
		drain(ends[end])
	}
	require.Equal(t, 1, handler.completed)
}
