package trial

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"slices"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/weftmpi/weft/mpi"
)

func init() {
	programs["traffic"], programs["forsaken"], programs["unheard"], programs["incast"] = runTraffic, forsaken, unheard, incast
	programs["bystanders"] = bystanders
}

// runTraffic runs rounds until the test says to stop.
func runTraffic(c *mpi.Comm, m marks) (err error) {
	traffic := NewTraffic(c, 1, 512<<10)
	for stop := 0; stop == 0 && err == nil; {
		if err = traffic.Round(); err == nil {
			m.set(fmt.Sprint("rounds", c.Rank()), traffic.Rounds)
			time.Sleep(lookEvery) // other jobs run beside this one
			stop, err = mpi.BcastValue(c, m.get("stop"), 0)
		}
	}
	return err
}

// advance waits until rank 0 has finished some more rounds of traffic.
func (j *job) advance(rounds int) {
	j.t.Helper()
	j.until("rounds0", j.get("rounds0")+rounds)
}

// finish lets the traffic run for some more rounds and end, and returns the job's error output.
func (j *job) finish(rounds int) string {
	j.t.Helper()
	j.advance(rounds)
	j.set("stop", 1)
	return j.succeeds()
}

// busy returns a job whose three ranks have begun their traffic.
func busy(t testing.TB, transport string, flags ...string) *job {
	j := three(t, "traffic", transport, flags...)
	j.advance(1)
	return j
}

func TestAKilledRankEndsTheJobAndIsNamed(t *testing.T) {
	on(t, transports, func(t *testing.T, transport string) {
		j := busy(t, transport)
		require.NoError(t, j.process("rank", 1).Kill())
		r := j.Wait()
		assert.Equal(t, 137, r.Status)
		assert.Regexp(t, `^gorun: rank 1 on \S+ died of signal 9.*\n$`, r.Stderr)
		j.leavesNothing(3)
	})
}

// impatient is long enough for a busy machine to get through start-up.
var impatient = []string{"--peer-timeout", "3s"}

func TestADeadHostEndsTheJob(t *testing.T) {
	earlyOn(t, fabrics, func(t *testing.T, fabric string) {
		j := busy(t, fabric, impatient...)
		// Nothing on a dead host answers, and none of its connections is closed.
		require.NoError(t, freeze(j.process("agent", 2)))
		require.NoError(t, freeze(j.process("rank", 2)))
		j.partition(2)
		r := j.Wait()
		assert.Equal(t, 1, r.Status)
		assert.Regexp(t, `rank 2 of the job: .*`+mpi.ErrPeerLost.Error(), r.Stderr)
		j.leavesNothing(3)
	})
}

// waits are ways to depend on rank 0. Each is taken by a rank of its own, which has to notice for itself.
var waits = map[string]func(*mpi.Comm, *mpi.Window[byte]) error{
	"Recv":      func(c *mpi.Comm, _ *mpi.Window[byte]) error { return second(mpi.Recv(c, []byte{0}, 0, 0)) },
	"long Send": func(c *mpi.Comm, _ *mpi.Window[byte]) error { return mpi.Send(c, make([]byte, 1<<20), 0, 0) },
	"Bcast":     func(c *mpi.Comm, _ *mpi.Window[byte]) error { return mpi.Bcast(c, []byte{0}, 0) },
	"Lock":      func(_ *mpi.Comm, w *mpi.Window[byte]) error { return w.Lock(0, mpi.Shared) },
	"Get":       func(_ *mpi.Comm, w *mpi.Window[byte]) error { return second(w.Rget([]byte{0}, 0, 0).Wait()) },
	"any source": func(c *mpi.Comm, _ *mpi.Window[byte]) error {
		return second(mpi.Probe[byte](c, mpi.AnySource, 0))
	},
	"Test loop": func(c *mpi.Comm, _ *mpi.Window[byte]) error {
		for r := mpi.Irecv(c, []byte{0}, 0, 0); ; time.Sleep(lookEvery) {
			if complete, _, err := r.Test(); complete {
				return err
			}
		}
	},
	"Iprobe loop": func(c *mpi.Comm, _ *mpi.Window[byte]) error {
		for ; ; time.Sleep(lookEvery) {
			if _, _, err := mpi.Iprobe[byte](c, mpi.AnySource, 0); err != nil {
				return err
			}
		}
	},
}

