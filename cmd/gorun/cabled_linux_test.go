package main

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/weftmpi/weft/internal/rig"
)

func alltoall(t *testing.T) string { return rig.Build(t, "cmd/gorun/testdata/alltoall") }

func zeta(t *testing.T, flags ...string) string {
	r := rig.Gorun(t, slices.Concat(flags, cg(t))...)
	verified(t, r)
	return regexp.MustCompile(`zeta = .*`).FindString(r.Stdout)
}

func TestZetaHasTheSameBitsOnARing(t *testing.T) {
	t.Parallel()
	rig.Namespaces(t)
	want := zeta(t, "-n", "4")
	require.NotEmpty(t, want)
	assert.Equal(t, want, zeta(t, "--emulate", "ring:4"))
}

func TestTheTorusOf64(t *testing.T) {
	if os.Getenv("WEFT_TEST_LONG") == "" {
		t.Skip("takes a minute on two cores: set WEFT_TEST_LONG=1")
	}
	rig.Namespaces(t)
	succeeded(t, rig.Gorun(t, "--emulate", "torus:4x4x4", alltoall(t)))
	assert.Equal(t, zeta(t, "-n", "64"), zeta(t, "--emulate", "torus:4x4x4", "-n", "64"))
}

func TestAnAllToAllOnALossyTorusWithSharedHosts(t *testing.T) {
	t.Parallel()
	rig.Namespaces(t)
	succeeded(t, rig.Gorun(t, "--emulate", "torus:3x2", "--loss", "1", "--mtu", "576", "--encrypt", "-n", "8", alltoall(t)))
}

// Ranks are on hosts 0 to 2 of 5, so after the cut only hosts without ranks join them.
func TestARingGoesRoundACutLinkThroughHostsWithoutRanks(t *testing.T) {
	t.Parallel()
	if !rig.Isolated(t) {
		return
	}
	stop := filepath.Join(t.TempDir(), "stop")
	c := rig.Emulate(t, []string{"--emulate", "ring:5", "-n", "3"}, alltoall(t), stop)
	c.Release()
	sent := func(host int) uint64 { return c.Hosts[host].Link("eth0").Attrs().Statistics.TxBytes }
	const bulk = 1 << 20
	require.Eventually(t, func() bool { return sent(0) > bulk }, patience, 5*time.Millisecond)
	assert.Less(t, sent(3), uint64(bulk/4))

	require.NoError(t, c.Hosts[0].LinkSetDown(c.Hosts[0].Link("eth0")))
	require.Eventually(t, func() bool { return sent(3) > bulk }, patience, 5*time.Millisecond)
	require.NoError(t, os.WriteFile(stop, nil, 0o600))
	assert.Equal(t, []string{"running"}, succeeded(t, c.Wait()))
}

func TestCabledHostsAreStartedThroughARemoteShell(t *testing.T) {
	t.Parallel()
	if !rig.Isolated(t) {
		return
	}
	c := rig.Emulate(t, []string{"--emulate", "ring:4", "-n", "1"}, "true")
	home := t.TempDir()
	for i, name := range []string{"a", "b", "c", "d"} {
		require.NoError(t, os.Symlink(c.Hosts[i].Path(), filepath.Join(home, name)))
	}
	shell := script(t, "rsh", "cd "+home+` && XDG_CACHE_HOME=$PWD exec `+rig.Tool(t, "nsenter")+` --net="$1" sh -c "$2"`)
	succeeded(t, rig.Gorun(t, "--rsh", shell, "-H", "a,c,b,d", "-n", "2", "--cabled", "--iface", "eth0,eth1", alltoall(t)))
}

func TestWhatCannotCrossARingSaysSoAtStartUp(t *testing.T) {
	t.Parallel()
	rig.Namespaces(t)
	for want, flags := range map[string][]string{
		"slurpoe: cannot reach rank": {"--transport", "slurpoe"},
		"no working cables lead":     {"--iface", "eth0"},
		"leave out --link udp":       {"--link", "udp"},
	} {
		r := rig.Gorun(t, slices.Concat([]string{"--emulate", "ring:4", "--peer-timeout", "200ms"}, flags, cg(t))...)
		assert.Equal(t, 1, r.Status)
		assert.Contains(t, r.Stderr, want)
	}
}
