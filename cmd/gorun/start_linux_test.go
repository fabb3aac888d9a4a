package main

import (
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/weftmpi/weft/internal/rig"
)

func TestRanksFindEachOther(t *testing.T) {
	everyWay(t, func(t *testing.T, w way) {
		for _, size := range []int{1, 5, 34} {
			r := w.run(t, "-n", fmt.Sprint(size), probe(t), "join", "gather=3000", "gather=0", "barrier", "hello", "finalize")
			assert.Equal(t, hellos(size), succeeded(t, r))
		}
	})
}

func TestNoSSHAndAHostnameThatDoesNotResolve(t *testing.T) {
	t.Parallel()
	rig.Namespaces(t)
	cmd := rig.Command(t, "unshare", "-Urnu", "sh", "-c", `hostname nowhere.invalid && PATH=/absent exec "$@"`, "sh",
		rig.Build(t, "cmd/gorun"), "-n", "8", probe(t), "join", "gather=10", "hello", "finalize")
	assert.Equal(t, hellos(8), succeeded(t, rig.Start(t, cmd)()))
}

func TestARanksChildGetsAWorldOfItsOwn(t *testing.T) {
	everyWay(t, func(t *testing.T, w way) {
		inner := probe(t) + " join gather=8 hello finalize"
		r := w.run(t, "-n", "2", probe(t), "join", "0@run="+inner, "1@run="+rig.Build(t, "cmd/gorun")+" -n 3 "+inner, "barrier", "finalize")
		assert.ElementsMatch(t, append(hellos(1), hellos(3)...), succeeded(t, r))
	})
}

func TestSeveralProgramsShareAWorld(t *testing.T) {
	everyWay(t, func(t *testing.T, w way) {
		const say = `echo $PMI_RANK/$PMI_SIZE $0 $ALL $ONE`
		r := w.run(t, "-genv", "ALL", "x", "-n", "1", "-env", "ONE", "y", "sh", "-c", say, "first", ":", "-np", "2", "sh", "-c", say, "second")
		assert.Equal(t, []string{"0/3 first x y", "1/3 second x", "2/3 second x"}, succeeded(t, r))
	})
}

func TestFlagsBecomeSettings(t *testing.T) {
	t.Parallel()
	cmd := rig.GorunCommand(t, "-n1", "--transport", "mine,ships", "--link=udp", "--iface", "lo", "--encrypt", "--synchronous",
		"--peer-timeout", "90", "sh", "-c", "echo $WEFT_TRANSPORT $WEFT_LINK $WEFT_IFACE $WEFT_ENCRYPT $WEFT_SYNCHRONOUS $WEFT_PEER_TIMEOUT")
	cmd.Env = append(os.Environ(), "WEFT_LINK=ether")
	assert.Equal(t, []string{"mine,ships udp lo 1 1 90"}, succeeded(t, rig.Start(t, cmd)()))
}

func TestGOMAXPROCSIsAShareUnlessSet(t *testing.T) {
	t.Parallel()
	threads := func(value, ranks string) string {
		cmd := rig.GorunCommand(t, "-n", ranks, "sh", "-c", "echo $GOMAXPROCS")
		cmd.Env = append(os.Environ(), "GOMAXPROCS="+value)
		return succeeded(t, rig.Start(t, cmd)())[0]
	}
	assert.Equal(t, "1", threads("1", "2"))
	assert.Equal(t, "2", threads("", fmt.Sprint(runtime.NumCPU())))
	if os.Getenv("GOMAXPROCS") == "" {
		assert.Equal(t, fmt.Sprint(max(2, runtime.GOMAXPROCS(0))), threads("", "1"))
	}
}

func TestRanksAreBoundOnlyOnRequest(t *testing.T) {
	t.Parallel()
	own, err := exec.Command("grep", "Cpus_allowed_list", "/proc/self/status").Output()
	require.NoError(t, err)
	cores := func(how ...string) []string {
		return succeeded(t, way(how).run(t, "-n", "2", "grep", "Cpus_allowed_list", "/proc/self/status"))
	}
	all := strings.TrimSpace(string(own))
	assert.Equal(t, []string{all, all}, cores())
	bound := cores("--bind-to", "core")
	if siblings, _ := os.ReadFile("/sys/devices/system/cpu/cpu0/topology/thread_siblings_list"); !strings.HasSuffix(all, "\t"+strings.TrimSpace(string(siblings))) && runtime.NumCPU() > 1 {
		assert.NotEqual(t, bound[0], bound[1])
	}
}

func TestGoSourceIsBuiltWithGOFLAGS(t *testing.T) {
	t.Parallel()
	folder := t.TempDir()
	for name, text := range map[string]string{
		"go.mod":  "module tagged\ngo 1.26\n",
		"main.go": "package main\nvar word = `plain`\nfunc main() { println(word) }\n",
		"tag.go":  "//go:build special\npackage main\nfunc init() { word = `special` }\n",
	} {
		require.NoError(t, os.WriteFile(folder+"/"+name, []byte(text), 0o644))
	}
	goCache, err := exec.Command("go", "env", "GOCACHE").Output()
	require.NoError(t, err)
	for target, want := range map[string]string{folder: "special\n", folder + "/main.go": "plain\n"} {
		cmd := rig.GorunCommand(t, "-n", "2", target)
		cmd.Env = append(os.Environ(), "GOFLAGS=-tags=special", "XDG_CACHE_HOME="+t.TempDir(), "GOCACHE="+strings.TrimSpace(string(goCache)))
		assert.Equal(t, rig.Result{Stderr: want + want}, rig.Start(t, cmd)())
	}
}

func TestHelpAndVersion(t *testing.T) {
	t.Parallel()
	for _, words := range []string{"--help", "help", "cc --help", "doctor -h"} {
		help := succeeded(t, rig.Gorun(t, strings.Fields(words)...))
		assert.Contains(t, strings.Join(help, "\n"), "Usage: gorun")
		assert.LessOrEqual(t, len(help), 32)
		for _, line := range help {
			assert.LessOrEqual(t, len(line), 80, line)
		}
	}
	assert.Contains(t, rig.Gorun(t, "--version").Stdout, runtime.Version())
	assert.Contains(t, rig.Gorun(t, "version").Stdout, runtime.Version())
}

func TestDoctor(t *testing.T) {
	t.Parallel()
	rig.Namespaces(t)
	report := rig.Start(t, rig.Command(t, "unshare", "-Urn", rig.Build(t, "cmd/gorun"), "doctor"))()
	assert.Regexp(t, `ok +raw sockets`, report.Stdout)
	assert.Regexp(t, `ok +namespaces`, report.Stdout)
	assert.Regexp(t, `-- +interfaces +only loopback`, report.Stdout)
}

func BenchmarkStart(b *testing.B) {
	for _, size := range []string{"2", "16", "256"} {
		cmd := []string{"-n", size, probe(b), "join", "gather=100", "gather=200", "barrier", "finalize"}
		rig.Build(b, "cmd/gorun")
		b.Run(size, func(b *testing.B) {
			for b.Loop() {
				succeeded(b, rig.Gorun(b, cmd...))
			}
		})
	}
}
