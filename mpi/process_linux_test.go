package mpi_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"sync/atomic"
	"syscall"
	"testing"
	"time"
	"unsafe"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/net/bpf"
	"golang.org/x/sys/unix"

	"github.com/weftmpi/weft/internal/rig"
	"github.com/weftmpi/weft/mpi"
)

// These tests need ranks that are processes. A program that finds something wrong returns an error.

func init() {
	maps.Copy(programs, map[string]func(*mpi.Comm) error{
		"wrong tag": wrongTag, "listener": listener, "calls": someCalls, "allocations": allocations,
		"no attach": withoutAttach, "flood": flood, "huge": huge, "idle": idle, "scale": scale,
		"any source": func(c *mpi.Comm) error {
			if c.Rank() > 0 {
				return nil
			}
			return errorOf(mpi.Recv(c, []int{0}, mpi.AnySource, 0))
		},
	})
}

func passes(t *testing.T, program string, ranks int, flags ...string) {
	t.Helper()
	require.Equal(t, rig.Result{}, launch(t, program, ranks, flags...))
}

func wrongTag(c *mpi.Comm) error {
	if c.Rank() == 0 {
		return errorOf(mpi.Recv(c, []int{0}, 1%c.Size(), 1))
	}
	if c.Rank() == 1 {
		_ = mpi.Send(c, []int{0}, 0, 2)
	}
	return c.Barrier()
}

const wrongTagReport = `  rank 0: Recv at process_linux_test.go:\d+ on the world: waits for a message with tag 1 from rank 1
      near miss: a message of 8 bytes with tag 2 from rank 1
`

func TestDeadlockIsReported(t *testing.T) {
	t.Parallel()
	r := launch(t, "wrong tag", 4, "--deadlock-after", "200ms", "--on-deadlock", "abort")
	assert.Equal(t, 1, r.Status)
	assert.Regexp(t, `^gorun: deadlock: every rank has been blocked for 200ms, with nothing in flight\n`+wrongTagReport+
		`  ranks 1-3: Barrier at .* for rank 0\n  cycle: 0 -> 1 -> 0\ngorun: the job was ended`, r.Stderr)
}

func TestDeadlockAcrossHostsLeavesTheJobRunning(t *testing.T) {
	t.Parallel()
	if !rig.Isolated(t) {
		return
	}
	cmd := rig.GorunCommand(t, "--emulate", "3", "--deadlock-after", "200ms", "-x", programVariable+"=wrong tag", os.Args[0])
	assert.Equal(t, 143, interruptWhen(t, cmd, wrongTagReport+"(?s).*left as it is"))
}

func TestTimeoutReportsFirst(t *testing.T) {
	t.Parallel()
	// The timeout has to outlast start-up, which on a busy machine takes as long as it takes.
	for timeout := 500 * time.Millisecond; ; timeout *= 2 {
		r := launch(t, "wrong tag", 2, "--timeout", timeout.String())
		require.Equal(t, 124, r.Status)
		if strings.Contains(r.Stderr, "cycle") || timeout > 10*time.Second {
			require.Regexp(t, "^gorun: the state of the ranks after .*\n"+wrongTagReport, r.Stderr)
			return
		}
	}
}

func TestDeadlockWithoutLauncher(t *testing.T) {
	t.Parallel()
	cmd := rig.Command(t, os.Args[0])
	cmd.Env = append(os.Environ(), programVariable+"=wrong tag", "WEFT_DEADLOCK_AFTER=100ms", "WEFT_ON_DEADLOCK=abort")
	r := rig.Start(t, cmd)()
	assert.Equal(t, 1, r.Status)
	assert.Contains(t, r.Stderr, "cycle: 0 -> 0")
}

func TestRankReportsForItselfUnderHydra(t *testing.T) {
	t.Parallel()
	if !rig.Isolated(t) {
		return
	}
	cmd := rig.Command(t, rig.Tool(t, "mpiexec.hydra"), "-localhost", "127.0.0.1", "-n", "2", os.Args[0])
	cmd.Env = append(os.Environ(), programVariable+"=wrong tag", "WEFT_DEADLOCK_AFTER=100ms")
	interruptWhen(t, cmd, wrongTagReport)
}

