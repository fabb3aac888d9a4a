package switching_test

import (
	"context"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/weftmpi/weft/internal/fabric/fabrictest"
	"github.com/weftmpi/weft/transport"
	"github.com/weftmpi/weft/transport/elbrus"
	"github.com/weftmpi/weft/transport/elbrus/maintenance"
	"github.com/weftmpi/weft/transport/elbrus/switching"
	"github.com/weftmpi/weft/transport/link"
	"github.com/weftmpi/weft/transport/link/sim"
	"github.com/weftmpi/weft/transport/transporttest"
)

const patience = 20 * time.Second

// A ring is switches on simulated cables. Cable i leads from port 0 of switch i+1 to port 1 of the next.
type ring struct {
	cables   []*sim.Network
	switches []*switching.Switch
}

func newRing(t *testing.T, size int, faults sim.Config) *ring {
	r, ports := &ring{}, make([][2]switching.Port, size)
	for i := range size {
		r.cables = append(r.cables, sim.New(faults))
		near, err := r.cables[i].Open(0, 0)
		require.NoError(t, err)
		far, err := r.cables[i].Open(1, 0)
		require.NoError(t, err)
		ports[i][0] = switching.Port{Link: near, Far: far.Info().Addr}
		ports[(i+1)%size][1] = switching.Port{Link: far, Far: near.Info().Addr}
	}
	for i := range size {
		s, err := switching.Start(switching.Config{ID: switching.ID(i + 1), Count: size, Key: transport.JobKey{1}}, ports[i][:])
		require.NoError(t, err)
		t.Cleanup(func() { assert.NoError(t, s.Close()) })
		r.switches = append(r.switches, s)
	}
	return r
}

// open puts a rank on every other switch.
func (r *ring) open(cfg transport.Config) (transport.Transport, error) {
	return elbrus.Through(r.switches[2*int(cfg.Self)%len(r.switches)].Name())(cfg)
}

func TestContractThroughSwitches(t *testing.T) {
	for name, faults := range map[string]sim.Config{
		"Faultless": {},
		"Faulty":    {Seed: 1, Loss: 0.01, Duplication: 0.1, Reorder: 0.1, Corruption: 0.01},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			r := newRing(t, 4, faults)
			transporttest.Run(t, func(*testing.T, int) transport.Opener { return r.open })
		})
	}
}

func TestRoutesAreWrittenThroughMaintenanceAndGoRoundADeadLink(t *testing.T) {
	t.Parallel()
	r := newRing(t, 5, sim.Config{})
	j := fabrictest.Open(t, r.open, 0, 1).Connect() // on switches 1 and 3
	console, err := switching.OpenConsole(r.switches[3].Name())
	require.NoError(t, err)
	defer console.Close()
	ctx, cancel := context.WithTimeout(t.Context(), patience)
	defer cancel()
	do := func(at switching.ID, op maintenance.Operation) error {
		_, err := console.Do(ctx, at, op)
		return err
	}
	await := func(at switching.ID, register maintenance.Register, want uint64) {
		require.Eventually(t, func() bool {
			values, err := console.Do(ctx, at, maintenance.Read(register, 1))
			return err == nil && values[0] == want
		}, patience, time.Millisecond)
	}
	// carried returns the bytes that a transfer puts on a cable.
	carried := func(cable int) (bytes int) {
		r.cables[cable].Tap(func(_ link.Addr, frame []byte) { bytes += len(frame) })
		j.Transfer(0, 1, 1<<20)()
		r.cables[cable].Tap(nil)
		return bytes
	}
	await(1, maintenance.ElementType, uint64(maintenance.Switch))
	await(1, maintenance.Neighbour+1, 5)
	await(1, maintenance.RouteTable+3, 1)
	await(5, maintenance.RouteTable+3, 2)
	assert.Less(t, carried(3), 1<<18)

	longWay := maintenance.Write(maintenance.RouteTable+3, 2)
	assert.ErrorIs(t, do(1, longWay), maintenance.ErrNotOwner)
	require.NoError(t, do(1, maintenance.Write(maintenance.HostBaseDeviceID, uint64(console.Host()))))
	assert.ErrorIs(t, do(1, maintenance.Write(maintenance.RouteTable+3, 3)), maintenance.ErrValue)
	assert.ErrorIs(t, do(1, maintenance.Write(maintenance.RouteTable+6, 1)), maintenance.ErrRegister)
	require.NoError(t, do(1, maintenance.Write(maintenance.ChannelMap+1, 1<<switching.Short)))
	await(1, maintenance.ChannelMap+1, 1<<switching.Short)
	require.NoError(t, do(1, longWay))
	assert.Greater(t, carried(3), 1<<20)

	r.cables[4].Cut(0, true)
	assert.Greater(t, carried(0), 1<<20)
	await(1, maintenance.Neighbour+1, 0)
	r.cables[4].Cut(0, false)
	await(1, maintenance.RouteTable+3, 2)
}
