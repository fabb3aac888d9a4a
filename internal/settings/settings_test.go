package settings

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

func read(variables map[string]string) (Settings, error) {
	return Read(func(name string) string { return variables[name] })
}

func TestValues(t *testing.T) {
	s, err := read(map[string]string{Transport: "ships, clux", Link: "udp ", Encrypt: "true", PeerTimeout: "90", OnDeadlock: "abort"})
	require.NoError(t, err)
	want := Default()
	want.Transports, want.Link, want.Encrypt, want.PeerTimeout, want.AbortOnDeadlock = []string{"ships", "clux"}, "udp", true, 90*time.Second, true
	require.Equal(t, want, s)
}

func TestBadValuesAreNamed(t *testing.T) {
	for name, value := range map[string]string{Transport: ",", Link: "tcp", Iface: ",", Encrypt: "maybe", PeerTimeout: "0s", OnDeadlock: "ignore"} {
		_, err := read(map[string]string{name: value})
		require.ErrorContains(t, err, name+`="`+value+`": want`)
	}
}
