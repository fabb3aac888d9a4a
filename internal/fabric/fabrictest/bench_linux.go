package fabrictest

import (
	"net"
	"os"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"golang.org/x/sys/unix"

	"github.com/weftmpi/weft/transport"
	"github.com/weftmpi/weft/transport/link"
	"github.com/weftmpi/weft/transport/link/ether"
)

const (
	envelopeLen = 24
	// bareType is the EtherType of the frames that show what the link alone costs.
	bareType = 0x88B7
)

var kinds = []transport.Link{transport.LinkEther, transport.LinkUDP, transport.LinkAuto}

// Benchmark times a transport between the hosts of a lab. Run it as root of a user namespace:
//
//	go test -exec 'unshare -Urn' -run - -bench . PACKAGE
func Benchmark(b *testing.B, open transport.Opener) {
	if os.Getuid() != 0 {
		b.Skip("needs go test -exec 'unshare -Urn'")
	}
	for _, kind := range kinds {
		run := func(name string, hosts, rails, mtu int, prepare func(*Lab), measure func(*testing.B, *Lab, []*runner)) {
			b.Run(name+"/"+string(kind), func(b *testing.B) {
				lab := NewLab(b, hosts, rails, mtu)
				if prepare != nil {
					prepare(lab)
				}
				measure(b, lab, runners(b, lab.Opener(open, kind), hosts))
			})
		}
		run("Message8", 2, 1, 1500, nil, pingPong(8))
		run("Message1K", 2, 1, 1500, nil, pingPong(1<<10))
		run("Message16K", 2, 1, 1500, nil, pingPong(16<<10))
		run("Message64K", 2, 1, 1500, nil, pingPong(64<<10))
		run("Get4M", 2, 1, 1500, nil, fetch(4<<20))
		run("Get4MJumbo", 2, 1, 9000, nil, fetch(4<<20))
		run("Get4MSegmented", 2, 1, 1500, (*Lab).segment, fetch(4<<20))
		run("Get4MLoss1", 2, 1, 1500, func(l *Lab) { l.segment(); l.lose(1) }, fetch(4<<20))
		run("Incast16At100Mbit", 17, 1, 1500, func(l *Lab) { l.throttle(0, 0, 100e6) }, fetch(256<<10))
		run("TwoRailsAt100Mbit", 2, 2, 1500, func(l *Lab) { l.throttle(0, 0, 100e6); l.throttle(0, 1, 100e6) }, fetch(4<<20))
	}
}

// runner is a rank that only counts its events.
type runner struct {
	transport.Transport
	inbox     []byte
	received  int // bytes
	completed int
	err       error
	_         [128]byte // keeps the runners' cache lines apart
}

func (r *runner) Receive(_ transport.Peer, message []byte) { r.received += copy(r.inbox, message) }
func (r *runner) Lost(_ transport.Peer, err error)         { r.err = err }

func (r *runner) Complete(_ transport.Token, err error) {
	if r.completed++; err != nil {
		r.err = err
	}
}

func runners(t testing.TB, open transport.Opener, count int) (all []*runner) {
	var hosts []transport.Host
	for host := range transport.Host(count) {
		hosts, all = append(hosts, host), append(all, &runner{inbox: make([]byte, 1<<20)})
	}
	j := Open(t, Adjusted(open, func(cfg *transport.Config) { cfg.Handler = all[cfg.Self] }), hosts...).Connect()
	for i, r := range j.Ranks {
		all[i].Transport = r.Transport
	}
	return all
}

// pin keeps the goroutine on the i-th of the cores that it may use, as a launcher would.
func pin(i int) (unpin func()) {
	runtime.LockOSThread()
	var all, one unix.CPUSet
	_ = unix.SchedGetaffinity(0, &all) // a failure leaves the thread where it is
	for cpu, left := 0, all.Count(); left > 0; cpu++ {
		if all.IsSet(cpu) {
			if left--; left == i {
				one.Set(cpu)
			}
		}
	}
	_ = unix.SchedSetaffinity(0, &one)
	return func() {
		_ = unix.SchedSetaffinity(0, &all)
		runtime.UnlockOSThread()
	}
}

