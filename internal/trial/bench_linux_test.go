package trial

import (
	"errors"
	"fmt"
	"os"
	"runtime"
	"slices"
	"strconv"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/weftmpi/weft/internal/rig"
	"github.com/weftmpi/weft/mpi"
)

// Each benchmark runs a whole job, and enters its namespaces:
//
//	go test -exec 'unshare -Urn' -run - -bench . -benchtime 1x ./internal/trial

func init() {
	programs["stream"], programs["wait"], programs["compute"] = stream, wait, compute
}

func each(b *testing.B, names []string, measure func(b *testing.B, name string)) {
	for _, name := range names {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				measure(b, name)
			}
			b.ReportMetric(0, "ns/op")
		})
	}
}

// ended runs a program to its end: on one host for ships, and else with a host for each rank.
func ended(b *testing.B, program, transport string, ranks int, flags ...string) *job {
	if transport != "ships" {
		flags = append(flags, "--emulate", strconv.Itoa(ranks))
	}
	j := start(b, program, append([]string{"-n", strconv.Itoa(ranks), "--transport", transport}, flags...)...)
	j.succeeds()
	return j
}

func BenchmarkEndOfAJobWithAKilledRank(b *testing.B) {
	each(b, transports, func(b *testing.B, transport string) {
		j := busy(b, transport)
		rank, start := j.process("rank", 1), time.Now()
		require.NoError(b, rank.Kill())
		require.Equal(b, 137, j.Wait().Status)
		b.ReportMetric(time.Since(start).Seconds()*1e3, "ms")
	})
}

func BenchmarkSixteenSendersIntoASlowPort(b *testing.B) {
	each(b, fabrics, func(b *testing.B, fabric string) {
		b.ReportMetric(100*float64(sixteenIntoOne(b, fabric, 1<<20).get("rate"))/slowRate, "%-of-port")
	})
}

// stream marks the bytes per second of long messages from rank 1 to rank 0.
func stream(c *mpi.Comm, m marks) (err error) {
	const count = 100
	buf, start := make([]byte, 4<<20), time.Now()
	for i := -5; i < count && err == nil; i++ {
		if i == 0 {
			start = time.Now()
		}
		if c.Rank() == 1 {
			err = mpi.Send(c, buf, 0, 0)
		} else {
			err = second(mpi.Recv(c, buf, 1, 0))
		}
	}
	m.set(fmt.Sprint("rate", c.Rank()), int(count*float64(len(buf))/time.Since(start).Seconds()))
	return err
}

// On udp the switch drops whole trains of frames, and on ether single ones.
func BenchmarkBulkAtOnePercentLoss(b *testing.B) {
	for _, link := range []string{"udp", "ether"} {
		b.Run(link, func(b *testing.B) {
			each(b, fabrics, func(b *testing.B, fabric string) {
				clean := float64(ended(b, "stream", fabric, 2, "--link", link).get("rate0"))
				lossy := float64(ended(b, "stream", fabric, 2, "--link", link, "--loss", "1").get("rate0"))
				b.ReportMetric(clean/1e6, "MB/s-clean")
				b.ReportMetric(100*lossy/clean, "%-of-clean")
			})
		})
	}
}

const waitTime = 5 * time.Second

func processorTime() time.Duration {
	var usage syscall.Rusage
	_ = syscall.Getrusage(syscall.RUSAGE_SELF, &usage) // which cannot fail with these arguments
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}

// wait has ranks wait for rank 0 in a receive, a barrier and a lock, and marks their processor time.
func wait(c *mpi.Comm, m marks) error {
	w, err := mpi.AllocWindow[byte](c, 1)
	if err == nil && c.Rank() == 0 {
		err = w.Lock(0, mpi.Exclusive)
	}
	if err := errors.Join(err, c.Barrier()); err != nil {
		return err
	}
	before := processorTime()
	switch c.Rank() {
	case 0:
		time.Sleep(waitTime)
		err = errors.Join(mpi.SendValue(c, 0, 1, 0), w.Unlock(0))
	case 1:
		err = second(mpi.Recv(c, []int{0}, 0, 0))
	case 2:
		err = errors.Join(w.Lock(0, mpi.Exclusive), w.Unlock(0))
	}
	err = errors.Join(err, c.Barrier())
	m.set(fmt.Sprint("used", c.Rank()), int(processorTime()-before))
	return errors.Join(err, w.Free())
}

func BenchmarkWaitingFiveSeconds(b *testing.B) {
	each(b, transports, func(b *testing.B, transport string) {
		j := ended(b, "wait", transport, 4)
		for i, call := range []string{"Recv", "Lock", "Barrier"} {
			b.ReportMetric(100*float64(j.get(fmt.Sprint("used", 1+i)))/float64(waitTime), "%-core-in-"+call)
		}
	})
}

func spin(d time.Duration) {
	for start := time.Now(); time.Since(start) < d; { //nolint:revive // the loop is the work
	}
}

// compute has every rank compute all the time, but for rank 0's calls. That marks how long they take.
func compute(c *mpi.Comm, m marks) error {
	const tries, spell = 11, 100 * time.Millisecond
	long, short := slices.Repeat([]byte{1}, 16<<20), make([]byte, 8)
	w, err := mpi.NewWindow(c, make([]byte, len(short)))
	if err == nil {
		err = w.Fence()
	}
	times := map[string][]time.Duration{}
	timed := func(name string, call func() error) {
		spin(spell / 10)
		start := time.Now()
		err = errors.Join(err, call())
		times[name] = append(times[name], time.Since(start))
	}
	for try := 0; try < tries && err == nil; try++ {
		var sent mpi.Request
		if err = c.Barrier(); c.Rank() == 0 {
			timed("Get", func() error { return second(w.Rget(short, 1, 0).Wait()) })
			timed("Recv", func() error { return second(mpi.Recv(c, long, 1, 0)) })
			continue
		}
		if c.Rank() == 1 {
			sent = mpi.Isend(c, long, 0, 0)
		}
		spin(spell)
		err = errors.Join(err, mpi.WaitAll(sent))
	}
	for name, all := range times {
		slices.Sort(all)
		m.set(name+"-median", int(all[len(all)/2]))
		m.set(name+"-worst", int(all[len(all)-1]))
	}
	return errors.Join(err, w.Fence(), w.Free())
}

func BenchmarkTransfersFromAComputingRank(b *testing.B) {
	const refused = "ships-without-attach"
	for _, ranks := range []int{max(runtime.NumCPU(), 2), runtime.NumCPU() + 2} {
		b.Run(fmt.Sprint(ranks, "-ranks"), func(b *testing.B) {
			each(b, append([]string{refused}, transports...), func(b *testing.B, transport string) {
				var j *job
				if transport == refused { // the kernel refuses it between user namespaces
					folder, flags := jobFlags(b, "compute", []string{"-n", strconv.Itoa(ranks)})
					r := rig.Gorun(b, append(flags, rig.Tool(b, "unshare"), "-Ur", os.Args[0])...)
					require.Zero(b, r.Status, r.Stderr)
					j = &job{marks: folder}
				} else {
					j = ended(b, "compute", transport, ranks)
				}
				for _, name := range []string{"Get-median", "Get-worst", "Recv-median", "Recv-worst"} {
					b.ReportMetric(float64(j.get(name))/1e6, "ms-"+name)
				}
			})
		})
	}
}
