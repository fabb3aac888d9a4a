package clux_test

import (
	"bytes"
	"context"
	"errors"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/weftmpi/weft/internal/fabric/fabrictest"
	"github.com/weftmpi/weft/transport"
	"github.com/weftmpi/weft/transport/clux"
	"github.com/weftmpi/weft/transport/link"
	"github.com/weftmpi/weft/transport/link/sim"
)

// sizes has messages of one frame, of several, and ones that wait for their receive.
var sizes = []int{0, 1, 1400, 20_000, 65 << 10, 65<<10 + 1, 400_000}

func group(t testing.TB, size int, cfg clux.Config) (ends []*clux.Endpoint) {
	cfg.Hosts, cfg.Key = make([]transport.Host, size), transport.JobKey(fabrictest.Noise(32))
	var addresses [][]byte
	for cfg.ID = range transport.Peer(size) {
		e, err := clux.Open(cfg)
		require.NoError(t, err)
		t.Cleanup(func() { assert.NoError(t, e.Close()) })
		ends, addresses = append(ends, e), append(addresses, e.Address())
	}
	errs := make([]error, size)
	var wg sync.WaitGroup
	for i, e := range ends {
		wg.Go(func() { errs[i] = e.Connect(addresses) })
	}
	wg.Wait()
	require.NoError(t, errors.Join(errs...))
	return ends
}

func pair(t testing.TB, network *sim.Network) (a, b *clux.Endpoint) {
	ends := group(t, 2, clux.Config{Links: network.Links})
	return ends[0], ends[1]
}

func within(t *testing.T, d time.Duration) context.Context {
	ctx, cancel := context.WithTimeout(t.Context(), d)
	t.Cleanup(cancel)
	return ctx
}

func sending(ctx context.Context, e *clux.Endpoint, to transport.Peer, buf []byte) <-chan error {
	done := make(chan error, 1)
	go func() { done <- e.Send(ctx, to, buf) }()
	return done
}

func expect(t *testing.T, e *clux.Endpoint, from transport.Peer, want []byte) {
	t.Helper()
	buf := make([]byte, len(want)+1)
	n, err := e.Receive(within(t, 20*time.Second), from, buf)
	require.NoError(t, err)
	require.True(t, bytes.Equal(want, buf[:n]), "a message of %d bytes came as %d, or changed", len(want), n)
}

func TestSendWaitsForALaterReceive(t *testing.T) {
	a, b := pair(t, sim.New(sim.Config{}))
	for _, size := range sizes {
		message := fabrictest.Noise(size)
		done := sending(t.Context(), a, 1, message)
		time.Sleep(5 * time.Millisecond)
		require.Empty(t, done, "Send of %d bytes returned without a confirmation", size)
		expect(t, b, 0, message)
		require.NoError(t, <-done)
	}
}

func TestReceiveAnyKeepsEachSendersOrderOnAHostileNetwork(t *testing.T) {
	const senders = 3
	network := sim.Hostile(5)
	network.Rails = 2
	ends, ctx := group(t, senders+1, clux.Config{Links: sim.New(network).Links}), within(t, 20*time.Second)
	var messages [senders][][]byte
	var wg sync.WaitGroup
	defer wg.Wait()
	for i := range messages {
		for _, size := range sizes {
			messages[i] = append(messages[i], fabrictest.Noise(size))
		}
		own := messages[i]
		wg.Go(func() {
			for _, message := range own {
				assert.NoError(t, ends[i].Send(ctx, senders, message))
			}
		})
	}
	buf := make([]byte, 1<<20)
	for range senders * len(sizes) {
		from, n, err := ends[senders].ReceiveAny(ctx, buf)
		require.NoError(t, err)
		require.True(t, bytes.Equal(messages[from][0], buf[:n]), "%d bytes from %d", n, from)
		messages[from] = messages[from][1:]
	}
}

func TestReceivePassesOverOtherSenders(t *testing.T) {
	ends := group(t, 3, clux.Config{})
	first := sending(t.Context(), ends[1], 0, []byte("first"))
	time.Sleep(5 * time.Millisecond)
	second := sending(t.Context(), ends[2], 0, []byte("second"))
	expect(t, ends[0], 2, []byte("second"))
	expect(t, ends[0], 1, []byte("first"))
	require.NoError(t, errors.Join(<-first, <-second))
}