func forsaken(world *mpi.Comm, m marks) error {
	names := slices.Sorted(maps.Keys(waits))
	var pair *mpi.Comm
	w, err := mpi.NewWindow(world.Recoverable(), []byte{0})
	if err == nil {
		err = w.Fence()
	}
	if err == nil && world.Rank() > 0 {
		pair, err = world.Recoverable().Create(mpi.Group{0, world.Rank()})
	}
	if err != nil {
		return err
	}
	m.set(fmt.Sprint("ready", world.Rank()), 1)
	if m.await("cut"); world.Rank() > 0 {
		name := names[world.Rank()-1]
		if err := waits[name](pair, w); !errors.Is(err, mpi.ErrPeerLost) {
			return fmt.Errorf("%s ended with: %w", name, err)
		}
		m.set(name, 1)
	}
	m.await("stop")
	return errors.New("the end")
}

func TestAPartitionEndsEveryKindOfWait(t *testing.T) {
	on(t, fabrics, func(t *testing.T, fabric string) {
		j := emulate(t, "forsaken", fabric, 1+len(waits), append(impatient, "--timeout", "40s")...)
		j.Release()
		for rank := range j.Hosts {
			j.until(fmt.Sprint("ready", rank), 1)
		}
		j.partition(0)
		j.set("cut", 1)
		for name := range waits {
			j.until(name, 1)
		}
		j.set("stop", 1)
		assert.Contains(t, j.Wait().Stderr, "the end")
		j.leavesNothing(len(j.Hosts))
	})
}

// indirectWaits depend on rank 2 although they do not name it, or not first. It holds the lock on rank 0.
var indirectWaits = map[string]func(*mpi.Comm, *mpi.Window[byte]) error{
	"Lock":        waits["Lock"],
	"any source":  waits["any source"],
	"Iprobe loop": waits["Iprobe loop"],
	"WaitAny": func(c *mpi.Comm, _ *mpi.Window[byte]) error {
		_, _, err := mpi.WaitAny([]mpi.Request{mpi.Irecv(c, []byte{0}, 1-c.Rank(), 0), mpi.Irecv(c, []byte{0}, 2, 0)})
		return err
	},
}

// bystanders has ranks 0 and 1 take the marked one of the indirectWaits, before and after they know of the
// loss. It makes no window without need, since a rank that has once been waited for stays under watch.
func bystanders(world *mpi.Comm, m marks) (err error) {
	var w *mpi.Window[byte]
	if m.get("Lock") > 0 {
		if w, err = mpi.NewWindow(world.Recoverable(), []byte{0}); err == nil && world.Rank() == 2 {
			err = w.Lock(0, mpi.Exclusive)
		}
	}
	if err != nil {
		return err
	}
	m.set(fmt.Sprint("ready", world.Rank()), 1)
	m.await("cut")
	for name, wait := range indirectWaits {
		for told := 1; told <= 2 && world.Rank() < 2 && m.get(name) > 0; told++ {
			if err := wait(world.Recoverable(), w); !errors.Is(err, mpi.ErrPeerLost) {
				return fmt.Errorf("%s ended with: %w", name, err)
			}
			m.set(fmt.Sprint("told", world.Rank()), told)
		}
	}
	m.await("stop")
	return errors.New("the end")
}

func TestAPartitionEndsTheWaitsOfBystanders(t *testing.T) {
	earlyOn(t, slices.Sorted(maps.Keys(indirectWaits)), func(t *testing.T, wait string) {
		j := emulate(t, "bystanders", "slurpoe", 3, append(impatient, "--timeout", "40s")...)
		j.set(wait, 1)
		j.Release()
		for rank := range j.Hosts {
			j.until(fmt.Sprint("ready", rank), 1)
		}
		j.partition(2)
		j.set("cut", 1)
		j.until("told0", 2)
		j.until("told1", 2)
		j.set("stop", 1)
		assert.Contains(t, j.Wait().Stderr, "the end")
	})
}

// unheard has rank 1 send a short message, which returns at once, into a partition. Rank 0 waits for
// nothing, so that only the sender can tell.
func unheard(c *mpi.Comm, m marks) error {
	if err := c.Barrier(); err != nil {
		return err
	}
	m.set(fmt.Sprint("ready", c.Rank()), 1)
	if m.await("cut"); c.Rank() == 1 {
		return mpi.SendValue(c, 1, 0, 0)
	}
	return nil
}

