package trial

import (
	"bytes"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"github.com/vishvananda/netlink"

	"github.com/weftmpi/weft/internal/rig"
	"github.com/weftmpi/weft/mpi"
)

// This binary is also the ranks of the jobs that it tests. The two sides signal to each other with marks,
// which are links in a folder, so that a signal gets through whatever is done to the job.

const (
	programVariable = "WEFT_TRIAL_PROGRAM"
	marksVariable   = "WEFT_TRIAL_MARKS"
)

var (
	fabrics    = []string{"slurpoe", "clux", "elbrus"}
	transports = append([]string{"ships"}, fabrics...)
)

// programs are what this binary can be as a rank.
var programs = map[string]func(*mpi.Comm, marks) error{}

func TestMain(m *testing.M) {
	if name := os.Getenv(programVariable); name != "" {
		mpi.Main(func(c *mpi.Comm) error {
			folder := marks(os.Getenv(marksVariable))
			folder.set(fmt.Sprint("rank", c.Rank()), os.Getpid())
			folder.set(fmt.Sprint("agent", c.Rank()), os.Getppid())
			return programs[name](c, folder)
		})
		return
	}
	_ = flag.Set("test.parallel", "8") // the tests mostly wait
	m.Run()
}

func second[T any](_ T, err error) error { return err }

// marks keep their values as the targets of symbolic links: replacing a file would wait for the disk.
type marks string

func (m marks) set(name string, value int) {
	path := filepath.Join(string(m), name)
	if os.Symlink(strconv.Itoa(value), path+".new") != nil || os.Rename(path+".new", path) != nil {
		panic("cannot write " + path)
	}
}

// get returns zero for a mark that is not set.
func (m marks) get(name string) int {
	text, _ := os.Readlink(filepath.Join(string(m), name))
	value, _ := strconv.Atoi(text)
	return value
}

const lookEvery = 10 * time.Millisecond

// await is for ranks, which the test ends if the mark never comes.
func (m marks) await(name string) {
	for m.get(name) == 0 {
		time.Sleep(lookEvery)
	}
}

// job is a program under gorun. Its Cluster has namespaces only if it is emulated.
type job struct {
	*rig.Cluster
	marks
	t testing.TB
}

func jobFlags(t testing.TB, program string, flags []string) (marks, []string) {
	folder := t.TempDir()
	return marks(folder), slices.Concat(flags, []string{"-x", programVariable + "=" + program, "-x", marksVariable + "=" + folder})
}

// start runs a program on this host.
func start(t testing.TB, program string, flags ...string) *job {
	folder, flags := jobFlags(t, program, flags)
	cluster := &rig.Cluster{Wait: rig.Start(t, rig.GorunCommand(t, append(flags, os.Args[0])...))}
	t.Cleanup(func() { cluster.Wait() })
	return &job{cluster, folder, t}
}

// emulate prepares a program with a host for each rank. Release starts it.
func emulate(t testing.TB, program, fabric string, hosts int, flags ...string) *job {
	folder, flags := jobFlags(t, program, append([]string{"--emulate", strconv.Itoa(hosts), "--transport", fabric}, flags...))
	return &job{rig.Emulate(t, flags, os.Args[0]), folder, t}
}

// three runs a program on three ranks, which share a host only if the transport needs that.
func three(t testing.TB, program, transport string, flags ...string) *job {
	if transport == "ships" {
		return start(t, program, append(flags, "-n", "3")...)
	}
	j := emulate(t, program, transport, 3, flags...)
	j.Release()
	return j
}

// on runs a test once for each of some transports, all at once and in a namespace of their own.
func on(t *testing.T, transports []string, test func(t *testing.T, transport string)) {
	if t.Parallel(); rig.Isolated(t) {
		together(t, transports, test)
	}
}

// earlyOn is on for a test that takes long, and so should not be the last to start.
func earlyOn(t *testing.T, transports []string, test func(t *testing.T, transport string)) {
	if rig.IsolatedEarly(t) {
		together(t, transports, test)
	}
}

