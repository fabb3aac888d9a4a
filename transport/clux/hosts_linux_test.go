package clux_test

import (
	"fmt"
	"os"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/weftmpi/weft/internal/fabric/fabrictest"
	"github.com/weftmpi/weft/internal/rig"
	"github.com/weftmpi/weft/transport/clux"
)

func BenchmarkHosts(b *testing.B) { fabrictest.Benchmark(b, fabrictest.Registered(b, "clux")) }

func TestHosts(t *testing.T) { fabrictest.Hosts(t, fabrictest.Registered(t, "clux")) }

func receiverPort(rail int) string { return fmt.Sprint("host1-eth", rail) }

// stream prepares a job that sends some MiB over slow rails.
func stream(t testing.TB, link string, rails, size int, bitsPerSecond uint64) *rig.Cluster {
	flags := fmt.Sprintf("--emulate 2 --rails %d --transport clux --link %s -n 2", rails, link)
	c := rig.Emulate(t, strings.Fields(flags), rig.Build(t, "transport/clux/testdata/stream"), strconv.Itoa(size))
	for rail := range rails {
		require.NoError(t, c.Switch.QdiscAdd(fabrictest.SlowPort(c.Switch.Link(receiverPort(rail)), bitsPerSecond)))
	}
	return c
}

func rate(t testing.TB, c *rig.Cluster) float64 {
	result := c.Wait()
	require.Zero(t, result.Status, "%+v", result)
	rate, err := strconv.ParseFloat(strings.TrimSpace(result.Stdout), 64)
	require.NoError(t, err)
	return rate
}

func TestAJobOutlivesARail(t *testing.T) {
	if !rig.Isolated(t) {
		return
	}
	// Until a rail dies, the message needs seconds. It must outlast a rail that joins late, as after a lost
	// ARP request, and the times that this test is kept from its core.
	const size, crawl = 12, 16e6
	for dead, link := range []string{"ether", "auto"} {
		t.Run(link, func(t *testing.T) {
			t.Parallel()
			c := stream(t, link, 2, size, crawl)
			carried := func(rail int) uint64 { return c.Switch.Link(receiverPort(rail)).Attrs().Statistics.TxBytes }
			frames := c.Switch.CountFrames(receiverPort(1-dead), clux.EtherType)
			c.Release()
			require.Eventually(t, func() bool { return min(carried(0), carried(1)) > 256<<10 },
				time.Minute, time.Millisecond, "both rails carry the message")
			require.NoError(t, c.Switch.LinkSetDown(c.Switch.Link(receiverPort(dead))))
			require.Less(t, carried(0)+carried(1), uint64(size<<20), "the message was through before the rail died")
			require.NoError(t, c.Switch.QdiscDel(fabrictest.SlowPort(c.Switch.Link(receiverPort(1-dead)), crawl)))
			rate(t, c)
			assert.Positive(t, frames())
		})
	}
}

// BenchmarkRails times jobs on rails of 100 Mbit/s. Run it with go test -exec 'unshare -Urn'.
func BenchmarkRails(b *testing.B) {
	if os.Getuid() != 0 {
		b.Skip("needs go test -exec 'unshare -Urn'")
	}
	for _, link := range []string{"auto", "ether"} {
		for rails := 1; rails <= 2; rails++ {
			b.Run(fmt.Sprint(link, "/", rails), func(b *testing.B) {
				total := 0.0
				for b.Loop() {
					c := stream(b, link, rails, 12*rails, 100e6)
					c.Release()
					total += rate(b, c)
				}
				b.ReportMetric(0, "ns/op")
				b.ReportMetric(total/float64(b.N), "Mbit/s")
			})
		}
	}
}
