package main

import (
	"bufio"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/weftmpi/weft/internal/rig"
)

// A farm is an emulated switch with an agent of two cores on every host but the last.
type farm struct {
	t *testing.T
	*rig.Cluster
	env []string
}

func newFarm(t *testing.T, agents int, flags ...string) *farm {
	home := t.TempDir()
	f := &farm{t: t, env: []string{"XDG_CONFIG_HOME=" + home, "XDG_CACHE_HOME=" + home, "GOMAXPROCS=2"}}
	f.Cluster = rig.Emulate(t, append([]string{"--emulate", fmt.Sprint(agents + 1), "-n", "1"}, flags...), "true")
	succeeded(t, f.run("keygen"))
	for host := range agents {
		cmd := f.command("agent", "--iface", "eth0")
		// A survey misses an agent that gets no processor for a quarter of a second. Like a service, each has
		// a session of its own, to which Linux gives a share of its own.
		cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
		log, err := cmd.StderrPipe()
		require.NoError(t, err)
		wait := f.start(host, cmd)
		t.Cleanup(func() { wait() })
		line, _ := bufio.NewReader(log).ReadString('\n')
		require.Contains(t, line, "waits on eth0")
	}
	return f
}

func (f *farm) command(args ...string) *exec.Cmd {
	cmd := rig.GorunCommand(f.t, args...)
	cmd.Env = append(os.Environ(), f.env...)
	return cmd
}

func (f *farm) start(host int, cmd *exec.Cmd) (wait func() rig.Result) {
	f.Hosts[host].Do(func() error {
		wait = rig.Start(f.t, cmd)
		return nil
	})
	return wait
}

func (f *farm) launch(args ...string) func() rig.Result {
	return f.start(len(f.Hosts)-1, f.command(args...))
}

func (f *farm) run(args ...string) rig.Result { return f.launch(args...)() }

// withAll runs a command that cannot know how many agents there are, and prints the mark once for each.
// It runs it again if a starved agent has missed the survey.
func (f *farm) withAll(host int, mark string, args ...string) rig.Result {
	for end := time.Now().Add(patience); ; {
		r := f.start(host, f.command(args...))()
		missed := r.Status == 0 && strings.Count(r.Stdout, mark) < len(f.Hosts)-1 || strings.Contains(r.Stderr, "no agent answers")
		if !missed || time.Now().After(end) {
			return r
		}
	}
}

func discover(args ...string) []string {
	return slices.Concat([]string{"--discover", "--iface", "eth0"}, args)
}

func (f *farm) states(flags ...string) (states []string) {
	var list []listing
	r := f.withAll(len(f.Hosts)-1, `"address"`, append([]string{"hosts", "--iface", "eth0", "--json"}, flags...)...)
	require.NoError(f.t, json.Unmarshal([]byte(r.Stdout), &list), r.Stderr)
	for _, l := range list {
		states = append(states, fmt.Sprint(l.Address, " ", l.State, " ", l.ID))
	}
	return states
}

// occupy starts a job that waits, and returns its launcher and its ranks' process IDs.
func (f *farm) occupy(ranks int) (launcher *exec.Cmd, wait func() rig.Result, pids []string) {
	launcher = f.command(discover("-n", fmt.Sprint(ranks), "sh", "-c", "echo $$; exec sleep 100")...)
	out, err := launcher.StdoutPipe()
	require.NoError(f.t, err)
	wait = f.start(len(f.Hosts)-1, launcher)
	for lines := bufio.NewScanner(out); len(pids) < ranks; pids = append(pids, lines.Text()) {
		require.True(f.t, lines.Scan())
	}
	return launcher, wait, pids
}

var twoFree = []string{"10.0.0.1 free 0", "10.0.0.2 free 0"}

func TestDiscoveredAgentsAreListedAndRunAJob(t *testing.T) {
	if !rig.IsolatedEarly(t) {
		return
	}
	f := newFarm(t, 2)
	assert.Equal(t, twoFree, f.states("--link", "ether"))
	assert.Equal(t, twoFree, f.states("--link", "udp"))
	assert.Regexp(t, `NAME +ADDRESS +CORES +MEMORY +ARCHITECTURE +STATE +ID +OWNER\n\S+ +10.0.0.1 +2 .* GiB +linux/\w+ +free +- +-\n`,
		f.withAll(2, "GiB", "hosts", "--iface", "eth0").Stdout)
	assert.Regexp(t, `^RANK +HOST +ENDPOINT +PROGRAM\n0 +\S+ +1 +absent\n1 +\S+ +1 +absent\n2 +\S+ +2 +absent\n3 +\S+ +2 +absent\n4 +\S+ +1 +absent\n$`,
		f.run(discover("--dry-run", "-n", "5", "absent")...).Stdout)
	verified(t, f.run(discover(slices.Concat([]string{"-n", "3"}, cg(t))...)...))
	// A launcher also finds the agent of its own machine.
	assert.Equal(t, []string{"0", "0", "1", "1"}, succeeded(t, f.withAll(0, "0", discover("printenv", "MPI_LOCALRANKID")...)))
	assert.Contains(t, f.start(0, f.command("agent", "--iface", "eth0"))().Stderr, "another agent runs on eth0")
	assert.Equal(t, twoFree, f.states())
}

