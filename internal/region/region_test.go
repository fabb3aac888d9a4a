package region

import (
	"math"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/weftmpi/weft/transport"
)

func TestKeysAreNeverReused(t *testing.T) {
	var table Table
	seen := map[transport.Key]bool{0: true}
	for range 100_000 {
		key := table.Register(nil, transport.Read)
		if seen[key] || Slot(key) != 1 || !table.Deregister(key) || table.Deregister(key) {
			t.Fatalf("key %#x", key)
		}
		seen[key] = true
	}
}

func TestResolveChecksBoundsAndRights(t *testing.T) {
	var table Table
	key := table.Register([]byte("abcd"), transport.Read)
	got, ok := table.Resolve(transport.Remote{Key: key, Offset: 1}, 3, transport.Read)
	require.True(t, ok)
	require.Equal(t, "bcd", string(got))
	for _, at := range []transport.Remote{{Key: key, Offset: 3}, {Key: key, Offset: math.MaxUint64}, {Key: key ^ 1<<40}, {}} {
		_, ok := table.Resolve(at, 2, transport.Read)
		require.False(t, ok, at)
	}
	_, ok = table.Resolve(transport.Remote{Key: key}, 1, transport.Write)
	require.False(t, ok)
}
