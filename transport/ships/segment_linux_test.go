package ships_test

import (
	"bytes"
	"crypto/rand"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/weftmpi/weft/transport"
	"github.com/weftmpi/weft/transport/ships"
	"github.com/weftmpi/weft/transport/transporttest"
)

func TestContractInSegment(t *testing.T) {
	transporttest.Run(t, func(*testing.T, int) transport.Opener { return ships.Open })
}

// Both ranks Get at once, and each helps the other for as long as it is polled.
func TestGetEndsHoweverMuchTheOwnerHelps(t *testing.T) {
	data := make([]byte, 1<<20)
	rand.Read(data)
	rapid.Check(t, func(t *rapid.T) {
		handlers := &tally{}
		ends := pair(t, ships.Open, handlers)
		defer ends[0].Close()
		defer ends[1].Close()
		var got [2][]byte
		for i := range ends {
			got[i] = make([]byte, rapid.IntRange(30<<10, len(data)).Draw(t, "length"))
			ends[i].Get(transport.Peer(1-i), got[i], transport.Remote{Key: ends[1-i].Register(data, transport.Read)}, 0)
		}
		for _, turn := range rapid.SliceOfN(rapid.IntRange(0, 1), 0, 60).Draw(t, "turns") {
			ends[turn].Poll()
		}
		for i, end := range ends {
			for worked := true; worked; {
				worked = end.Poll()
			}
			require.True(t, bytes.Equal(data[:len(got[i])], got[i]))
		}
		require.Equal(t, 2, handlers.completed)
	})
}
