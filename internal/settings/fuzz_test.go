package settings

import (
	"testing"

	"github.com/stretchr/testify/require"
)

func FuzzVariables(f *testing.F) {
	for _, name := range []string{Transport, Link, Iface, Encrypt, PeerTimeout, OnDeadlock, DeadlockAfter} {
		for _, value := range []string{"auto", " a, b", "1", "-3s", "9999999h"} {
			f.Add(name, value)
		}
	}
	f.Fuzz(func(t *testing.T, name, value string) {
		s, err := read(map[string]string{name: value})
		if err != nil {
			require.ErrorContains(t, err, name)
			return
		}
		require.Positive(t, min(s.PeerTimeout, s.DeadlockAfter))
		require.NotContains(t, append(s.Transports, s.Interfaces...), "")
	})
}
