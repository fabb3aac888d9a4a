package elbrus

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/weftmpi/weft/transport"
	"github.com/weftmpi/weft/transport/link"
)

// SplittingAt is Over with a lower limit on an exchange.
func SplittingAt(longest int, links link.Source) transport.Opener { return opener(links, "", longest) }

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
