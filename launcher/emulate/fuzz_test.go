package emulate

import (
	"testing"

	"github.com/stretchr/testify/require"
)

func FuzzShape(f *testing.F) {
	for _, shape := range []string{"4", "ring:6", "torus:4x4x4", "torus:2x", "513", "torus:4294967296x4294967296", "ring:-2", ":"} {
		f.Add(shape)
	}
	f.Fuzz(func(t *testing.T, shape string) {
		l, err := parseShape(shape)
		if err != nil {
			return
		}
		require.True(t, 1 <= l.hosts && l.hosts <= maxHosts, "%d hosts", l.hosts)
		used := map[port]bool{}
		for _, cable := range l.cables() {
			for _, end := range cable {
				require.False(t, used[end] || uint(end.host) >= uint(l.hosts), "a cable ends at %+v", end)
				used[end] = true
			}
		}
	})
}
