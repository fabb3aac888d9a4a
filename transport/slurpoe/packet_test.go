package slurpoe

import (
	"bytes"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/weftmpi/weft/transport"
)

func FuzzPacket(f *testing.F) {
	at := transport.Remote{Key: 1 << 60, Offset: 9}
	for _, p := range []packet{
		{kind: kindWrite, command: 3, at: at},
		{kind: kindWrite, notify: true, silent: true, at: at},
		{kind: kindRead, command: 1 << 31, at: at, length: 1 << 40},
		{kind: kindData, command: 1}, {kind: kindDone}, {kind: kindRefused},
	} {
		head := p.appendTo(nil)
		var parsed packet
		require.True(f, parsed.parse(head))
		require.Equal(f, p, parsed)
		f.Add(head)
		f.Add(head[:len(head)-1])
	}
	f.Fuzz(func(t *testing.T, head []byte) {
		var p packet
		if p.parse(head) && !bytes.Equal(head, p.appendTo(nil)) {
			t.Fatalf("%x was read as %+v", head, p)
		}
	})
}
