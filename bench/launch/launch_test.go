package launch

import (
	"testing"

	"github.com/spf13/pflag"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/weftmpi/weft/launcher/hosts"
)

func parsed(t *testing.T, args ...string) Cluster {
	c, flags := Unspecified, pflag.NewFlagSet("", pflag.ContinueOnError)
	c.AddFlags(flags)
	require.NoError(t, flags.Parse(args))
	return c
}

func TestFlagsGiveTheSameCluster(t *testing.T) {
	for _, args := range [][]string{nil, {"--local"}, {"--host", "a:2,b", "--rsh", "ssh -p 22"}, {"--emulate", "ring:4", "--loss", "0.5", "--mtu", "9000"}} {
		assert.Equal(t, args, parsed(t, args...).Flags())
	}
}

func TestRanksAreSpreadOverTheHosts(t *testing.T) {
	placed, err := parsed(t, "-H", "a:8,b:8,c:8").Place(2)
	require.NoError(t, err)
	assert.Equal(t, []hosts.Host{{Name: "a", Slots: 1}, {Name: "b", Slots: 1}, {Name: "c"}}, placed)
	placed, err = parsed(t, "--emulate", "2").Place(5)
	require.NoError(t, err)
	assert.Equal(t, []hosts.Host{{Name: "10.0.0.1", Slots: 3}, {Name: "10.0.0.2", Slots: 2}}, placed)
	_, err = parsed(t, "--emulate", "2", "--local").Place(2)
	assert.ErrorContains(t, err, "only one of")
}
