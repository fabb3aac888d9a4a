package fabrictest

import (
	"bytes"
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/weftmpi/weft/internal/frame"
	"github.com/weftmpi/weft/transport"
	"github.com/weftmpi/weft/transport/link"
	"github.com/weftmpi/weft/transport/link/sim"
)

// Over opens a fabric on the links of a source, as slurpoe.Over does.
type Over func(link.Source) transport.Opener

// Faults checks a fabric against outages, strangers and mismatched ranks, on simulated networks.
func Faults(t *testing.T, over Over) {
	for _, c := range []struct {
		name string
		run  func(*testing.T, Over)
	}{
		{"Outage", testOutage},
		{"StoppedPeer", testStoppedPeer},
		{"DeadRail", testDeadRail},
		{"LateRail", testLateRail},
		{"LostPeer", testLostPeer},
		{"Unreachable", testUnreachable},
		{"Mismatch", testMismatch},
		{"Strangers", testStrangers},
		{"Encryption", testEncryption},
		{"DeregisterDuringGet", testDeregisterDuringGet},
	} {
		t.Run(c.name, func(t *testing.T) { c.run(t, over) })
	}
}

func impatient(open transport.Opener) transport.Opener {
	return Adjusted(open, func(cfg *transport.Config) { cfg.PeerTimeout = 50 * time.Millisecond })
}

func testOutage(t *testing.T, over Over) {
	network := sim.New(sim.Config{})
	j := Open(t, over(network.Links), 0, 1).Connect()
	finish := j.Transfer(0, 1, 1<<20)
	j.Ranks[0].Poll()
	network.Cut(0, true)
	j.idle(50 * time.Millisecond)
	require.Empty(t, j.Ranks[0].Completed)
	network.Cut(0, false)
	finish()
}

func testStoppedPeer(t *testing.T, over Over) {
	j := Open(t, over(sim.New(sim.Config{}).Links), 0, 1).Connect()
	j.Transfer(0, 1, 1<<20)()
	before := j.Ranks[0].Counters().Retransmitted
	finish := j.Transfer(0, 1, 1<<20)
	j.Ranks[1].Stopped = true
	j.idle(50 * time.Millisecond)
	assert.Less(t, j.Ranks[0].Counters().Retransmitted-before, uint64(20), "frames repeated to a silent peer")
	j.Ranks[1].Stopped = false
	finish()
}

func testDeadRail(t *testing.T, over Over) {
	network := sim.New(sim.Config{Rails: 2})
	j := Open(t, over(network.Links), 0, 1).Connect()
	for _, rail := range []int{0, 1, 0} { // the later cuts need the mended rail
		finish := j.Transfer(0, 1, 1<<20)
		j.Ranks[0].Poll()
		network.Cut(rail, true)
		finish()
		network.Cut(rail, false)
	}
}

// testLateRail needs a rail that was silent during the handshake.
func testLateRail(t *testing.T, over Over) {
	network := sim.New(sim.Config{Rails: 2})
	network.Cut(0, true)
	j := Open(t, over(network.Links), 0, 1).Connect()
	j.Transfer(0, 1, 100_000)()
	network.Cut(0, false)
	network.Cut(1, true)
	j.Transfer(0, 1, 100_000)()
}

// testLostPeer stops a peer that has acknowledged a Get, so that nothing is in flight towards it.
func testLostPeer(t *testing.T, over Over) {
	j := Open(t, Adjusted(over(sim.New(sim.Config{}).Links), func(cfg *transport.Config) {
		cfg.PeerTimeout = 400 * time.Millisecond
	}), 0, 0).Connect()
	a, b := j.Ranks[0], j.Ranks[1]
	at := transport.Remote{Key: b.Register(Noise(4<<20), transport.Read|transport.Write)}
	dst := make([]byte, 4<<20)
	a.Get(1, dst, at, 0)
	j.Until("the first data", func() bool { return !bytes.Equal(dst[:16], make([]byte, 16)) })
	b.Stopped = true
	j.Until("the Get to fail", func() bool { return len(a.Completed) == 1 })

	a.Put(1, dst, at, 0)
	assert.True(t, a.Send(1, nil, dst[:8], transport.Now))
	j.Until("a later Put to fail", func() bool { return len(a.Completed) == 2 })
	require.Len(t, a.Losses, 1)
	for _, err := range append(a.Completed, a.Losses...) {
		assert.ErrorIs(t, err, transport.ErrPeerLost)
		assert.ErrorContains(t, err, "rank 1")
	}
	assert.Equal(t, transport.Drained, a.Backlog())
}

func testUnreachable(t *testing.T, over Over) {
	network := sim.New(sim.Config{})
	network.Cut(0, true)
	j := Open(t, impatient(over(network.Links)), 0, 1).Connect()
	assert.ErrorContains(t, j.Ranks[0].Reach(1), "cannot reach rank 1: tried virtual")
	assert.ErrorContains(t, j.Ranks[1].Reach(0), "cannot reach rank 0: tried virtual")
}

