package main

import (
	"bufio"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/weftmpi/weft/internal/rig"
)

// patience bounds a wait for something that should happen at once, on a machine that may be very busy.
const patience = 20 * time.Second

func TestMain(m *testing.M) {
	// Several tests wait for seconds, until a lease or a timeout runs out.
	_ = flag.Set("test.parallel", strconv.Itoa(runtime.GOMAXPROCS(0)+4))
	m.Run()
}

func probe(t testing.TB) string { return rig.Build(t, "cmd/gorun/testdata/probe") }

func script(t testing.TB, name, body string) string {
	path := filepath.Join(t.TempDir(), name)
	// A child that another test forks meanwhile would hold a file written from here open, and make it busy.
	cmd := exec.Command("sh", "-c", `cat >"$0" && chmod 755 "$0"`, path)
	cmd.Stdin = strings.NewReader("#!/bin/sh\n" + body + "\n")
	require.NoError(t, cmd.Run())
	return path
}

// remoteShell stands in for ssh. Like a login, it has its own session, home and variables.
func remoteShell(t testing.TB, prelude string) (path, home string) {
	home = t.TempDir()
	return script(t, "rsh", fmt.Sprintf(`%s
		cd %s && exec %s -w env -i PATH="$PATH" HOME="$PWD" HOST="$1" sh -c "$2"`, prelude, home, rig.Tool(t, "setsid"))), home
}

// A way holds the flags that choose a job's hosts.
type way []string

func (w way) command(t testing.TB, args ...string) *exec.Cmd {
	return rig.GorunCommand(t, slices.Concat(w, args)...)
}

func (w way) run(t testing.TB, args ...string) rig.Result {
	return rig.Start(t, w.command(t, args...))()
}

// everyWay runs a test on this machine, on two remote hosts and on two emulated ones.
func everyWay(t *testing.T, test func(t *testing.T, w way)) {
	t.Parallel()
	t.Run("local", func(t *testing.T) {
		t.Parallel()
		test(t, nil)
	})
	t.Run("remote", func(t *testing.T) {
		t.Parallel()
		shell, _ := remoteShell(t, "")
		test(t, way{"--rsh", shell, "-H", "a,b"})
	})
	t.Run("emulated", func(t *testing.T) {
		t.Parallel()
		rig.Namespaces(t)
		test(t, way{"--emulate", "2"})
	})
}

// succeeded returns the lines of a successful job's output, sorted.
func succeeded(t testing.TB, r rig.Result) []string {
	t.Helper()
	require.Zero(t, r.Status, "%+v", r)
	return slices.Sorted(strings.SplitSeq(strings.TrimSuffix(r.Stdout, "\n"), "\n"))
}

func hellos(size int) []string {
	var lines []string
	for rank := range size {
		lines = append(lines, fmt.Sprintf("rank %d of %d", rank, size))
	}
	slices.Sort(lines)
	return lines
}

// A session is a running command whose output the test reads as it comes.
type session struct {
	*bufio.Reader
	t    *testing.T
	pipe *os.File
	wait func() rig.Result
}

func converse(t *testing.T, cmd *exec.Cmd) session {
	r, w, err := os.Pipe()
	require.NoError(t, err)
	defer w.Close()
	t.Cleanup(func() { r.Close() })
	require.NoError(t, r.SetReadDeadline(time.Now().Add(3*patience)))
	cmd.Stdout = w
	return session{bufio.NewReader(r), t, r, rig.Start(t, cmd)}
}

func (s session) lines(n int) []string {
	lines := make([]string, n)
	for i := range lines {
		line, err := s.ReadString('\n')
		require.NoError(s.t, err)
		lines[i] = strings.TrimSuffix(line, "\n")
	}
	return lines
}

// assertGone waits for processes to end. A zombie has ended: reaping an orphan is up to init.
func assertGone(t *testing.T, pids []string) { assertState(t, pids, "Z") }

// assertState waits for processes to be in a state of proc_pid_stat(5). One that does not exist is in Z.
func assertState(t *testing.T, pids []string, state string) {
	for _, pid := range pids {
		_, err := strconv.Atoi(pid)
		require.NoError(t, err)
		assert.Eventually(t, func() bool {
			stat, err := os.ReadFile("/proc/" + pid + "/stat")
			return err != nil && state == "Z" || strings.Contains(string(stat), ") "+state+" ")
		}, patience, 5*time.Millisecond, "process %s is not in state %s", pid, state)
	}
}
