package main

import (
	"os"
	"path/filepath"
	"strconv"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/weftmpi/weft/internal/rig"
	"github.com/weftmpi/weft/launcher/program"
)

func TestARemoteShellThatMisbehaves(t *testing.T) {
	t.Parallel()
	otherUname := filepath.Dir(script(t, "uname", "echo Linux s390x"))
	for name, c := range map[string]struct{ prelude, timeout, says string }{
		"fails":        {"echo no route to $1 >&2; exit 255", "1m", "started no agent: it exited with status 255\n    no route to far"},
		"hangs":        {"exec sleep 600", "200ms", "gave no answer in 200ms"},
		"babbles":      {"exec yes", "1m", "prints without end"},
		"refuses":      {"echo This account is closed; exit 1", "1m", "This account is closed"},
		"architecture": {"PATH=" + otherUname + ":$PATH", "1m", "leads to a Linux s390x machine"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			shell, _ := remoteShell(t, c.prelude)
			r := rig.Gorun(t, "--rsh", shell, "--connect-timeout", c.timeout, "-H", "localhost,far", probe(t), "join", "barrier")
			assert.Equal(t, 1, r.Status)
			assert.Contains(t, r.Stderr, `gorun: host far: "`+shell+` far" `)
			assert.Contains(t, r.Stderr, c.says)
		})
	}
}

func TestABannerIsNoObstacle(t *testing.T) {
	t.Parallel()
	shell, _ := remoteShell(t, `echo "Welcome, you ran $2"; echo warning >&2; printf "no newline"`)
	assert.Equal(t, rig.Result{Stdout: "far\n"}, rig.Gorun(t, "--rsh", shell, "-H", "far", "sh", "-c", "echo $HOST"))
}

func TestALostAgentEndsTheJob(t *testing.T) {
	t.Parallel()
	shell, _ := remoteShell(t, "")
	s := converse(t, rig.GorunCommand(t, "--rsh", shell, "-H", "far", "sh", "-c", "echo $PPID; echo $$; sleep 600"))
	pids := s.lines(2)
	agent, err := strconv.Atoi(pids[0])
	require.NoError(t, err)
	require.NoError(t, syscall.Kill(agent, syscall.SIGKILL))
	r := s.wait()
	assert.Equal(t, 1, r.Status)
	assert.Contains(t, r.Stderr, "host far: lost the connection")
	assertGone(t, pids)
}

func TestGorunAndTheProgramAreShippedOnce(t *testing.T) {
	t.Parallel()
	rig.Namespaces(t)
	own := script(t, "mine", `echo "$0" "$PWD"`)
	folder := filepath.Dir(own)
	shell, home := remoteShell(t, "")
	// The hosts share a home, and see neither the program nor gorun's working folder.
	hiding := script(t, "hiding", `exec unshare -Urm sh -c 'mount -t tmpfs none `+folder+` && exec "$@"' sh `+shell+` "$@"`)
	require.NoError(t, os.Mkdir(folder+"/work", 0o755))
	cache := filepath.Join(home, ".cache", program.CacheFolder)
	run := func() (files []os.FileInfo) {
		cmd := rig.GorunCommand(t, "--rsh", hiding, "-H", "a,b,c", own)
		cmd.Dir = folder + "/work"
		assert.Regexp(t, "^"+cache+"/[0-9a-f]{64}/mine "+home+"$", succeeded(t, rig.Start(t, cmd)())[0])
		paths, _ := filepath.Glob(cache + "/*/*")
		for _, path := range append(paths, cache) {
			info, err := os.Stat(path)
			require.NoError(t, err)
			assert.Equal(t, os.FileMode(0o700), info.Mode().Perm(), path)
			files = append(files, info)
		}
		require.Len(t, paths, 2)
		return files
	}
	first := run()
	for i, again := range run() {
		assert.True(t, os.SameFile(first[i], again))
	}
}

func TestAPBSAllocationIsUsed(t *testing.T) {
	t.Parallel()
	shell, _ := remoteShell(t, "")
	nodes := t.TempDir() + "/nodes"
	require.NoError(t, os.WriteFile(nodes, []byte("a\na\nb\n"), 0o644))
	cmd := rig.GorunCommand(t, "--rsh", shell, "sh", "-c", "echo $PMI_RANK $HOST")
	cmd.Env = append(os.Environ(), "PBS_NODEFILE="+nodes)
	assert.Equal(t, []string{"0 a", "1 a", "2 b"}, succeeded(t, rig.Start(t, cmd)()))
}

func TestDryRunContactsNobody(t *testing.T) {
	t.Parallel()
	shell, home := remoteShell(t, "")
	r := rig.Gorun(t, "--dry-run", "--rsh", shell, "-H", "me@a:2,b", "./absent")
	assert.Equal(t, rig.Result{Stdout: "RANK  HOST  PROGRAM\n0     me@a  ./absent\n1     me@a  ./absent\n2     b     ./absent\n"}, r)
	assert.NoDirExists(t, home+"/.cache")
}

func TestASilentAgentEndsTheJob(t *testing.T) {
	shell, _ := remoteShell(t, "")
	noted := filepath.Join(t.TempDir(), "agent")
	// The rank stays, since the agent could report its exit before the signal has stopped every thread.
	const stopAgent = `echo $PPID >"$0"; kill -STOP $PPID; exec sleep 600`
	wait := rig.Start(t, rig.GorunCommand(t, "--rsh", shell, "-H", "a", "--peer-timeout", "2s", "sh", "-c", stopAgent, noted))
	t.Parallel() // only now, so that the timeout runs while other tests have their turn
	r := wait()
	succeeded(t, rig.Start(t, rig.Command(t, "sh", "-c", `kill -CONT $(cat "$0") || true`, noted))())
	assert.Equal(t, 1, r.Status)
	assert.Contains(t, r.Stderr, "host a: its agent does not answer within 2s")
}
