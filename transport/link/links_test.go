package link_test

import (
	"bytes"
	"net"
	"net/netip"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/sys/unix"

	"github.com/weftmpi/weft/internal/fabric/fabrictest"
	"github.com/weftmpi/weft/transport"
	"github.com/weftmpi/weft/transport/link"
	"github.com/weftmpi/weft/transport/link/sim"
	"github.com/weftmpi/weft/transport/link/udp"
)

func opened(t *testing.T) func(link.Link, error) link.Link {
	return func(l link.Link, err error) link.Link {
		require.NoError(t, err)
		t.Cleanup(func() { assert.NoError(t, l.Close()) })
		return l
	}
}

// collect sleeps on a link until it has had some frames.
func collect(t *testing.T, l link.Link, count int) (frames []link.Frame) {
	for len(frames) < count {
		var s transport.Sleep
		if l.Arm(&s) && s.Deadline.IsZero() {
			if n, err := unix.Poll([]unix.PollFd{{Fd: int32(s.Readable[0]), Events: unix.POLLIN}}, 10_000); err == nil {
				require.Equal(t, 1, n, "not woken after %d of %d frames", len(frames), count)
			}
		}
		for _, f := range l.Receive() {
			frames = append(frames, link.Frame{Data: bytes.Clone(f.Data), From: f.From})
		}
	}
	return frames
}

// checkTrains sends enough trains to go round any ring.
func checkTrains(t *testing.T, a, b link.Link) {
	mtu := a.Info().MTU
	for round := range 60 {
		size := [...]int{mtu, 100, 1000}[round%3]
		train := fabrictest.Noise(max(0, min(round, link.MaxTrainBytes/size-1))*size + [...]int{size, 50}[round%2])
		require.NoError(t, a.Send(b.Info().Addr, train, size))
		want := slices.Collect(slices.Chunk(train, size))
		for i, f := range collect(t, b, len(want)) {
			require.Equal(t, link.Frame{Data: want[i], From: a.Info().Addr}, f)
		}
	}
	assert.Empty(t, a.Receive(), "a frame came to the wrong port")
}

func openLoopback() (link.Link, error) {
	return udp.Open(&net.Interface{Name: "loopback", MTU: 1500}, netip.MustParseAddr("127.0.0.1"), 0)
}

func loopbackUDP(t *testing.T) link.Link { return opened(t)(openLoopback()) }

func TestTrainsOnUDP(t *testing.T) { checkTrains(t, loopbackUDP(t), loopbackUDP(t)) }

func TestHauledPiecesArriveAsOneTrain(t *testing.T) { checkHauling(t, loopbackUDP(t), loopbackUDP(t)) }

func checkHauling(t *testing.T, a, b link.Link) {
	for round := range 100 { // enough for the sender to give this receiver a socket of its own
		train := fabrictest.Noise(1 + 601*round)
		pieces := slices.Collect(slices.Chunk(train, 1+20*round))
		require.NoError(t, a.(link.Hauler).Haul(b.Info().Addr, pieces, 1000))
		want := slices.Collect(slices.Chunk(train, 1000))
		for i, f := range collect(t, b, len(want)) {
			require.Equal(t, want[i], f.Data)
			require.Equal(t, a.Info().Addr.Host, f.From.Host)
		}
	}
}

func TestTrainsOnSim(t *testing.T) {
	network := sim.New(sim.Config{Delay: 50 * time.Microsecond})
	checkTrains(t, opened(t)(network.Open(0, 0)), opened(t)(network.Open(1, 0)))
}

func TestSimPadsAndMisbehavesAsItsSeedSays(t *testing.T) {
	const frames = 500
	run := func(seed uint64) (counts [frames]int, corrupt int) {
		network := sim.New(sim.Hostile(seed))
		a, b := opened(t)(network.Open(0, 0)), opened(t)(network.Open(1, 0))
		for i := range frames {
			require.NoError(t, a.Send(b.Info().Addr, []byte{byte(i >> 8), byte(i), byte(i >> 8), byte(i)}, 4))
		}
		time.Sleep(time.Millisecond) // longer than any frame is held
		for batch := b.Receive(); len(batch) > 0; batch = b.Receive() {
			for _, f := range batch {
				if !bytes.Equal(f.Data[:2], f.Data[2:4]) || !bytes.Equal(f.Data[4:], make([]byte, 42)) {
					corrupt++
				} else {
					counts[int(f.Data[0])<<8|int(f.Data[1])]++
				}
			}
		}
		return counts, corrupt
	}
	counts, corrupt := run(1)
	assert.InDelta(t, 50, corrupt, 25)
	assert.Subset(t, counts[:], []int{0, 1, 2})
	again, _ := run(1)
	assert.Equal(t, counts, again)
	other, _ := run(2)
	assert.NotEqual(t, counts, other)
}
