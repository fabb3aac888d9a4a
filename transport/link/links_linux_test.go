package link_test

import (
	"net"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/weftmpi/weft/internal/fabric/fabrictest"
	"github.com/weftmpi/weft/internal/rig"
	"github.com/weftmpi/weft/transport"
	"github.com/weftmpi/weft/transport/link"
	"github.com/weftmpi/weft/transport/link/ether"
	"github.com/weftmpi/weft/transport/link/udp"
)

const etherType = 0x88B5

type opener func(ifi *net.Interface, port uint16) (link.Link, error)

func openEther(ifi *net.Interface, port uint16) (link.Link, error) {
	return ether.Open(ifi, etherType, port)
}

func openOn(t *testing.T, lab *fabrictest.Lab, host transport.Host, open opener, port uint16) (l link.Link) {
	err := lab.On(host, func() error {
		ifi, err := net.InterfaceByName("eth0")
		if err == nil {
			l, err = open(ifi, port)
		}
		return err
	})
	return opened(t)(l, err)
}

func TestTrainsOnEther(t *testing.T) {
	if !rig.Isolated(t) {
		return
	}
	for _, mtu := range []int{1500, 9000} {
		lab := fabrictest.NewLab(t, 2, 1, mtu)
		bystander := openOn(t, lab, 1, openEther, 0)
		checkTrains(t, openOn(t, lab, 0, openEther, 0), openOn(t, lab, 1, openEther, 0))
		assert.Empty(t, bystander.Receive())
	}
}

func TestHaulingStaysInTheNamespaceOfTheLink(t *testing.T) {
	if !rig.Isolated(t) {
		return
	}
	lab := fabrictest.NewLab(t, 1, 1, 1500)
	open := func(*net.Interface, uint16) (link.Link, error) { return openLoopback() }
	checkHauling(t, openOn(t, lab, 0, open, 0), openOn(t, lab, 0, open, 0))
}

func TestBroadcastReachesEveryHostAndCanBeAnswered(t *testing.T) {
	if !rig.Isolated(t) {
		return
	}
	const port = 7000
	lab, call := fabrictest.NewLab(t, 3, 1, 1500), fabrictest.Noise(60)
	for all, open := range map[link.Addr]opener{ether.Broadcast(port): openEther, udp.Broadcast(port): udp.OpenBroadcast} {
		caller := openOn(t, lab, 0, open, 0)
		listeners := []link.Link{openOn(t, lab, 1, open, port), openOn(t, lab, 2, open, port)}
		require.NoError(t, caller.Send(all, call, len(call)))
		for _, l := range listeners {
			heard := collect(t, l, 1)[0]
			require.NoError(t, l.Send(heard.From, heard.Data, len(call)))
		}
		answers := collect(t, caller, 2)
		assert.Equal(t, call, answers[0].Data)
		assert.NotEqual(t, answers[0].From, answers[1].From)
	}
}
