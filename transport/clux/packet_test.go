package clux

import (
	"bytes"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/weftmpi/weft/internal/fabric"
	"github.com/weftmpi/weft/internal/fabric/fabrictest"
	"github.com/weftmpi/weft/transport"
	"github.com/weftmpi/weft/transport/link/sim"
)

// FuzzPacket gives any packet, twice, to a rank that has transfers under way.
func FuzzPacket(f *testing.F) {
	for _, p := range []packet{
		{kind: kindShort, channel: requests},
		{kind: kindShort, channel: transfers, ours: 1 << 31},
		{kind: kindOffer, channel: mail, ours: 3, length: 1 << 40},
		{kind: kindReady, theirs: 2, ours: 9},
		{kind: kindData, theirs: 1},
		{kind: kindVerdict, theirs: 1, verdict: revoked},
		{kind: kindRevoke, ours: 7},
	} {
		head := p.appendTo(nil)
		var parsed packet
		require.True(f, parsed.parse(head))
		require.Equal(f, p, parsed)
		f.Add(head, make([]byte, requestLen), uint16(0), uint16(0))
		f.Add(head, []byte{1}, uint16(0), uint16(40_000))
		f.Add(head[:len(head)-1], []byte{}, uint16(9), uint16(1))
	}
	f.Fuzz(func(t *testing.T, head, data []byte, before, after uint16) {
		var p packet
		if p.parse(head) && !bytes.Equal(head, p.appendTo(nil)) {
			t.Fatalf("%x was read as %+v", head, p)
		}
		j := fabrictest.Open(t, Over(sim.New(sim.Config{}).Links), 0, 1).Connect()
		a := j.Ranks[0].Transport.(*adapter)
		a.Get(1, make([]byte, 100), transport.Remote{}, 0)
		a.Put(1, make([]byte, maxShort+1), transport.Remote{}, 0)
		for range 2 {
			(*receiver)(&a.module).Deliver(1, &fabric.Fragment{
				Head: head, Data: data, Offset: uint64(before), Total: uint64(int(before) + len(data) + int(after)),
			})
		}
		require.LessOrEqual(t, len(j.Ranks[0].Completed), 2)
	})
}
