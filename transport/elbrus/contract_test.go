package elbrus_test

import (
	"testing"

	"github.com/weftmpi/weft/internal/fabric/fabrictest"
	"github.com/weftmpi/weft/internal/rig"
	"github.com/weftmpi/weft/transport"
	"github.com/weftmpi/weft/transport/elbrus"
	"github.com/weftmpi/weft/transport/link/sim"
	"github.com/weftmpi/weft/transport/transporttest"
)

func registered(t testing.TB) transport.Opener { return fabrictest.Registered(t, elbrus.Name) }

func contract(t *testing.T, open transport.Opener) {
	transporttest.Run(t, func(*testing.T, int) transport.Opener { return open })
}

func TestContractOnAFaultlessNetwork(t *testing.T) {
	contract(t, elbrus.Over(sim.New(sim.Config{}).Links))
}

func TestContractOnAHostileNetwork(t *testing.T) {
	contract(t, elbrus.Over(sim.New(sim.Hostile(1)).Links))
}

func TestContractOverUDP(t *testing.T) { contract(t, registered(t)) }

func TestContractOverEther(t *testing.T) {
	if rig.Isolated(t) {
		contract(t, fabrictest.Adjusted(registered(t), func(cfg *transport.Config) { cfg.Link = transport.LinkEther }))
	}
}

func TestFaults(t *testing.T) { fabrictest.Faults(t, elbrus.Over) }

func TestContractWhenTransfersAreSplit(t *testing.T) {
	contract(t, elbrus.SplittingAt(1<<20, sim.New(sim.Config{}).Links))
}