// together runs two sides on threads of their own, and returns how long they took.
func together(side func(i int)) time.Duration {
	var wg sync.WaitGroup
	var arrived atomic.Int32
	var took time.Duration
	for i := range 2 {
		wg.Go(func() {
			defer pin(i)()
			for arrived.Add(1); arrived.Load() < 2; {
				runtime.Gosched()
			}
			start := time.Now()
			if side(i); i == 0 {
				took = time.Since(start)
			}
		})
	}
	wg.Wait()
	return took
}

// pingPong times a message with an envelope, one way. Batches of it take turns with batches of a bare
// short frame, so that both meet the same state of the machine.
func pingPong(size int) func(*testing.B, *Lab, []*runner) {
	return func(b *testing.B, lab *Lab, ranks []*runner) {
		const trips = 200
		bare := bareLinks(b, lab)
		var own, floor, ratios []float64
		payload := make([]byte, envelopeLen+size)
		oneWay := func(send func(i int), await func(i int)) float64 {
			return together(func(i int) {
				for range trips {
					if i == 0 {
						send(i)
					}
					if await(i); i == 1 {
						send(i)
					}
				}
			}).Seconds() * 1e6 / (2 * trips)
		}
		to, limit := [2]link.Addr{bare[1].Info().Addr, bare[0].Info().Addr}, ranks[0].Limits().Message
		for b.Loop() {
			floor = append(floor, oneWay(
				func(i int) { _ = bare[i].Send(to[i], payload[:8], 8) },
				func(i int) {
					for len(bare[i].Receive()) == 0 {
						continue
					}
				}))
			own = append(own, oneWay(
				func(i int) {
					for at := 0; at < len(payload); at += limit {
						end := min(at+limit, len(payload))
						for !ranks[i].Send(transport.Peer(1-i), nil, payload[at:end], end < len(payload)) {
							ranks[i].Poll()
						}
					}
				},
				func(i int) {
					for ranks[i].received < len(payload) && ranks[i].err == nil {
						ranks[i].Poll()
					}
					ranks[i].received = 0
				}))
			ratios = append(ratios, own[len(own)-1]/floor[len(floor)-1])
		}
		b.ReportMetric(0, "ns/op")
		b.ReportMetric(median(own), "µs")
		b.ReportMetric(median(floor), "µs-bare")
		b.ReportMetric(median(ratios), "×bare")
	}
}

func median(values []float64) float64 { return slices.Sorted(slices.Values(values))[len(values)/2] }

func bareLinks(b *testing.B, lab *Lab) (links [2]link.Link) {
	for host := range transport.Host(len(links)) {
		require.NoError(b, lab.On(host, func() error {
			ifi, err := net.InterfaceByName("eth0")
			if err == nil {
				links[host], err = ether.Open(ifi, bareType, 0)
			}
			return err
		}))
		b.Cleanup(func() { links[host].Close() })
	}
	return links
}

// fetch times rank 0 as it gets a buffer from each of the others, all at once.
func fetch(size int) func(*testing.B, *Lab, []*runner) {
	return func(b *testing.B, _ *Lab, ranks []*runner) {
		root, sources := ranks[0], ranks[1:]
		var keys []transport.Key
		for _, r := range sources {
			keys = append(keys, r.Register(Noise(size), transport.Read))
		}
		var done atomic.Bool
		var wg sync.WaitGroup
		wg.Go(func() {
			defer pin(1)()
			for !done.Load() {
				for _, r := range sources {
					r.Poll()
				}
			}
		})
		defer pin(0)()
		dst := make([]byte, size)
		for b.Loop() {
			for i, key := range keys {
				root.Get(transport.Peer(i+1), dst, transport.Remote{Key: key}, 0)
			}
			for root.completed = 0; root.completed < len(keys); {
				root.Poll()
			}
		}
		done.Store(true)
		wg.Wait()
		require.NoError(b, root.err)
		var sent, repeated uint64
		for _, r := range sources {
			sent, repeated = sent+r.Counters().FramesSent, repeated+r.Counters().Retransmitted
		}
		b.ReportMetric(float64(8*size*len(keys)*b.N)/b.Elapsed().Seconds()/1e6, "Mbit/s")
		b.ReportMetric(100*float64(repeated)/float64(sent), "%repeated")
	}
}