func testMismatch(t *testing.T, over Over) {
	open := over(sim.New(sim.Config{}).Links)
	j := Open(t, open, 0, 1)
	addresses := j.addresses()
	addresses[1][0]++
	assert.ErrorContains(t, j.Ranks[0].Connect(addresses),
		fmt.Sprintf("rank 1 speaks wire version %d, and this rank version %d", frame.Version+1, frame.Version))

	j = Open(t, Adjusted(open, func(cfg *transport.Config) { cfg.Encrypt = cfg.Self == 0 }), 0, 1)
	assert.ErrorContains(t, j.Ranks[0].Connect(j.addresses()), "encrypt")

	j = Open(t, impatient(Adjusted(open, func(cfg *transport.Config) { cfg.Key[0] += byte(cfg.Self) })), 0, 1).Connect()
	assert.Error(t, j.Ranks[0].Reach(1), "ranks with different keys")
}

// overheard runs a small job, and returns it with the frames that were sent to its rank 1, and where to.
func overheard(t *testing.T, network *sim.Network, open transport.Opener) (j *Job, frames [][]byte, to link.Addr) {
	j = Open(t, open, 0, 1).Connect()
	j.settle()
	network.Tap(func(addr link.Addr, frame []byte) {
		if len(frames) == 0 {
			to = addr
		}
		if addr == to {
			frames = append(frames, bytes.Clone(frame))
		}
	})
	j.Transfer(0, 1, 10_000)()
	j.settle()
	network.Tap(nil)
	return j, frames, to
}

func testStrangers(t *testing.T, over Over) {
	network := sim.New(sim.Config{})
	sameKey := Adjusted(over(network.Links), func(cfg *transport.Config) { cfg.Key = transport.JobKey{1} })
	_, foreign, _ := overheard(t, network, over(network.Links))
	_, earlier, _ := overheard(t, network, sameKey)
	j, replayed, to := overheard(t, network, sameKey)
	frames := slices.Concat(foreign, earlier, replayed)
	for i := range 100 {
		forged := bytes.Clone(replayed[0])
		forged[i%len(forged)] ^= 0x10
		frames = append(frames, forged, replayed[0][:1+i%(frame.Overhead-1)], Noise(1+14*i))
	}
	stranger, err := network.Open(2, 0)
	require.NoError(t, err)
	defer stranger.Close()
	for _, f := range frames {
		require.NoError(t, stranger.Send(to, f, len(f)))
	}

	victim := j.Ranks[1]
	want := victim.Counters()
	want.Rejected += uint64(len(frames))
	// Every measured Poll has frames to refuse.
	assert.Zero(t, testing.AllocsPerRun(len(frames)/link.MaxTrainFrames, func() { victim.Poll() }))
	j.Until("the frames to be refused", func() bool { return victim.Counters().Rejected >= want.Rejected })
	assert.Equal(t, want, victim.Counters())
	assert.Empty(t, victim.Messages)
	j.Transfer(0, 1, 10_000)()
}

func testEncryption(t *testing.T, over Over) {
	for _, encrypt := range []bool{false, true} {
		network, secret, seen := sim.New(sim.Config{}), Noise(32), false
		network.Tap(func(_ link.Addr, frame []byte) { seen = seen || bytes.Contains(frame, secret) })
		j := Open(t, Adjusted(over(network.Links), func(cfg *transport.Config) { cfg.Encrypt = encrypt }), 0, 1).Connect()
		require.True(t, j.Ranks[0].Send(1, nil, secret, transport.Now))
		j.Until("a message", func() bool { return len(j.Ranks[1].Messages) > 0 })
		assert.Equal(t, secret, j.Ranks[1].Messages[0])
		assert.Equal(t, !encrypt, seen, "the message was readable on the network")
	}
}

// testDeregisterDuringGet rewrites a region that lost frames were cut from.
func testDeregisterDuringGet(t *testing.T, over Over) {
	for _, size := range []int{20_000, 2 << 20} {
		j := Open(t, over(sim.New(sim.Config{Seed: 1, Loss: 0.2, Offload: true}).Links), 0, 1).Connect()
		a, b := j.Ranks[0], j.Ranks[1]
		region, dst := bytes.Repeat([]byte{1}, size), make([]byte, size)
		key := b.Register(region, transport.Read)
		a.Get(1, dst, transport.Remote{Key: key}, 0)
		j.Until("the first data", func() bool { return bytes.Contains(dst[:20_000], []byte{1}) })
		b.Deregister(key)
		copy(region, bytes.Repeat([]byte{2}, size))
		j.Until("the Get to end", func() bool { return len(a.Completed) > 0 })
		assert.False(t, bytes.Contains(dst, []byte{2}), "the region was read after Deregister")
		if err := a.Completed[0]; err != nil {
			assert.ErrorIs(t, err, transport.ErrAccess)
		} else {
			assert.Equal(t, size, bytes.Count(dst, []byte{1}))
		}
	}
}
