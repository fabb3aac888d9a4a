package fabric

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/weftmpi/weft/transport"
	"github.com/weftmpi/weft/transport/link"
	"github.com/weftmpi/weft/transport/link/sim"
)

// watched is a link that calls a function before each look.
type watched struct {
	link.Link
	before func()
}

func (w watched) Receive() []link.Frame {
	w.before()
	return w.Link.Receive()
}

func TestARankThatWasStoppedInTheHandshakeDoesNotBlameItsPeer(t *testing.T) {
	const limit = 10 * time.Millisecond
	network := sim.New(sim.Config{})
	open := func(self transport.Peer) *Node {
		n, err := Open(transport.Config{Self: self, Hosts: []transport.Host{0, 1}, PeerTimeout: limit}, Protocol{}, network.Links, nil)
		require.NoError(t, err)
		t.Cleanup(func() { n.Close() })
		return n
	}
	a, b := open(0), open(1)
	addresses := [][]byte{a.Address(), b.Address()}
	network.Cut(0, true)
	require.NoError(t, b.Connect(addresses)) // in vain, but it answers probes from now on

	looks := 0
	a.ports[0].Link = watched{a.ports[0].Link, func() {
		if looks++; looks == 1 { // the round after this look is lost
			time.Sleep(2 * limit)
			return
		}
		network.Cut(0, false)
		drain(b)
	}}
	require.NoError(t, a.Connect(addresses))
	require.NoError(t, a.Reach(1))
}
