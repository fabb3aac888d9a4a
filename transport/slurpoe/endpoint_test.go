package slurpoe_test

import (
	"context"
	"errors"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/weftmpi/weft/internal/fabric/fabrictest"
	"github.com/weftmpi/weft/internal/rig"
	"github.com/weftmpi/weft/transport"
	"github.com/weftmpi/weft/transport/link/sim"
	"github.com/weftmpi/weft/transport/slurpoe"
)

// pair opens and connects two endpoints.
func pair(t *testing.T, cfg slurpoe.Config) (a, b *slurpoe.Endpoint, err error) {
	cfg.Hosts, cfg.Key = []transport.Host{0, 0}, transport.JobKey(fabrictest.Noise(32))
	var ends [2]*slurpoe.Endpoint
	for i := range ends {
		cfg.ID = transport.Peer(i)
		ends[i], err = slurpoe.Open(cfg)
		require.NoError(t, err)
		t.Cleanup(func() { assert.NoError(t, ends[i].Close()) })
	}
	addresses, connected := [][]byte{ends[0].Address(), ends[1].Address()}, make(chan error)
	for _, e := range ends {
		go func() { connected <- e.Connect(addresses) }()
	}
	return ends[0], ends[1], errors.Join(<-connected, <-connected)
}

func connected(t *testing.T, cfg slurpoe.Config) (a, b *slurpoe.Endpoint) {
	a, b, err := pair(t, cfg)
	require.NoError(t, err)
	return a, b
}

func next(t *testing.T, e *slurpoe.Endpoint) slurpoe.Completion {
	ctx, cancel := context.WithTimeout(t.Context(), 20*time.Second)
	defer cancel()
	c, err := e.Wait(ctx)
	require.NoError(t, err)
	return c
}

func at(key transport.Key, offset int) transport.Remote {
	return transport.Remote{Key: key, Offset: uint64(offset)}
}

func TestGoroutinesWriteToAPassiveTargetAndReadBack(t *testing.T) {
	const parts, size = 8, 30_000
	a, b := connected(t, slurpoe.Config{Links: sim.New(sim.Hostile(3)).Links})
	src := fabrictest.Noise(parts * size)
	srcKey := a.Register(src, 0)
	back, backKey := a.Allocate(len(src), 0)
	_, remote := b.Allocate(len(src), transport.Read|transport.Write)

	var wg sync.WaitGroup
	for i := range parts {
		wg.Go(func() {
			assert.NoError(t, a.Write(slurpoe.Transfer{
				Peer: 1, Local: at(srcKey, i*size), Remote: at(remote, i*size), Length: size,
			}))
			c, err := a.Wait(t.Context())
			assert.NoError(t, errors.Join(err, c.Err))
		})
	}
	wg.Wait()
	require.NoError(t, a.Read(slurpoe.Transfer{Peer: 1, Local: at(backKey, 0), Remote: at(remote, 0), Length: len(src), Token: 7}))
	assert.Equal(t, slurpoe.Completion{Event: slurpoe.Read, Peer: 1, Token: 7, Data: back}, next(t, a))
	assert.Equal(t, src, back)
	_, told := b.Poll()
	assert.False(t, told, "the target was told of a transfer without Notify")
}

func TestNotify(t *testing.T) {
	a, b := connected(t, slurpoe.Config{})
	_, remote := b.Allocate(10, transport.Write)
	require.NoError(t, a.Write(slurpoe.Transfer{
		Peer: 1, Local: at(a.Register([]byte("news"), 0), 0), Remote: at(remote, 3), Length: 4, Notify: true,
	}))
	assert.Equal(t, slurpoe.Completion{Event: slurpoe.Notified, Data: []byte("news")}, next(t, b))
	require.Eventually(t, func() bool {
		c, ok := a.Poll()
		return ok && c.Event == slurpoe.Written && c.Err == nil
	}, 20*time.Second, time.Millisecond)
}

