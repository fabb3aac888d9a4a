package fabric

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/vishvananda/netlink"

	"github.com/weftmpi/weft/internal/rig"
	"github.com/weftmpi/weft/transport/link"
)

func TestChooseTakesTheFastestPairsThatWorkAndShareNoLink(t *testing.T) {
	at := func(subnet, host byte) link.Addr {
		return link.Addr{Kind: link.UDP4, Host: [16]byte{10, 0, subnet, host}}
	}
	n, r := new(Node), new(route)
	for subnet, speed := range []int{1000, 25_000, 25_000, 100_000} {
		n.ports = append(n.ports, &port{info: link.Info{Addr: at(byte(subnet), 1)}, speed: speed})
	}
	for _, port := range n.ports[:3] { // any of them reaches any address, as on Linux
		for subnet := range byte(3) {
			r.pairs = append(r.pairs, pair{path: path{port, at(subnet, 2)}, proven: 1472})
		}
	}
	r.pairs = append(r.pairs, pair{path: path{n.ports[3], at(3, 2)}})
	n.choose(r)
	assert.Equal(t, []pair{
		{path: path{n.ports[1], at(1, 2)}, proven: 1472}, {path: path{n.ports[2], at(2, 2)}, proven: 1472},
	}, r.pairs)
}

func TestSpeedOf(t *testing.T) {
	if !rig.Isolated(t) {
		return
	}
	require.NoError(t, netlink.LinkAdd(&netlink.Veth{LinkAttrs: netlink.LinkAttrs{Name: "a"}, PeerName: "b"}))
	assert.Equal(t, 10_000, speedOf("a"))
	assert.Zero(t, speedOf("lo"))
}
