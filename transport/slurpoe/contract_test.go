package slurpoe_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/weftmpi/weft/internal/fabric/fabrictest"
	"github.com/weftmpi/weft/internal/rig"
	"github.com/weftmpi/weft/transport"
	"github.com/weftmpi/weft/transport/link/sim"
	"github.com/weftmpi/weft/transport/slurpoe"
	"github.com/weftmpi/weft/transport/transporttest"
)

func registered(t testing.TB) transport.Opener {
	open, err := transport.Lookup("slurpoe")
	require.NoError(t, err)
	return open
}

func TestContractOnSimulatedNetworks(t *testing.T) {
	rails := sim.Hostile(2)
	rails.Rails, rails.MTU = 3, 576
	for name, c := range map[string]struct {
		network sim.Config
		encrypt bool
	}{
		"Faultless":      {},
		"Hostile":        {network: sim.Hostile(1)},
		"EncryptedRails": {network: rails, encrypt: true},
	} {
		t.Run(name, func(t *testing.T) {
			transporttest.Run(t, func(*testing.T, int) transport.Opener {
				return fabrictest.Adjusted(slurpoe.Over(sim.New(c.network).Links), func(cfg *transport.Config) { cfg.Encrypt = c.encrypt })
			})
		})
	}
}

func TestContractOnLoopbackUDP(t *testing.T) {
	transporttest.Run(t, func(t *testing.T, _ int) transport.Opener { return registered(t) })
}

func TestContractOnLoopbackEther(t *testing.T) {
	if !rig.Isolated(t) {
		return
	}
	transporttest.Run(t, func(t *testing.T, _ int) transport.Opener {
		return fabrictest.Adjusted(registered(t), func(cfg *transport.Config) { cfg.Link = transport.LinkEther })
	})
}

func TestFaults(t *testing.T) { fabrictest.Faults(t, slurpoe.Over) }