func TestBothEndsMustBeRegistered(t *testing.T) {
	a, b := connected(t, slurpoe.Config{})
	_, local := a.Allocate(8, 0)
	_, remote := b.Allocate(8, transport.Read)
	for _, bad := range []slurpoe.Transfer{
		{Peer: 1, Local: at(local+1, 0), Length: 8}, {Peer: 1, Local: at(local, 1), Length: 8}, {Peer: 1, Local: at(local, 0), Length: -1},
	} {
		assert.ErrorIs(t, a.Read(bad), slurpoe.ErrUnregistered)
	}
	for _, peer := range []transport.Peer{-1, 0, 2} {
		assert.ErrorContains(t, a.Read(slurpoe.Transfer{Peer: peer, Local: at(local, 0)}), "not a connected peer")
	}
	require.NoError(t, a.Write(slurpoe.Transfer{Peer: 1, Local: at(local, 0), Remote: at(remote, 0), Length: 8}))
	assert.ErrorIs(t, next(t, a).Err, transport.ErrAccess)
}

func TestDeregisteringTheLocalEndFailsATransfer(t *testing.T) {
	network := sim.New(sim.Config{})
	a, b := connected(t, slurpoe.Config{Links: network.Links})
	remote := b.Register(fabrictest.Noise(1<<20), transport.Read|transport.Write)
	for _, start := range []func(slurpoe.Transfer) error{a.Read, a.Write} {
		buf, local := a.Allocate(1<<20, 0)
		network.Cut(0, true)
		require.NoError(t, start(slurpoe.Transfer{Peer: 1, Local: at(local, 0), Remote: at(remote, 0), Length: len(buf)}))
		a.Deregister(local)
		network.Cut(0, false)
		assert.ErrorIs(t, next(t, a).Err, transport.ErrAccess)
		assert.Equal(t, make([]byte, len(buf)), buf)
	}
}

func TestAClosedPeerIsLost(t *testing.T) {
	a, b := connected(t, slurpoe.Config{PeerTimeout: 30 * time.Millisecond})
	require.NoError(t, b.Close())
	_, local := a.Allocate(8, 0)
	transfer := slurpoe.Transfer{Peer: 1, Local: at(local, 0), Length: 8}
	require.NoError(t, a.Read(transfer))
	for _, want := range []slurpoe.Event{slurpoe.Lost, slurpoe.Read} {
		c := next(t, a)
		assert.Equal(t, want, c.Event)
		assert.ErrorIs(t, c.Err, transport.ErrPeerLost)
	}
	assert.ErrorIs(t, b.Write(transfer), slurpoe.ErrNotReady)
}

func TestWaitEndsWithItsContextOrWithClose(t *testing.T) {
	a, _ := connected(t, slurpoe.Config{})
	ended := make(chan error)
	go func() {
		_, err := a.Wait(t.Context())
		ended <- err
	}()
	ctx, cancel := context.WithTimeout(t.Context(), 20*time.Millisecond)
	defer cancel()
	_, err := a.Wait(ctx)
	assert.ErrorIs(t, err, context.DeadlineExceeded)
	require.NoError(t, a.Close())
	assert.ErrorIs(t, <-ended, slurpoe.ErrNotReady)
}

func TestConnectFailsForAPeerOutOfReach(t *testing.T) {
	network := sim.New(sim.Config{})
	network.Cut(0, true)
	_, _, err := pair(t, slurpoe.Config{Links: network.Links, PeerTimeout: 20 * time.Millisecond})
	assert.ErrorContains(t, err, "cannot reach rank 1")
}

func TestOpenRefusesABadConfig(t *testing.T) {
	one, key := []transport.Host{0}, transport.JobKey{1}
	for want, cfg := range map[string]slurpoe.Config{
		"Key is not set":        {Hosts: one},
		"cannot be rank 1 of 1": {Hosts: one, Key: key, ID: 1},
		`unknown link "tcp"`:    {Hosts: one, Key: key, Link: "tcp"},
	} {
		_, err := slurpoe.Open(cfg)
		assert.ErrorContains(t, err, want)
	}
}

func TestAChosenPortIsOpenOnce(t *testing.T) {
	if !rig.Isolated(t) {
		return
	}
	for _, kind := range []transport.Link{transport.LinkEther, transport.LinkUDP} {
		cfg := slurpoe.Config{Hosts: []transport.Host{0}, Key: transport.JobKey{1}, Link: kind, Port: 4000}
		for range 2 {
			e, err := slurpoe.Open(cfg)
			require.NoError(t, err)
			_, err = slurpoe.Open(cfg)
			assert.ErrorIs(t, err, slurpoe.ErrAlreadyOpen)
			require.NoError(t, e.Close())
		}
	}
}