func together(t *testing.T, transports []string, test func(t *testing.T, transport string)) {
	for _, name := range transports {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			test(t, name)
		})
	}
}

// until waits for a mark to reach a value, and returns it. It fails if the job ends first.
func (j *job) until(name string, least int) int {
	j.t.Helper()
	ended := make(chan rig.Result, 1)
	go func() { ended <- j.Wait() }()
	for j.get(name) < least {
		select {
		case r := <-ended:
			require.GreaterOrEqual(j.t, j.get(name), least, "the job ended before the mark %q: %+v", name, r)
		case <-time.After(lookEvery):
		}
	}
	return j.get(name)
}

// process returns the process of a rank, or of its agent.
func (j *job) process(role string, rank int) *os.Process {
	j.t.Helper()
	p, err := os.FindProcess(j.until(fmt.Sprint(role, rank), 1))
	require.NoError(j.t, err)
	return p
}

// freeze stops a process, and returns once all its threads have stopped. They run on until the one that is
// to take the signal has had its turn.
func freeze(p *os.Process) error {
	if err := p.Signal(syscall.SIGSTOP); err != nil {
		return err
	}
	running := func(thread string) bool { return !slices.Contains([]string{"T", "Z"}, state(thread)) }
	for ; ; time.Sleep(lookEvery) {
		threads, _ := filepath.Glob(fmt.Sprintf("/proc/%d/task/*", p.Pid)) // the pattern is valid
		if !slices.ContainsFunc(threads, running) {
			return nil
		}
	}
}

// state returns the letter that the stat file in a folder of /proc shows. What has gone counts as a zombie.
func state(folder string) string {
	stat, _ := os.ReadFile(filepath.Join(folder, "stat"))
	if len(stat) == 0 {
		return "Z"
	}
	return string(stat[bytes.LastIndexByte(stat, ')')+2])
}

// succeeds waits for the job's end, and returns its error output.
func (j *job) succeeds() string {
	j.t.Helper()
	r := j.Wait()
	require.Zero(j.t, r.Status, r.Stderr)
	return r.Stderr
}

// leavesNothing checks that the ranks and their agents are gone, or wait only to be reaped.
func (j *job) leavesNothing(ranks int) {
	j.t.Helper()
	for rank := range ranks {
		for _, role := range []string{"rank", "agent"} {
			folder := fmt.Sprint("/proc/", j.get(fmt.Sprint(role, rank)))
			require.Eventually(j.t, func() bool { return state(folder) == "Z" }, 20*time.Second, lookEvery, "%s %d is still there", role, rank)
		}
	}
}

// port is the switch's end of a host's cable.
func (j *job) port(host int) netlink.Link { return j.Switch.Link(fmt.Sprintf("host%d-eth0", host)) }

// partition keeps the switch from forwarding to or from a host, whose interface notices nothing.
func (j *job) partition(host int) { require.NoError(j.t, j.Switch.LinkSetNoMaster(j.port(host))) }

// slowRate is the speed of a throttled port, in bytes per second.
const slowRate = 100e6 / 8

// throttle makes the switch's port towards a host slow, with a buffer of 64 KiB.
func (j *job) throttle(host int) {
	attrs := netlink.QdiscAttrs{LinkIndex: j.port(host).Attrs().Index, Parent: netlink.HANDLE_ROOT}
	bucket := &netlink.Tbf{QdiscAttrs: attrs, Rate: slowRate, Limit: 64 << 10, Buffer: netlink.Xmittime(slowRate, 32<<10)}
	require.NoError(j.t, j.Switch.QdiscAdd(bucket))
}

// counter returns a column of a transport's line in the output of --profile.
func counter(t testing.TB, profile, transport string, column int) int {
	t.Helper()
	for line := range strings.Lines(profile) {
		if fields := strings.Fields(line); len(fields) == 5 && fields[0] == transport {
			n, err := strconv.Atoi(fields[column])
			require.NoError(t, err)
			return n
		}
	}
	require.Fail(t, "the profile has no counters", profile)
	return 0
}

// The columns of the counters.
const (
	retransmitted = 3
	rejected      = 4
)
