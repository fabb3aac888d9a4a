package trial

import (
	"errors"
	"net"
	"slices"
	"testing"
	"time"

	"github.com/weftmpi/weft/mpi"
	"github.com/weftmpi/weft/transport/link/ether"
)

func init() { programs["bare"] = besideBareFrames }

// besideBareFrames times 8 bytes through MPI and in bare frames on the same interface, in turns, and marks
// the median nanoseconds one way.
func besideBareFrames(c *mpi.Comm, m marks) error {
	const etherType, batches, trips = 0x88B7, 41, 1000
	eth0, err := net.InterfaceByName("eth0")
	if err != nil {
		return err
	}
	bare, err := ether.Open(eth0, etherType, 0)
	if err != nil {
		return err
	}
	defer bare.Close()
	addresses, err := mpi.AllgatherValue(c, bare.Info().Addr)
	peer, buf := 1-c.Rank(), make([]byte, 8)
	ways := []struct {
		name  string
		sides [2]func() error // to send, and to receive
		times []time.Duration
	}{
		{name: "mpi", sides: [2]func() error{
			func() error { return mpi.Send(c, buf, peer, 0) },
			func() error { return second(mpi.Recv(c, buf, peer, 0)) },
		}},
		{name: "bare", sides: [2]func() error{
			func() error { return bare.Send(addresses[peer], buf, len(buf)) },
			func() error {
				for frames := 0; frames == 0; {
					frames = len(bare.Receive())
				}
				return nil
			},
		}},
	}
	for i := 0; i < batches*len(ways) && err == nil; i++ {
		way := &ways[i%len(ways)]
		err = c.Barrier()
		start := time.Now()
		for half := range 2 * trips {
			err = errors.Join(err, way.sides[(half+c.Rank())%2]())
		}
		if way.times = append(way.times, time.Since(start)/(2*trips)); len(way.times) == batches && c.Rank() == 0 {
			slices.Sort(way.times)
			m.set(way.name, int(way.times[batches/2]))
		}
	}
	return err
}

func BenchmarkShortMessageBesideABareFrame(b *testing.B) {
	each(b, fabrics, func(b *testing.B, fabric string) {
		j := ended(b, "bare", fabric, 2, "--link", "ether", "--timeout", "1m")
		b.ReportMetric(float64(j.get("mpi")), "ns-mpi")
		b.ReportMetric(float64(j.get("bare")), "ns-bare")
		b.ReportMetric(float64(j.get("mpi"))/float64(j.get("bare")), "ratio")
	})
}
