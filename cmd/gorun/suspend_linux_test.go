package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/weftmpi/weft/internal/rig"
	"github.com/weftmpi/weft/transport/elbrus/maintenance"
)

// asShellJob gives a command a process group, as a shell with job control does.
func asShellJob(cmd *exec.Cmd) *exec.Cmd {
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	return cmd
}

func suspend(t *testing.T, gorun *exec.Cmd, ranks []string) {
	require.NoError(t, gorun.Process.Signal(syscall.SIGTSTP))
	assertState(t, append(ranks, strconv.Itoa(gorun.Process.Pid)), "T")
}

func TestCtrlZStopsTheRanksUntilTheJobIsResumed(t *testing.T) {
	everyWay(t, func(t *testing.T, w way) {
		cmd := asShellJob(w.command(t, "-n", "2", "sh", "-c", "echo $$; exec sleep 600"))
		s := converse(t, cmd)
		pids := s.lines(2)
		suspend(t, cmd, pids)
		require.NoError(t, cmd.Process.Signal(syscall.SIGCONT))
		assertState(t, pids, "S")
		suspend(t, cmd, pids)
		require.NoError(t, cmd.Process.Kill())
		s.wait()
		assertGone(t, pids)
	})
}

func TestASuspendedJobOutlastsItsLeaseAndThePeerTimeout(t *testing.T) {
	if !rig.IsolatedEarly(t) {
		return
	}
	f, stop := newFarm(t, 2), filepath.Join(t.TempDir(), "stop")
	cmd := asShellJob(f.command(discover("-N", "1", "-n", "2", "--peer-timeout", "6s", "sh", "-c", `echo $$; exec "$@"`, "sh", alltoall(t), stop)...))
	var s session
	f.Hosts[2].Do(func() error {
		s = converse(t, cmd)
		return nil
	})
	lines := slices.Sorted(slices.Values(s.lines(3)))
	require.Equal(t, "running", lines[2])
	suspend(t, cmd, lines[:2])
	require.NoError(t, os.WriteFile(stop, nil, 0o600))
	time.Sleep(maintenance.LeaseTime)
	assert.Equal(t, []string{"10.0.0.1 configured 1", "10.0.0.2 configured 2"}, f.states())
	require.NoError(t, cmd.Process.Signal(syscall.SIGCONT))
	assert.Equal(t, rig.Result{}, s.wait())
}
