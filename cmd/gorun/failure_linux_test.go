package main

import (
	"os"
	"slices"
	"strings"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/weftmpi/weft/internal/rig"
)

func TestTheCulpritIsNamedAndGivesTheStatus(t *testing.T) {
	everyWay(t, func(t *testing.T, w way) {
		for _, c := range []struct {
			steps  string
			status int
			says   string
		}{
			{"1@exit=0 join barrier", 1, "exited without calling Init"},
			{"1@exit=1 join barrier", 1, "exited with status 1"},
			{"join 1@exit=0 barrier", 1, "exited without calling Finalize"},
			{"join 1@exit=3 barrier", 3, "exited with status 3"},
			{"join 1@abort=7 barrier", 7, "aborted with status 7: the reason"},
			{"join 1@abort=256 barrier", 1, "aborted with status 1"},
			{"join 1@abort-later=7 0@hang barrier", 7, "aborted with status 7: the reason"},
			{"join 1@panic barrier", 2, "exited with status 2"},
			{"join 1@die barrier", 137, "died of signal 9"},
			{"join finalize 1@exit=4", 4, "exited with status 4"},
		} {
			r := w.run(t, slices.Concat([]string{"-n", "3", probe(t)}, strings.Fields(c.steps))...)
			assert.Equal(t, c.status, r.Status, c.steps)
			assert.Regexp(t, `gorun: rank 1 on \S+ `+c.says, r.Stderr, c.steps)
			assert.Equal(t, 1, strings.Count(r.Stderr, "gorun:"), c.steps)
		}
	})
}

func TestAReasonIsPrintedOnceWhenAllAbort(t *testing.T) {
	t.Parallel()
	r := rig.Gorun(t, "-n", "4", probe(t), "join", "abort=5")
	assert.Equal(t, 5, r.Status)
	assert.Equal(t, 1, strings.Count(r.Stderr, "the reason"))
}

func TestAFailureAfterFinalizeLetsOthersFinish(t *testing.T) {
	t.Parallel()
	r := rig.Gorun(t, "-n", "2", probe(t), "join", "finalize", "1@exit=4", "nap=300", "print=saved")
	assert.Equal(t, 4, r.Status)
	assert.Equal(t, "saved", r.Stdout)
}

func TestNothingOutlivesTheLauncher(t *testing.T) {
	everyWay(t, func(t *testing.T, w way) {
		for _, sig := range []syscall.Signal{syscall.SIGINT, syscall.SIGTERM, syscall.SIGKILL} {
			temporary := t.TempDir()
			// Each rank is a shell, which ignores the signals, with a Weft program and another below it.
			cmd := w.command(t, "--grace", "50ms", "-x", "TMPDIR", "-n", "2", "sh", "-c",
				`trap "" INT TERM; echo $PPID; echo $$; sleep 60 & echo $!; "$0" join pid hang; :`, probe(t))
			cmd.Env = append(os.Environ(), "TMPDIR="+temporary)
			s := converse(t, cmd)
			pids := s.lines(8)
			require.NoError(t, cmd.Process.Signal(sig))
			if r := s.wait(); sig != syscall.SIGKILL {
				assert.Equal(t, 128+int(sig), r.Status, r.Stderr)
			}
			assertGone(t, pids)
			left, err := os.ReadDir(temporary)
			require.NoError(t, err)
			assert.Empty(t, left)
		}
	})
}

func TestARankThatLeftItsGroupEndsWithTheLauncher(t *testing.T) {
	t.Parallel()
	cmd := rig.GorunCommand(t, "-n", "1", rig.Tool(t, "setsid"), "-w", probe(t), "join", "pid", "hang")
	s := converse(t, cmd)
	pids := s.lines(1)
	require.NoError(t, cmd.Process.Kill())
	s.wait()
	assertGone(t, pids)
}

func TestWhatARankLeavesRunningIsEnded(t *testing.T) {
	everyWay(t, func(t *testing.T, w way) {
		assertGone(t, succeeded(t, w.run(t, "-n", "2", "sh", "-c", "sleep 600 & echo $!")))
	})
}

func TestSignalsAreForwardedAndLeaveTimeForACheckpoint(t *testing.T) {
	everyWay(t, func(t *testing.T, w way) {
		cmd := w.command(t, "--grace", "1m", "-n", "2", probe(t), "join", "signals", "1@nap=300", "print=saved\n")
		s := converse(t, cmd)
		s.lines(2)
		for _, sig := range []syscall.Signal{syscall.SIGUSR1, syscall.SIGUSR2} {
			require.NoError(t, cmd.Process.Signal(sig))
			assert.Equal(t, []string{sig.String(), sig.String()}, s.lines(2))
		}
		require.NoError(t, cmd.Process.Signal(syscall.SIGTERM))
		assert.ElementsMatch(t, []string{"terminated", "terminated", "saved", "saved"}, s.lines(4))
		assert.Equal(t, 143, s.wait().Status)
	})
}

func TestASignalEndsAJobWhoseOutputNobodyReads(t *testing.T) {
	everyWay(t, func(t *testing.T, w way) {
		cmd := w.command(t, "-n", "1", "sh", "-c", "echo $$; exec yes")
		s := converse(t, cmd)
		pids := s.lines(1)
		require.NoError(t, cmd.Process.Signal(syscall.SIGTERM))
		assert.Equal(t, 143, s.wait().Status)
		assertGone(t, pids)
	})
}

func TestTimeout(t *testing.T) {
	t.Parallel()
	r := rig.Gorun(t, "--timeout", "100ms", "-n", "2", probe(t), "join", "hang")
	assert.Equal(t, 124, r.Status)
	assert.Contains(t, r.Stderr, "timeout of 100ms")
}

func TestAPendingTimerIsNoDeadlock(t *testing.T) {
	t.Parallel()
	r := rig.Gorun(t, "-n", "2", "--on-deadlock", "abort", "--deadlock-after", "50ms", rig.Build(t, "cmd/gorun/testdata/timer"))
	assert.Zero(t, r.Status, r.Stderr)
	assert.NotContains(t, r.Stderr, "deadlock")
}

func TestAProgramThatCannotRun(t *testing.T) {
	t.Parallel()
	folder := t.TempDir()
	require.NoError(t, os.WriteFile(folder+"/plain", nil, 0o644))
	require.NoError(t, os.WriteFile(folder+"/broken.go", []byte("package main\nfunc main() { missing() }\n"), 0o644))
	for _, c := range []struct {
		args   []string
		status int
		says   string
	}{
		{[]string{"./absent"}, 127, "./absent: no such program"},
		{[]string{"4", "true"}, 127, "write -n 4"},
		{[]string{"github.com/weftmpi/weft/internal/control"}, 126, "gorun: github.com/weftmpi/weft/internal/control is no program"},
		{[]string{folder + "/plain"}, 126, "is not executable"},
		{[]string{folder + "/broken.go"}, 126, "undefined: missing"},
		{[]string{"-wdir", "/absent", "true"}, 1, "cannot work in /absent"},
	} {
		r := rig.Gorun(t, c.args...)
		assert.Equal(t, c.status, r.Status, c.args)
		assert.Contains(t, r.Stderr, c.says)
	}
}