// interruptWhen runs a job until its error output matches a pattern, and returns its exit status.
func interruptWhen(t *testing.T, cmd *exec.Cmd, pattern string) int {
	log := must(os.Create(filepath.Join(t.TempDir(), "log")))(t)
	defer log.Close()
	cmd.Stderr = log
	wait := rig.Start(t, cmd)
	require.EventuallyWithT(t, func(t *assert.CollectT) {
		assert.Regexp(t, pattern, string(must(os.ReadFile(log.Name()))(t)))
	}, time.Minute, 10*time.Millisecond)
	require.NoError(t, cmd.Process.Signal(syscall.SIGTERM))
	return wait().Status
}

// listener has every rank blocked in a call, while a goroutine of rank 0 first computes and then sleeps.
func listener(c *mpi.Comm) error {
	if c.Rank() == 0 {
		go func() {
			var stop atomic.Bool
			time.AfterFunc(400*time.Millisecond, func() { stop.Store(true) })
			for !stop.Load() {
				runtime.Gosched()
			}
			time.Sleep(400 * time.Millisecond)
			_ = errors.Join(mpi.SendValue(c, 1, 1, 0), mpi.SendValue(c, 1, 0, 0))
		}()
	}
	return errorOf(mpi.Recv(c, []int{0}, 0, 0))
}

func TestNoAbortWhileAGoroutineCanAct(t *testing.T) {
	t.Parallel()
	r := launch(t, "listener", 2, "--deadlock-after", "50ms", "--on-deadlock", "abort")
	assert.Zero(t, r.Status)
	assert.NotContains(t, r.Stderr, "deadlock")
}

func TestAnySourceAfterAllHaveFinalized(t *testing.T) {
	r := launch(t, "any source", 3)
	assert.Equal(t, 1, r.Status)
	assert.Contains(t, r.Stderr, "every other rank has called Finalize")
}

func someCalls(c *mpi.Comm) error {
	left, right := neighbours(c)
	buf := make([]float64, 100)
	for range 5 {
		_ = mpi.Send(c, buf, right, 0)
		_, _ = mpi.Recv(c, buf, left, 0)
		_ = mpi.Allreduce(c, buf[:2], buf[:2], mpi.Sum)
	}
	return nil
}

func TestProfileAndTrace(t *testing.T) {
	if !rig.Isolated(t) {
		return
	}
	path := filepath.Join(t.TempDir(), "trace.json")
	r := launch(t, "calls", 4, "--emulate", "2", "--profile", "--trace", path)
	require.Zero(t, r.Status, r.Stderr)
	for _, line := range []string{
		`Send +20 +16000 `, `Recv +20 +16000 `, `Allreduce +20 +320 `, `outside calls`, `imbalance`, `retransmitted`,
		`ships: among ranks 2-3`, `slurpoe: from ranks 0-1 to ranks 2-3`,
	} {
		assert.Regexp(t, line, r.Stderr)
	}
	var trace struct {
		TraceEvents []struct {
			Ph, Name string
			Pid      int
			Ts       float64
		}
	}
	require.NoError(t, json.Unmarshal(must(os.ReadFile(path))(t), &trace))
	calls := map[int]int{}
	for _, e := range trace.TraceEvents {
		if e.Ph == "X" {
			calls[e.Pid]++
			assert.Positive(t, e.Ts)
		}
	}
	assert.Equal(t, map[int]int{1: 15, 2: 15, 3: 15, 4: 15}, calls)
}

