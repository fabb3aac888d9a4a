package fabric

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/weftmpi/weft/transport"
	"github.com/weftmpi/weft/transport/link/sim"
)

func FuzzFragment(f *testing.F) {
	head := []byte("head")
	for _, want := range []Fragment{
		{Head: head, Data: []byte("all"), Total: 3},
		{Head: head, Data: []byte("part"), Offset: 1<<40 + 5, Total: 1<<47 + 9},
		{Head: head, Data: []byte{}, Total: 77, Aborted: true},
	} {
		payload := appendPrefix(nil, head, len(want.Data), int(want.Offset), int(want.Total), bit(want.Aborted)*aborted)
		payload = append(payload, want.Data...)
		var got Fragment
		rest, ok := got.parse(payload)
		require.True(f, ok && len(rest) == 0)
		require.Equal(f, want, got)
		f.Add(payload)
		f.Add(payload[:len(payload)-1])
	}
	f.Fuzz(func(t *testing.T, payload []byte) {
		var got Fragment
		if rest, ok := got.parse(payload); ok {
			require.LessOrEqual(t, got.Offset+uint64(len(got.Data)), got.Total)
			require.LessOrEqual(t, wholePrefix+len(got.Head)+len(got.Data)+len(rest), len(payload))
		}
	})
}

func FuzzAddress(f *testing.F) {
	n, err := Open(transport.Config{Hosts: []transport.Host{3}}, Protocol{}, sim.New(sim.Config{Rails: 2}).Links, nil)
	require.NoError(f, err)
	defer n.Close()
	buf := n.Address()
	offers, err := parseAddress(buf, false)
	require.NoError(f, err)
	require.Equal(f, offer{addr: n.ports[1].info.Addr, mtu: 1500, window: 512}, offers[1])
	for length := range len(buf) + 1 {
		f.Add(buf[:length])
	}
	f.Fuzz(func(t *testing.T, buf []byte) {
		offers, _ := parseAddress(buf, false)
		require.LessOrEqual(t, len(offers)*offerPrefix, len(buf))
		for _, o := range offers {
			require.True(t, o.mtu >= minMTU && o.window > 0)
		}
	})
}
