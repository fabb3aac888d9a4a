package fabric

import (
	"bytes"
	"errors"
	"maps"
	"math/rand/v2"
	"slices"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/weftmpi/weft/internal/frame"
	"github.com/weftmpi/weft/internal/progress"
	"github.com/weftmpi/weft/internal/reliable"
	"github.com/weftmpi/weft/transport"
	"github.com/weftmpi/weft/transport/link"
	"github.com/weftmpi/weft/transport/link/sim"
)

// collector rebuilds the records of each sender, whose heads are their numbers.
type collector struct {
	t        require.TestingT
	partial  map[[2]byte][]byte
	records  map[[2]byte][]byte
	finished map[transport.Peer][]byte
	longest  int
}

func (c *collector) Deliver(from transport.Peer, f *Fragment) {
	name := [2]byte{byte(from), f.Head[0]}
	require.NotContains(c.t, c.records, name, "a fragment came after the last")
	if c.partial[name] == nil {
		c.partial[name] = make([]byte, f.Total)
	}
	copy(c.partial[name][f.Offset:], f.Data)
	if c.longest = max(c.longest, len(f.Data)); f.Last() {
		c.records[name], c.finished[from] = c.partial[name], append(c.finished[from], f.Head[0])
	}
}

func (c *collector) Lost(_ transport.Peer, err error) { require.NoError(c.t, err) }

// tester is a test or a property's check.
type tester interface {
	require.TestingT
	Cleanup(func())
}

// joined returns nodes that all deliver to c.
func joined(t tester, count int, network sim.Config, encrypt bool, c Handler) (nodes []*Node) {
	links, hosts := sim.New(network).Links, []transport.Host{0, 1, 2}[:count]
	var addresses [][]byte
	for self := range transport.Peer(count) {
		n, err := Open(transport.Config{Self: self, Hosts: hosts, Encrypt: encrypt}, Protocol{Name: "test", Policy: reliable.Policy{Stripe: true}}, links, c)
		require.NoError(t, err)
		t.Cleanup(func() { n.Close() })
		nodes, addresses = append(nodes, n), append(addresses, n.Address())
	}
	var wg sync.WaitGroup
	var connected atomic.Int32
	errs := make([]error, count)
	for i, n := range nodes {
		wg.Go(func() {
			errs[i] = n.Connect(addresses)
			for connected.Add(1); int(connected.Load()) < count; progress.Yield() {
				n.Poll()
			}
		})
	}
	wg.Wait()
	require.NoError(t, errors.Join(errs...))
	return nodes
}

func TestRecordsSurviveWhateverBefallsTheirSpans(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		seed, fault := rapid.Uint64().Draw(t, "seed"), rapid.SampledFrom([]float64{0, 0.001, 0.01}).Draw(t, "fault")
		network := sim.Config{Seed: seed, Offload: true, Loss: fault, Duplication: fault, Reorder: fault, Corruption: fault}
		network.MTU, network.Rails = rapid.SampledFrom([]int{minMTU, 1016, 1500, 2111, link.MaxMTU}).Draw(t, "mtu"), rapid.IntRange(1, 2).Draw(t, "rails")
		c := &collector{t: t, partial: map[[2]byte][]byte{}, records: map[[2]byte][]byte{}, finished: map[transport.Peer][]byte{}}
		nodes := joined(t, 3, network, rapid.Bool().Draw(t, "encrypt"), c)
		noise, want, sent := rand.NewChaCha8([32]byte{byte(seed)}), map[[2]byte][]byte{}, map[transport.Peer][]byte{}
		for number := range byte(12) {
			from := transport.Peer(rapid.IntRange(1, 2).Draw(t, "from"))
			data := make([]byte, rapid.SampledFrom([]int{1, 1300, shortStream + 1, 20_000, LongRecord, 150_000}).Draw(t, "size"))
			_, _ = noise.Read(data)
			want[[2]byte{byte(from), number}] = bytes.Clone(data)
			if rapid.Bool().Draw(t, "stream") {
				nodes[from].Stream(0, []byte{number}, data, 0)
				continue
			}
			split := rapid.IntRange(0, min(len(data), 3000)).Draw(t, "split")
			nodes[from].Send(0, []byte{number}, data[:split], data[split:], transport.Urgency(rapid.Bool().Draw(t, "soon")))
			clear(data)
			sent[from] = append(sent[from], number)
		}
		for nodes[1].Backlog() != transport.Drained || nodes[2].Backlog() != transport.Drained {
			for _, n := range nodes {
				n.Poll()
			}
		}
		require.True(t, maps.EqualFunc(want, c.records, bytes.Equal), "the records differ")
		for from, numbers := range sent {
			order := slices.DeleteFunc(c.finished[from], func(n byte) bool { return !slices.Contains(numbers, n) })
			require.Equal(t, numbers, order, "records from Send keep their order")
			require.Zero(t, nodes[from].pool.inUse)
		}
		if fault == 0 {
			require.Zero(t, nodes[0].Counters().Rejected)
			for _, record := range want {
				require.True(t, len(record) < 20_000 || c.longest > network.MTU, "no fragment spanned frames")
			}
		}
	})
}

func TestStrangersCanHoldOnlySoManyAssemblies(t *testing.T) {
	var p port
	for i := range uint16(10 * maxAssemblies) {
		p.assemble(link.Addr{Port: i}, make([]byte, frame.Overhead), link.MaxTrainBytes)
	}
	require.Len(t, p.assemblies, maxAssemblies)
	require.EqualValues(t, 9*maxAssemblies, p.assemblies[0].from.Port, "the oldest give way")
}
