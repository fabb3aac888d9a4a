package mpi_test

import (
	"fmt"
	"maps"
	"os"
	"runtime"
	"slices"
	"strconv"
	"sync"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/weftmpi/weft/internal/engine"
	"github.com/weftmpi/weft/internal/inprocess"
	"github.com/weftmpi/weft/internal/rig"
	"github.com/weftmpi/weft/internal/settings"
	"github.com/weftmpi/weft/mpi"
	"github.com/weftmpi/weft/transport"
	"github.com/weftmpi/weft/transport/clux"
	"github.com/weftmpi/weft/transport/elbrus"
	"github.com/weftmpi/weft/transport/link/sim"
	"github.com/weftmpi/weft/transport/slurpoe"
)

// The suite is a set of scenarios that must hold on any transport. Each runs on four ranks, both as
// goroutines and as processes under gorun.

type scenario func(t require.TestingT, c *mpi.Comm)

const suiteRanks = 4

var suite = map[string]scenario{}

// fabrics open the transports that run over links, on a simulated network.
var fabrics = map[string]func(*sim.Network) transport.Opener{
	"slurpoe": func(n *sim.Network) transport.Opener { return slurpoe.Over(n.Links) },
	"clux":    func(n *sim.Network) transport.Opener { return clux.Over(n.Links) },
	"elbrus":  func(n *sim.Network) transport.Opener { return elbrus.Over(n.Links) },
}

// reporter ends a rank, and with it the job, at its first failed check.
type reporter struct {
	rank int
	fail func(error)
}

func (r reporter) Errorf(format string, args ...any) {
	r.fail(fmt.Errorf("rank %d: %s", r.rank, fmt.Sprintf(format, args...)))
}

func (reporter) FailNow() { runtime.Goexit() }

func runJob(job inprocess.Job, s scenario) error {
	return job.Run(func(world *engine.Comm, fail func(error)) error {
		s(reporter{world.Rank(), fail}, (*mpi.Comm)(world))
		return nil
	})
}

// onShips runs a scenario in Go memory, and returns how the job ended.
func onShips(ranks int, s scenario) error {
	return runJob(inprocess.Job{Ranks: ranks, Settings: settings.Default()}, s)
}

// runScenario runs one as a subtest, on goroutines. Without openers, they talk through Go memory.
func runScenario(t *testing.T, name, over string, openers map[string]transport.Opener) {
	t.Run(over+"/"+name, func(t *testing.T) {
		job := inprocess.Job{Ranks: suiteRanks, Settings: settings.Default(), Openers: openers}
		job.Settings.Transports = []string{over}
		job.Deadline, _ = t.Deadline()
		require.NoError(t, runJob(job, suite[name]))
	})
}

func TestSuiteInGoMemory(t *testing.T) {
	for _, name := range slices.Sorted(maps.Keys(suite)) {
		runScenario(t, name, "ships", nil)
	}
}

// Here the ranks mostly poll for frames that were lost. So a fabric's jobs run at once, and work in each other's pauses.
func TestSuiteOnHostileNetwork(t *testing.T) {
	for over, open := range fabrics {
		var all sync.WaitGroup
		for name := range suite {
			all.Go(func() { runScenario(t, name, over, map[string]transport.Opener{over: open(sim.New(sim.Hostile(1)))}) })
		}
		all.Wait()
	}
}

const programVariable = "WEFT_TEST_PROGRAM"

// programs are what this binary can be as a rank.
var programs = map[string]func(c *mpi.Comm) error{"suite": suiteProgram}

func TestMain(m *testing.M) {
	if name := os.Getenv(programVariable); name != "" {
		mpi.Main(programs[name])
		return
	}
	m.Run()
}

func suiteProgram(world *mpi.Comm) error {
	for _, name := range slices.Sorted(maps.Keys(suite)) {
		c, err := world.Dup()
		if err != nil {
			return err
		}
		suite[name](reporter{c.Rank(), func(err error) { panic(fmt.Sprintf("%s: %v", name, err)) }}, c)
		if err := c.Free(); err != nil {
			return err
		}
	}
	return world.PrintfInOrder("%d", world.Rank())
}

// launch runs one of the programs under gorun.
func launch(t *testing.T, program string, ranks int, flags ...string) rig.Result {
	t.Helper()
	if runtime.GOOS != "linux" {
		rig.Missing(t, "needs Linux to launch processes")
	}
	return rig.Gorun(t, append(flags, "-n", strconv.Itoa(ranks), "-x", programVariable+"="+program, os.Args[0])...)
}

func TestSuiteAsProcesses(t *testing.T) {
	ways := map[string][]string{"ships": nil, "two hosts, encrypted": {"--emulate", "2", "--encrypt"}}
	for name := range fabrics {
		ways[name+" on udp"] = []string{"--transport", name, "--link", "udp"}
		ways[name+" on ether"] = []string{"--emulate", "4", "--transport", name, "--link", "ether"}
	}
	for name, flags := range ways {
		t.Run(name, func(t *testing.T) {
			if slices.Contains(flags, "--emulate") && !rig.Isolated(t) {
				return
			}
			require.Equal(t, rig.Result{Stdout: "0123"}, launch(t, "suite", suiteRanks, flags...))
		})
	}
}

// must returns a function that unwraps a result.
func must[T any](v T, err error) func(require.TestingT) T {
	return func(t require.TestingT) T {
		require.NoError(t, err)
		return v
	}
}

// pattern is n values that depend on a seed and on their place.
func pattern(seed, n int) []int64 {
	values := make([]int64, n)
	for i := range values {
		values[i] = int64(seed)<<32 + int64(i)
	}
	return values
}

// same is require.Equal without the cost of comparing long slices by reflection.
func same[T comparable](t require.TestingT, want, got []T) {
	if !slices.Equal(want, got) {
		i := 0
		for i < min(len(want), len(got)) && want[i] == got[i] {
			i++
		}
		require.Failf(t, "slices differ", "lengths %d and %d; from element %d, want %v, got %v",
			len(want), len(got), i, want[i:min(i+4, len(want))], got[i:min(i+4, len(got))])
	}
}

func neighbours(c *mpi.Comm) (left, right int) {
	return (c.Rank() + c.Size() - 1) % c.Size(), (c.Rank() + 1) % c.Size()
}
