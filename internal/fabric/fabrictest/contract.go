package fabrictest

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/weftmpi/weft/internal/rig"
	"github.com/weftmpi/weft/transport"
	"github.com/weftmpi/weft/transport/link/sim"
	"github.com/weftmpi/weft/transport/transporttest"
)

// Registered returns the opener of a transport that has registered itself.
func Registered(t testing.TB, name string) transport.Opener {
	open, err := transport.Lookup(name)
	require.NoError(t, err)
	return open
}

// Contract runs package transporttest on simulated networks, and on both of the kernel's links over loopback.
func Contract(t *testing.T, name string, over Over) {
	rails := sim.Hostile(2)
	rails.Rails, rails.MTU = 3, 576
	// Faults so rare that spans stay in use between them.
	spans := sim.Config{Seed: 3, Offload: true, Loss: 2e-4, Duplication: 2e-4, Reorder: 2e-4, Corruption: 2e-4}
	rails.Offload = true
	for name, c := range map[string]struct {
		network sim.Config
		encrypt bool
	}{
		"Faultless":      {},
		"Hostile":        {network: sim.Hostile(1)},
		"Spans":          {network: spans},
		"EncryptedRails": {network: rails, encrypt: true},
	} {
		t.Run(name, func(t *testing.T) {
			transporttest.Run(t, func(*testing.T, int) transport.Opener {
				return Adjusted(over(sim.New(c.network).Links), func(cfg *transport.Config) { cfg.Encrypt = c.encrypt })
			})
		})
	}
	for _, kind := range []transport.Link{transport.LinkUDP, transport.LinkEther} {
		t.Run(string(kind), func(t *testing.T) {
			if kind == transport.LinkEther && !rig.Isolated(t) {
				return
			}
			transporttest.Run(t, func(t *testing.T, _ int) transport.Opener {
				return Adjusted(Registered(t, name), func(cfg *transport.Config) { cfg.Link = kind })
			})
		})
	}
}
