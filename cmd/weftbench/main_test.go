package main

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/weftmpi/weft/bench"
	"github.com/weftmpi/weft/bench/record"
	"github.com/weftmpi/weft/internal/rig"
	"github.com/weftmpi/weft/transport"
)

const sample = "../../bench/record/testdata/version1.json"

// quick makes the batches as short as they get.
var quick = []string{"--rounds", "1", "--time", "1ms"}

func weftbench(t *testing.T, env []string, args ...string) rig.Result {
	t.Helper()
	cmd := rig.Command(t, rig.Build(t, "cmd/weftbench"), args...)
	cmd.Env = append(os.Environ(), env...)
	return rig.Start(t, cmd)()
}

// saved returns a quick run, having checked that it was shown and that no temporary file is left.
func saved(t *testing.T, env []string, args ...string) *record.Run {
	t.Helper()
	file, scratch := filepath.Join(t.TempDir(), "run.json"), t.TempDir()
	result := weftbench(t, append(env, "TMPDIR="+scratch), slices.Concat(args, quick, []string{"--json", file})...)
	require.Zero(t, result.Status, "%+v", result)
	left, err := os.ReadDir(scratch)
	require.NoError(t, err)
	assert.Empty(t, left)
	run, err := record.Load(file)
	require.NoError(t, err)
	for _, s := range run.Stages {
		assert.Contains(t, result.Stdout, "\n"+s.String()+"\n")
	}
	return run
}

// measured is saved, where each contender must have batches in each row.
func measured(t *testing.T, env []string, args ...string) *record.Run {
	t.Helper()
	run := saved(t, env, args...)
	for _, s := range run.Stages {
		for _, row := range s.Rows {
			assert.Len(t, row.Batches, len(s.Contenders), "%v, %v: %s", s, row.Case, run.Notes)
		}
	}
	return run
}

func names(s *record.Stage) (list []string) {
	for _, c := range s.Contenders {
		list = append(list, c.Name)
	}
	return list
}

func TestEveryTransportRunsWithNothingOnPath(t *testing.T) {
	t.Parallel()
	if !rig.Isolated(t) {
		return
	}
	run := measured(t, []string{"PATH=/nowhere"}, "--tests", "latency,startup", "--sizes", "64")
	assert.Empty(t, run.Notes)
	require.Len(t, run.Stages, 2)
	one, two := run.Stages[0], run.Stages[1]
	assert.Equal(t, []string{"one host", "ships", "2 emulated hosts", "auto"}, []string{one.Where, one.Subject(), two.Where, two.Subject()})
	assert.Len(t, one.Rows, 2)
	for _, name := range slices.DeleteFunc(transport.Names(), func(name string) bool { return name == "ships" }) {
		assert.Subset(t, names(one), []string{name + "/ether", name + "/udp"})
		assert.Subset(t, names(two), []string{name + "/ether", name + "/udp"})
	}
}

func TestNativeAPIsRunTheTestsThatTheyHaveCallsFor(t *testing.T) {
	t.Parallel()
	if !rig.Isolated(t) {
		return
	}
	run := saved(t, nil, "--transports", "ships+native,slurpoe/udp+native+encrypt,clux/ether+native,elbrus/auto+native",
		"--tests", "latency,put,get,barrier", "--sizes", "8,4K,128K")
	assert.Empty(t, run.Notes)
	require.Len(t, run.Stages, 2)
	for i, s := range run.Stages {
		want := map[string]int{"ships+native": 3, "slurpoe/udp+native+encrypt": 9, "clux/ether+native": 3, "elbrus/auto+native": 8}
		if i > 0 {
			delete(want, "ships+native")
		}
		got := map[string]int{}
		for _, row := range s.Rows {
			for name := range row.Batches {
				got[name]++
			}
		}
		assert.Equal(t, want, got, s)
	}
}

func needPeers(t *testing.T) {
	for _, tool := range []string{"mpicc.openmpi", "mpiexec.openmpi", "mpicc.mpich", "mpiexec.mpich"} {
		rig.Tool(t, tool)
	}
}

func TestTheTwinPassesEveryTest(t *testing.T) {
	needPeers(t)
	if !rig.IsolatedEarly(t) { // it takes as long as all the others together
		return
	}
	run := measured(t, nil, "--emulate", "2", "--peers", "--transports", "auto", "--encrypt", "--sizes", "8,768")
	require.Len(t, run.Stages, 1)
	assert.Regexp(t, `^auto auto\+encrypt openmpi-\S+ openmpi-\S+eager mpich-\S+ mpich-\S+eager`, strings.Join(names(run.Stages[0]), " "), run.Notes)
	for _, test := range bench.Tests() {
		ran := slices.ContainsFunc(run.Stages[0].Rows, func(r record.Row) bool { return r.Test == test.Name })
		assert.Equal(t, test.Name != bench.Startup, ran, test.Name)
	}
}