func TestRacingLaunchersShareNoAgentUnderLoss(t *testing.T) {
	if !rig.IsolatedEarly(t) {
		return
	}
	f := newFarm(t, 3, "--loss", "10")
	// A rank holds a lock that is named after its host and its number there.
	const exclusive = `lock="$0/$(readlink /proc/self/ns/net)-$MPI_LOCALRANKID"; mkdir "$lock" && sleep 0.3 && rmdir "$lock" && echo done`
	folder := t.TempDir()
	var racers []func() rig.Result
	for _, link := range []string{"ether", "udp"} {
		racers = append(racers, f.launch(discover("--link", link, "-N", "1", "-n", "3", "sh", "-c", exclusive, folder)...))
	}
	for _, wait := range racers {
		assert.Len(t, succeeded(t, wait()), 3)
	}
}

func TestTheAgentsOfAKilledLauncherAreFreed(t *testing.T) {
	t.Parallel()
	if !rig.Isolated(t) {
		return
	}
	f := newFarm(t, 2)
	launcher, wait, pids := f.occupy(2)
	// The job needs one agent, and gets the second if the first is slow to answer.
	assert.Contains(t, [][]string{{"10.0.0.1 configured 1", twoFree[1]}, {twoFree[0], "10.0.0.2 configured 1"}}, f.states())
	require.NoError(t, launcher.Process.Kill())
	wait()
	assertGone(t, pids)
	assert.Equal(t, twoFree, f.states())
}

// A stopped launcher closes no connection, like one whose machine has died.
func TestALeaseRunsOut(t *testing.T) {
	if !rig.IsolatedEarly(t) {
		return
	}
	f := newFarm(t, 2)
	launcher, wait, pids := f.occupy(4)
	require.NoError(t, launcher.Process.Signal(syscall.SIGSTOP))
	assertState(t, []string{fmt.Sprint(launcher.Process.Pid)}, "T")
	assert.Contains(t, f.run(discover("--connect-timeout", "0", "true")...).Stderr, "belongs to launcher")
	succeeded(t, f.run(discover("true")...))
	assertGone(t, pids)
	require.NoError(t, launcher.Process.Signal(syscall.SIGCONT))
	assert.Contains(t, wait().Stderr, "8s")
}

func TestNothingWorksWithoutTheKey(t *testing.T) {
	t.Parallel()
	if !rig.Isolated(t) {
		return
	}
	f := newFarm(t, 1)
	folder := t.TempDir()
	absent, wrong, trace := filepath.Join(folder, "absent"), filepath.Join(folder, "wrong"), filepath.Join(folder, "ran")
	succeeded(t, f.run("keygen", "--key", wrong))
	var waits []func()
	for _, c := range []struct {
		want string
		args []string
	}{
		{"gorun keygen", []string{"agent", "--iface", "eth0", "--key", absent}},
		{"gorun keygen", []string{"hosts", "--iface", "eth0", "--key", absent}},
		{"gorun keygen", discover("--key", absent, "touch", trace)},
		{"no agent answers", []string{"hosts", "--iface", "eth0", "--key", wrong}},
		{"no agent answers", discover("--key", wrong, "touch", trace)},
		{`gorun: this host has no interface "eht0": it has lo, `, []string{"hosts", "--iface", "eht0"}},
		{"--iface must name", []string{"agent"}},
		{"--iface must name", []string{"--discover", "touch", trace}},
		{"exists", []string{"keygen"}},
	} {
		wait := f.launch(c.args...)
		waits = append(waits, func() {
			r := wait()
			assert.Positive(t, r.Status, strings.Join(c.args, " "))
			assert.Contains(t, r.Stderr, c.want)
			assert.Empty(t, r.Stdout)
		})
	}
	for _, wait := range waits {
		wait()
	}
	assert.NoFileExists(t, trace)
	assert.Equal(t, twoFree[:1], f.states())
}

func TestWeftbenchRunsOnDiscoveredAgents(t *testing.T) {
	if !rig.IsolatedEarly(t) {
		return
	}
	f := newFarm(t, 2)
	cmd := rig.Command(t, rig.Build(t, "cmd/weftbench"),
		discover("-n", "2", "--transports", "auto", "--tests", "latency", "--sizes", "8", "--rounds", "1", "--time", "1ms")...)
	cmd.Env = append(os.Environ(), f.env...)
	r := f.start(len(f.Hosts)-1, cmd)()
	succeeded(t, r)
	assert.Regexp(t, `(?s)2 ranks on 2 hosts\n.*latency +8B +µs +\d`, r.Stdout)
}