func allocations(c *mpi.Comm) error {
	a, b, peer := make([]float64, 1), make([]float64, 1), 1-c.Rank()
	own, err := mpi.NewWindow(c, make([]float64, 1))
	allocated, _ := mpi.AllocWindow[float64](c, 1)
	_, _ = own.LockAll(), allocated.LockAll()
	for _, call := range []struct {
		name string
		f    func()
	}{
		{"Send and Recv", func() { _ = mpi.Send(c, a, peer, 0); _, _ = mpi.Recv(c, b, peer, 0) }},
		{"Isend and Irecv", func() { _ = mpi.WaitAll(mpi.Irecv(c, b, mpi.AnySource, 0), mpi.Isend(c, a, peer, 0)) }},
		{"Allreduce", func() { _ = mpi.Allreduce(c, a, b, mpi.Sum); _, _ = mpi.AllreduceValue(c, 1, mpi.Max) }},
		{"Barrier that wakes a rank", func() {
			if c.Rank() == 1 && allocated.Shared(peer) != nil {
				time.Sleep(2 * time.Millisecond)
			}
			_ = c.Barrier()
		}},
		{"Put", func() {
			_, _, _, _ = own.Put(a, peer, 0), own.Flush(peer), allocated.Put(a, peer, 0), allocated.Flush(peer)
		}},
	} {
		if n := testing.AllocsPerRun(500, call.f); n != 0 {
			err = errors.Join(err, fmt.Errorf("%s: %v allocations", call.name, n))
		}
	}
	return errors.Join(err, own.UnlockAll(), allocated.UnlockAll())
}

func TestShortCallsAllocateNothing(t *testing.T) {
	if rig.Race {
		t.Skip("the race detector makes sync.Pool drop its items")
	}
	if !rig.Isolated(t) {
		return
	}
	passes(t, "allocations", 2)
	for name := range fabrics {
		passes(t, "allocations", 2, "--emulate", "2", "--transport", name)
	}
}

// withoutAttach runs the suite after seccomp has begun to refuse cross-memory attach to the odd ranks:
// rank 1 from the start, and rank 3 once it has seen it work.
func withoutAttach(c *mpi.Comm) error {
	if c.Rank() == 1 {
		if err := refuseAttach(); err != nil {
			return err
		}
	}
	everySize(reporter{c.Rank(), func(err error) { panic(err) }}, c)
	if c.Rank() == 3 {
		if err := refuseAttach(); err != nil {
			return err
		}
	}
	return suiteProgram(c)
}

func refuseAttach() error {
	filter, err := bpf.Assemble([]bpf.Instruction{
		bpf.LoadAbsolute{Size: 4},
		bpf.JumpIf{Val: unix.SYS_PROCESS_VM_READV, SkipTrue: 2},
		bpf.JumpIf{Val: unix.SYS_PROCESS_VM_WRITEV, SkipTrue: 1},
		bpf.RetConstant{Val: unix.SECCOMP_RET_ALLOW},
		bpf.RetConstant{Val: unix.SECCOMP_RET_ERRNO | uint32(unix.EPERM)},
	})
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	program := unix.SockFprog{Len: uint16(len(filter)), Filter: (*unix.SockFilter)(unsafe.Pointer(&filter[0]))}
	err = errors.Join(err, unix.Prctl(unix.PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0))
	if _, _, errno := unix.Syscall(unix.SYS_SECCOMP, unix.SECCOMP_SET_MODE_FILTER, unix.SECCOMP_FILTER_FLAG_TSYNC, uintptr(unsafe.Pointer(&program))); errno != 0 {
		return errno
	}
	return err
}

func TestAttachRefusedAndTinyDevShm(t *testing.T) {
	if !rig.Isolated(t) {
		return
	}
	cmd := rig.Command(t, "sh", "-c", `mount -t tmpfs -o size=1m none /dev/shm && exec "$@"`, "sh",
		rig.Build(t, "cmd/gorun"), "-n", "4", "-x", programVariable+"=no attach", os.Args[0])
	cmd.SysProcAttr = &unix.SysProcAttr{Unshareflags: unix.CLONE_NEWNS}
	require.Equal(t, rig.Result{Stdout: "0123"}, rig.Start(t, cmd)())
}

// status returns one of the process's figures in kilobytes.
func status(name string) (kilobytes int) {
	text, _ := os.ReadFile("/proc/self/status")
	_, rest, _ := strings.Cut(string(text), name+":")
	_, _ = fmt.Sscan(rest, &kilobytes)
	return kilobytes
}

