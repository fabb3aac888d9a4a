package elbrus_test

import (
	"context"
	"math/rand/v2"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/weftmpi/weft/internal/fabric/fabrictest"
	"github.com/weftmpi/weft/transport"
	"github.com/weftmpi/weft/transport/elbrus"
	"github.com/weftmpi/weft/transport/elbrus/maintenance"
	"github.com/weftmpi/weft/transport/link"
	"github.com/weftmpi/weft/transport/link/sim"
)

// pair is two endpoints, of which a is system software.
type pair struct {
	*testing.T
	ctx  context.Context
	a, b *elbrus.Endpoint
}

func newPair(t *testing.T, network *sim.Network) pair {
	ctx, cancel := context.WithTimeout(t.Context(), 20*time.Second)
	t.Cleanup(cancel)
	open := func(id transport.Peer) *elbrus.Endpoint {
		e := must(elbrus.Open(elbrus.Config{
			Config: link.Config{ID: id, Hosts: []transport.Host{0, 1}, Key: transport.JobKey{1}, Links: network.Links},
			System: []transport.Peer{0},
		}))
		t.Cleanup(func() { assert.NoError(t, e.Close()) })
		return e
	}
	p := pair{t, ctx, open(0), open(1)}
	addresses := [][]byte{p.a.Address(), p.b.Address()}
	var connecting sync.WaitGroup
	connecting.Go(func() { assert.NoError(t, p.a.Connect(addresses)) })
	assert.NoError(t, p.b.Connect(addresses))
	connecting.Wait()
	return p
}

func (p pair) finish(submitted error) elbrus.Status {
	p.Helper()
	require.NoError(p, submitted)
	return must(p.a.Wait(p.ctx))
}

// scatter returns a list of that length in a new region, and the bytes that it names.
func scatter(e *elbrus.Endpoint, random *rand.Rand, length int) (list []elbrus.Segment, gather func() []byte) {
	buf := fabrictest.Noise(2*length + 100)
	key := e.Register(buf, transport.Read|transport.Write)
	for at := 0; length > 0; {
		s := elbrus.Segment{Key: key, Offset: at + random.IntN(2), Length: random.IntN(length + 1)}
		list, at, length = append(list, s), s.Offset+s.Length, length-s.Length
	}
	return list, func() (data []byte) {
		for _, s := range list {
			data = append(data, buf[s.Offset:][:s.Length]...)
		}
		return data
	}
}

func TestScatterAndGatherOnAHostileNetwork(t *testing.T) {
	p, random := newPair(t, sim.New(sim.Hostile(3))), rand.New(rand.NewPCG(1, 2))
	for token := range transport.Token(30) {
		length := 1 + random.IntN(1<<(token/2+2))
		local, here := scatter(p.a, random, length)
		remote, there := scatter(p.b, random, length)
		what, want := elbrus.Put, here()
		if token%2 == 0 {
			what, want = elbrus.Get, there()
		}
		status := p.finish(p.a.DMA(elbrus.Descriptor{Exchange: what, Peer: 1, Token: token, Local: local, Remote: remote}))
		require.Equal(t, elbrus.Status{Exchange: what, Peer: 1, Token: token}, status)
		p.b.Deregister(remote[0].Key)
		require.Equal(t, [][]byte{want, want}, [][]byte{here(), there()})
		assert.ErrorIs(t, p.finish(p.a.DMA(elbrus.Descriptor{Exchange: what, Peer: 1, Local: local, Remote: remote})).Err, transport.ErrAccess)
	}
	local, here := scatter(p.a, random, elbrus.MaxMessage)
	require.NoError(t, p.finish(p.a.DMA(elbrus.Descriptor{Exchange: elbrus.Message, Peer: 1, Mailbox: 15, Local: local})).Err)
	assert.Equal(t, elbrus.Letter{From: 0, Data: here()}, must(p.b.Receive(p.ctx, 15)))
}