func TestAMessageLostToAPartitionFailsFinalize(t *testing.T) {
	earlyOn(t, fabrics, func(t *testing.T, fabric string) {
		j := emulate(t, "unheard", fabric, 2, impatient...)
		j.Release()
		j.until("ready0", 1)
		j.until("ready1", 1)
		j.partition(0)
		j.set("cut", 1)
		r := j.Wait()
		assert.Equal(t, 1, r.Status)
		assert.Regexp(t, "Finalize.*"+mpi.ErrPeerLost.Error(), r.Stderr)
	})
}

// endure causes a fault in a busy job for a while, sees that the job stands still, and mends the fault.
// The fault lasts its full time only if WEFT_TRIAL_FULL is set.
func (j *job) endure(inFull time.Duration, cause, mend func() error) {
	j.t.Helper()
	if os.Getenv("WEFT_TRIAL_FULL") == "" {
		inFull = 2 * time.Second
	}
	require.NoError(j.t, cause())
	before := j.get("rounds0")
	time.Sleep(inFull)
	assert.LessOrEqual(j.t, j.get("rounds0"), before+3, "rounds went on during the fault")
	require.NoError(j.t, mend())
	assert.Empty(j.t, j.finish(3))
}

func TestAStoppedRankLosesNothing(t *testing.T) {
	on(t, transports, func(t *testing.T, transport string) {
		j := busy(t, transport, "--on-deadlock", "abort")
		rank := j.process("rank", 1)
		j.endure(20*time.Second, func() error { return freeze(rank) }, func() error { return rank.Signal(syscall.SIGCONT) })
	})
}

func TestALinkThatIsDownForAWhileLosesNothing(t *testing.T) {
	on(t, fabrics, func(t *testing.T, fabric string) {
		// Nor is it a deadlock, however long all the ranks wait.
		j := busy(t, fabric, "--on-deadlock", "abort", "--deadlock-after", "500ms")
		j.endure(5*time.Second, func() error { return j.Switch.LinkSetDown(j.port(1)) }, func() error { return j.Switch.LinkSetUp(j.port(1)) })
	})
}

func TestLossChangesNoByte(t *testing.T) {
	on(t, fabrics, func(t *testing.T, fabric string) {
		profile := busy(t, fabric, "--loss", "1", "--profile").finish(10)
		assert.Positive(t, counter(t, profile, fabric, retransmitted))
	})
}

func TestHostsWithDifferentMTUs(t *testing.T) {
	on(t, fabrics, func(t *testing.T, fabric string) {
		j := emulate(t, "traffic", fabric, 4, "--mtu", "9000")
		require.NoError(t, j.Hosts[1].LinkSetMTU(j.Hosts[1].Link("eth0"), 1400))
		require.NoError(t, j.Switch.LinkSetMTU(j.port(1), 1400))
		require.NoError(t, j.Switch.LinkSetMTU(j.port(2), 1500)) // no host knows of this one
		j.Release()
		assert.Empty(t, j.finish(5))
	})
}

// incast has all the other ranks send to rank 0 at once, and marks the bytes per second that it gets.
func incast(c *mpi.Comm, m marks) error {
	size := m.get("bytes")
	noise := NewTraffic(c, 0, size)
	if err := c.Barrier(); err != nil {
		return err
	}
	if c.Rank() > 0 {
		return mpi.Send(c, noise.noise[c.Rank():][:size], 0, 0)
	}
	got, receives := make([]byte, c.Size()*size), make([]mpi.Request, c.Size())
	start := time.Now()
	for from := 1; from < c.Size(); from++ {
		receives[from] = mpi.Irecv(c, got[from*size:][:size], from, 0)
	}
	err := mpi.WaitAll(receives...)
	m.set("rate", int(float64((c.Size()-1)*size)/time.Since(start).Seconds()))
	for from := 1; from < c.Size() && err == nil; from++ {
		err = noise.check("Irecv", got[from*size:][:size], noise.noise[from:][:size])
	}
	return err
}

// sixteenIntoOne runs incast behind a slow port, and returns the job when it has succeeded.
func sixteenIntoOne(t testing.TB, fabric string, bytes int) *job {
	j := emulate(t, "incast", fabric, 17)
	j.throttle(0)
	j.set("bytes", bytes)
	j.Release()
	assert.Empty(t, j.succeeds())
	return j
}

func TestSixteenSendersIntoASlowPort(t *testing.T) {
	earlyOn(t, fabrics, func(t *testing.T, fabric string) {
		j := sixteenIntoOne(t, fabric, 512<<10)
		queues, err := j.Switch.QdiscList(j.port(0))
		require.NoError(t, err)
		assert.Positive(t, queues[0].Attrs().Statistics.Queue.Drops, "the port's buffer never overflowed")
	})
}