func flood(c *mpi.Comm) error {
	count, buf := 10_000_000, []int{0}
	if rig.Race {
		count /= 100
	}
	if c.Rank() == 1 {
		time.Sleep(300 * time.Millisecond)
	}
	for i := range count {
		if c.Rank() == 0 {
			buf[0] = i
			_ = mpi.Send(c, buf, 1, 0)
		} else if _, _ = mpi.Recv(c, buf, 0, 0); buf[0] != i {
			return fmt.Errorf("message %d is %d", i, buf[0])
		}
	}
	var stats runtime.MemStats
	if runtime.ReadMemStats(&stats); stats.HeapSys > 32<<20 {
		return fmt.Errorf("the heap has grown to %d bytes", stats.HeapSys)
	}
	return nil
}

func TestFloodOfShortMessages(t *testing.T) { passes(t, "flood", 2) }

// huge moves more than 2^31 bytes at a time. It marks only some of them, so a sender's pages stay untouched.
func huge(c *mpi.Comm) error {
	const n, step = 1<<31 + 1<<16, 1 << 26
	buf, err := unix.Mmap(-1, 0, 2*n, unix.PROT_READ|unix.PROT_WRITE, unix.MAP_PRIVATE|unix.MAP_ANONYMOUS|unix.MAP_NORESERVE)
	if err != nil {
		return err
	}
	_ = unix.Madvise(buf, unix.MADV_HUGEPAGE)
	part := buf[c.Rank()*n:][:n] // rank 0's own block of a gather, or rank 1's
	into := buf[n:]
	w, _ := mpi.NewWindow(c, into)
	for i, move := range []func(){
		func() {
			_, _ = mpi.Sendrecv(c, part, []int{mpi.ProcNull, 0}[c.Rank()], 0, into, []int{1, mpi.ProcNull}[c.Rank()], 0)
		},
		func() { _ = mpi.Bcast(c, into, 1) },
		func() { _ = mpi.Gather(c, part, buf, 0) },
		func() {
			_ = w.Fence()
			_ = w.Put(into, []int{mpi.ProcNull, 0}[c.Rank()], 0)
			_ = w.Fence()
		},
	} {
		for at := n - 1; at >= 0 && c.Rank() == 1; at -= step {
			into[at] = byte(at/step + i + 1)
		}
		move()
		for at := n - 1; at >= 0; at -= step {
			if into[at] != byte(at/step+i+1) {
				return fmt.Errorf("move %d: byte %d is wrong", i, at)
			}
		}
	}
	return w.Free()
}

func TestBeyondTwoGibibytes(t *testing.T) {
	var machine unix.Sysinfo_t
	if require.NoError(t, unix.Sysinfo(&machine)); machine.Totalram*uint64(machine.Unit) < 6<<30 {
		rig.Missing(t, "needs 6 GiB of memory")
	}
	passes(t, "huge", 2)
}

// idle counts how often a waiting rank is woken, which unlike its processor time does not depend on the machine.
func idle(c *mpi.Comm) error {
	var before, after unix.Rusage
	_ = c.Barrier()
	if c.Rank() == 0 {
		time.Sleep(time.Second)
	}
	_ = unix.Getrusage(unix.RUSAGE_SELF, &before)
	_ = c.Barrier()
	_ = unix.Getrusage(unix.RUSAGE_SELF, &after)
	if woken := after.Nvcsw - before.Nvcsw; c.Rank() > 0 && (woken == 0 || woken > 500) {
		return fmt.Errorf("slept %d times", woken)
	}
	return nil
}

func TestWaitingRanksSleep(t *testing.T) {
	t.Parallel()
	passes(t, "idle", 2)
}

func scale(c *mpi.Comm) error {
	left, right := neighbours(c)
	got := []int{0}
	_ = c.Barrier()
	sum, _ := mpi.AllreduceValue(c, c.Rank(), mpi.Sum)
	_, _ = mpi.Sendrecv(c, []int{c.Rank()}, right, 0, got, left, 0)
	if got[0] != left || sum != c.Size()*(c.Size()-1)/2 {
		return fmt.Errorf("got %d from the left, and the sum %d", got[0], sum)
	}
	if own := status("RssAnon") + status("RssShmem"); !rig.Race && (own == 0 || own > 16<<10) {
		return fmt.Errorf("this rank has %d KiB", own)
	}
	return nil
}

func TestFiveHundredAndTwelveRanks(t *testing.T) {
	ranks := 512
	if rig.Race {
		ranks = 64 // each takes ten times the memory
	}
	passes(t, "scale", ranks)
}