func TestGoroutinesShareEndpoints(t *testing.T) {
	a, b := pair(t, sim.New(sim.Config{Seed: 1, Loss: 0.02}))
	ctx := within(t, 20*time.Second)
	var wg sync.WaitGroup
	var balance atomic.Int64
	for i := range 4 * len(sizes) {
		size := sizes[i%len(sizes)]
		balance.Add(int64(size))
		wg.Go(func() { assert.NoError(t, a.Send(ctx, 1, bytes.Repeat([]byte{byte(i)}, size))) })
		wg.Go(func() {
			buf := make([]byte, 400_000)
			n, err := b.Receive(ctx, 0, buf)
			assert.NoError(t, err)
			balance.Add(-int64(bytes.Count(buf[:n], buf[:1])))
		})
	}
	wg.Wait()
	assert.Zero(t, balance.Load())
}

func TestAMessageThatDoesNotFitFailsAtBothEnds(t *testing.T) {
	a, b := pair(t, sim.New(sim.Config{}))
	for _, size := range sizes[1:] {
		done, buf := sending(t.Context(), a, 1, fabrictest.Noise(size)), make([]byte, size-1)
		n, err := b.Receive(t.Context(), 0, buf)
		assert.ErrorIs(t, err, clux.ErrTooLong)
		assert.Equal(t, size, n)
		assert.Equal(t, len(buf), bytes.Count(buf, []byte{0}))
		assert.ErrorIs(t, <-done, clux.ErrTooLong)
	}
}

func TestACancelledCallHasNoEffect(t *testing.T) {
	a, b := pair(t, sim.New(sim.Config{}))
	for _, size := range sizes {
		message := fabrictest.Noise(size)
		assert.ErrorIs(t, a.Send(within(t, time.Millisecond), 1, fabrictest.Noise(size)), context.DeadlineExceeded)
		_, _, err := b.ReceiveAny(within(t, time.Millisecond), make([]byte, size))
		assert.ErrorIs(t, err, context.DeadlineExceeded)
		done := sending(t.Context(), a, 1, message)
		expect(t, b, 0, message)
		require.NoError(t, <-done)
	}
}

func TestARailDiesDuringAMessage(t *testing.T) {
	network := sim.New(sim.Config{Rails: 2, Delay: 200 * time.Microsecond})
	a, b := pair(t, network)
	var once sync.Once
	var cut sync.WaitGroup
	var carried atomic.Int64
	network.Tap(func(_ link.Addr, frame []byte) {
		if carried.Add(int64(len(frame))) > 200_000 {
			once.Do(func() { cut.Go(func() { network.Cut(0, true) }) })
		}
	})
	message := fabrictest.Noise(8 << 20)
	done := sending(t.Context(), a, 1, message)
	expect(t, b, 0, message)
	require.NoError(t, <-done)
	cut.Wait()
}

func TestTheConfirmationOutlastsClose(t *testing.T) {
	network := sim.New(sim.Config{})
	a, b := pair(t, network)
	done := sending(t.Context(), a, 1, []byte("last"))
	time.Sleep(5 * time.Millisecond)
	network.Cut(0, true)
	time.AfterFunc(20*time.Millisecond, func() { network.Cut(0, false) })
	expect(t, b, 0, []byte("last"))
	require.NoError(t, b.Close())
	require.NoError(t, <-done)
}

func TestAClosedPeerIsLost(t *testing.T) {
	ends := group(t, 2, clux.Config{PeerTimeout: 30 * time.Millisecond})
	require.NoError(t, ends[1].Close())
	_, err := ends[0].Receive(t.Context(), 1, nil)
	assert.ErrorIs(t, err, transport.ErrPeerLost)
	assert.ErrorIs(t, ends[0].Send(t.Context(), 1, nil), transport.ErrPeerLost)
	assert.ErrorIs(t, ends[1].Send(t.Context(), 0, nil), clux.ErrNotReady)
}

func TestCloseEndsTheCallsThatWait(t *testing.T) {
	a, _ := pair(t, sim.New(sim.Config{}))
	done := sending(t.Context(), a, 1, make([]byte, 1<<20))
	time.AfterFunc(5*time.Millisecond, func() { a.Close() })
	_, _, err := a.ReceiveAny(t.Context(), nil)
	assert.ErrorIs(t, err, clux.ErrNotReady)
	assert.ErrorIs(t, <-done, clux.ErrNotReady)
}

func TestAPeerMustBeAnotherOfTheGroup(t *testing.T) {
	a, _ := pair(t, sim.New(sim.Config{}))
	for _, peer := range []transport.Peer{-1, 0, 2} {
		assert.ErrorContains(t, a.Send(t.Context(), peer, nil), "not a connected peer")
		_, err := a.Receive(t.Context(), peer, nil)
		assert.ErrorContains(t, err, "not a connected peer")
	}
}