func TestTheTwinOnOneHostWithUnevenShares(t *testing.T) {
	t.Parallel()
	needPeers(t)
	if !rig.Isolated(t) {
		return
	}
	run := measured(t, nil, "--local", "--peers", "--transports", "ships", "--ranks", "6", "--sizes", "88", "--tests", "one-sided,collectives,kernels")
	require.Len(t, run.Stages, 2)
	assert.Regexp(t, `^ships openmpi-\S+ openmpi-\S+eager mpich-`, strings.Join(names(run.Stages[0]), " "), run.Notes)
	assert.Regexp(t, `^ships openmpi-`, strings.Join(names(run.Stages[1]), " "), run.Notes)
}

// Inside an emulated cluster, its hosts are real ones to a second weftbench.
func TestRealHostsThroughARemoteShell(t *testing.T) {
	if !rig.Isolated(t) {
		return
	}
	self := rig.Build(t, "cmd/weftbench")
	run := measured(t, []string{"XDG_CACHE_HOME=" + t.TempDir()}, "launch", "--emulate", "2", "-n", "1", self, "outsider", self,
		"-H", "10.0.0.1:2,10.0.0.2", "--rsh", self+" enter", "--iface", "eth0", "--transports", "slurpoe/udp", "--tests", "fetch-add,barrier")
	require.Len(t, run.Stages, 2)
	assert.Equal(t, []string{"2 ranks on 2 hosts", "3 ranks on 2 hosts"}, []string{run.Stages[0].String(), run.Stages[1].String()})
}

func TestHostsThatCannotBeReachedAreAnError(t *testing.T) {
	kept := filepath.Join(t.TempDir(), "kept.json")
	require.NoError(t, os.WriteFile(kept, []byte("an earlier run"), 0o600))
	result := weftbench(t, nil, "-H", "a,b", "--rsh", "false", "--transports", "auto", "--json", kept)
	assert.Equal(t, 1, result.Status)
	assert.Contains(t, result.Stdout, "auto is left out")
	assert.Contains(t, result.Stderr, "auto works on none of these hosts")
	content, _ := os.ReadFile(kept)
	assert.Equal(t, "an earlier run", string(content))
}

func TestShowAndCompare(t *testing.T) {
	folder := t.TempDir()
	result := weftbench(t, nil, "show", sample, "--csv", folder+"/c", "--html", folder+"/h", "--svg", folder+"/s", "--plot", "bandwidth@2", "--json", folder+"/j")
	require.Zero(t, result.Status, result.Stderr)
	for file, want := range map[string]string{"c": "where,ranks,", "h": "<!DOCTYPE html>", "s": "bandwidth, 2 ranks on 2 emulated hosts"} {
		content, _ := os.ReadFile(filepath.Join(folder, file))
		assert.Contains(t, string(content), want)
	}
	result = weftbench(t, nil, "compare", sample, folder+"/j")
	assert.Contains(t, result.Stdout, "ships: geometric mean 1.00x")
	assert.Contains(t, weftbench(t, nil, "list").Stdout, "reduce-scatter")
	assert.Equal(t, usage, weftbench(t, nil, "--help").Stdout)
	assert.Equal(t, usage, weftbench(t, nil, "help").Stdout)
	assert.Regexp(t, `^weftbench \(Weft\) \S+ go1`, weftbench(t, nil, "--version").Stdout)
}

func TestMistakesAreNamedBeforeAnythingRuns(t *testing.T) {
	for line, want := range map[string]string{
		"--tests ping":                   `no test or group is called "ping"`,
		"--sizes 1G":                     `size "1G"`,
		"--tests face --sizes 8":         "none of these tests takes these sizes",
		"--transports tcp":               `unknown transport "tcp"`,
		"--transports auto+native":       "auto has no native API",
		"--ranks 1":                      "1 ranks: want 2",
		"--ranks 100000000":              "want 2 to",
		"--rounds 0":                     "--rounds",
		"--local --mtu 9000":             "for emulated hosts",
		"--mtu 1":                        "--mtu 1",
		"--peers":                        "PATH has no mpicc",
		"--html /nowhere/page.html":      "cannot write /nowhere/page.html",
		"--plot ping --svg x":            `--plot "ping"`,
		"--speed":                        "unknown flag: --speed",
		"latency":                        `unexpected argument "latency"`,
		"compare a.json":                 "missing NEW.json",
		"show main.go":                   "main.go: not a run saved by weftbench",
		"show run.json --csv ./run.json": "would be overwritten",
	} {
		result := weftbench(t, []string{"PATH=/nowhere"}, strings.Fields(line)...)
		assert.NotZero(t, result.Status, line)
		assert.Contains(t, result.Stderr, want, line)
	}
}
