package elbrus

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/weftmpi/weft/transport"
)

func FuzzPacket(f *testing.F) {
	var buf [maxPacket]byte
	for k := range kinds {
		f.Add(append([]byte(nil), (&packet{k, 1, 2, transport.Remote{Key: 3, Offset: 4}, 5}).encode(&buf)...))
	}
	f.Fuzz(func(t *testing.T, head []byte) {
		if p := new(packet); p.parse(head) {
			assert.Equal(t, head, p.encode(new([maxPacket]byte)))
		}
	})
}