func TestDescriptorsPastALimitAreRefused(t *testing.T) {
	p := newPair(t, sim.New(sim.Config{}))
	key := p.a.Register(make([]byte, 2*elbrus.MaxMessage), 0)
	span := func(n int) []elbrus.Segment { return []elbrus.Segment{{Key: key, Length: n}} }
	for i, c := range []struct {
		submit func(elbrus.Descriptor) error
		elbrus.Descriptor
		want error
	}{
		{p.a.DMA, elbrus.Descriptor{Exchange: elbrus.Put, Local: span(elbrus.MaxTransfer + 1)}, elbrus.ErrLimit},
		{p.a.DMA, elbrus.Descriptor{Exchange: elbrus.Get, Local: make([]elbrus.Segment, elbrus.MaxSegments+1)}, elbrus.ErrLimit},
		{p.a.DMA, elbrus.Descriptor{Exchange: elbrus.Message, Local: span(elbrus.MaxMessage + 1)}, elbrus.ErrLimit},
		{p.a.PIO, elbrus.Descriptor{Exchange: elbrus.Message, Inline: make([]byte, elbrus.MaxInline+1)}, elbrus.ErrLimit},
		{p.a.PIO, elbrus.Descriptor{Exchange: elbrus.Message, Mailbox: elbrus.Mailboxes}, elbrus.ErrLimit},
		{p.a.DMA, elbrus.Descriptor{Exchange: elbrus.Maintenance}, elbrus.ErrDescriptor},
		{p.a.DMA, elbrus.Descriptor{Exchange: elbrus.Put, Local: span(8), Remote: span(9)}, elbrus.ErrDescriptor},
		{p.a.DMA, elbrus.Descriptor{Exchange: elbrus.Put, Local: span(1 << 20), Remote: span(1 << 20)}, elbrus.ErrDescriptor},
		{p.a.DMA, elbrus.Descriptor{Exchange: elbrus.Get, Local: span(-1)}, elbrus.ErrDescriptor},
	} {
		c.Peer = 1
		assert.ErrorIs(t, c.submit(c.Descriptor), c.want, "case %d", i)
	}
	require.NoError(t, p.a.Close())
	assert.ErrorIs(t, p.a.PIO(elbrus.Descriptor{Exchange: elbrus.Message, Peer: 1}), elbrus.ErrNotReady)
}

func TestAFullMailboxHoldsTheSenderBackAndLosesNothing(t *testing.T) {
	p := newPair(t, sim.New(sim.Hostile(4)))
	const total = elbrus.MailboxDepth + elbrus.RingDepth
	key := p.a.Register(make([]byte, total), 0)
	post := func(i int) error {
		return p.a.DMA(elbrus.Descriptor{Exchange: elbrus.Message, Peer: 1, Local: []elbrus.Segment{{Key: key, Length: i}}})
	}
	for i := range total {
		if i < elbrus.MailboxDepth {
			require.NoError(t, p.finish(post(i)).Err)
		} else {
			require.NoError(t, post(i))
		}
	}
	// PIO and other mailboxes still work, and that is the only status to come.
	assert.EqualValues(t, 7, p.finish(p.a.PIO(elbrus.Descriptor{Exchange: elbrus.Message, Peer: 1, Mailbox: 1, Token: 7})).Token)
	assert.ErrorIs(t, post(0), elbrus.ErrFull)
	for i := range total {
		require.Len(t, must(p.b.Receive(p.ctx, 0)).Data, i)
	}
	for range elbrus.RingDepth {
		require.NoError(t, p.finish(nil).Err)
	}
}

func TestMaintenanceSetsTheRegistersThatEndAnUnansweredExchange(t *testing.T) {
	network := sim.New(sim.Config{})
	p := newPair(t, network)
	do := func(op maintenance.Operation) elbrus.Status {
		return p.finish(p.a.PIO(elbrus.Descriptor{Exchange: elbrus.Maintenance, Peer: 1, Operation: op}))
	}
	space := maintenance.SpaceOf([maintenance.SpaceSize]uint64(do(maintenance.Read(0, uint8(maintenance.SpaceSize))).Values))
	assert.Equal(t, maintenance.NIC, space.Type)
	assert.EqualValues(t, 2, space.ID)
	require.NoError(t, p.b.PIO(elbrus.Descriptor{Exchange: elbrus.Maintenance, Operation: maintenance.Read(0, 1)}))
	assert.ErrorIs(t, must(p.b.Wait(p.ctx)).Err, maintenance.ErrNotSystem)

	timeout := maintenance.Write(maintenance.TimeoutValue, uint64(time.Millisecond))
	assert.ErrorIs(t, do(timeout).Err, maintenance.ErrNotOwner)
	require.NoError(t, do(maintenance.Write(maintenance.HostBaseDeviceID, uint64(elbrus.HostID(0)))).Err)
	assert.ErrorIs(t, do(maintenance.Write(maintenance.TimeoutValue, 1)).Err, maintenance.ErrValue)
	require.NoError(t, do(timeout).Err)
	assert.Equal(t, []uint64{uint64(time.Millisecond), 0}, do(maintenance.Read(maintenance.TimeoutValue, 2)).Values)

	network.Cut(0, true)
	require.NoError(t, p.b.Configure(maintenance.RetryCount, 3))
	require.NoError(t, p.b.PIO(elbrus.Descriptor{Exchange: elbrus.Message}))
	err := must(p.b.Wait(p.ctx)).Err
	assert.ErrorIs(t, err, transport.ErrPeerLost)
	assert.ErrorContains(t, err, "3 retries")
}
