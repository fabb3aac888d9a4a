package main

import (
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/vishvananda/netlink"

	"github.com/weftmpi/weft/internal/rig"
)

// An account is a made-up user without root, whose home holds all that its servers need.
type account struct {
	t    *testing.T
	home string
}

func newAccount(t *testing.T) account {
	t.Helper()
	// A socket's path must be short, and the name of the test is part of t.TempDir.
	home, err := os.MkdirTemp("", "weft") //nolint:usetesting // see above
	require.NoError(t, err)
	t.Cleanup(func() { _ = os.RemoveAll(home) })
	a := account{t, home}
	a.write("passwd", "root:x:0:0::/:/bin/sh\nweft:x:4242:4242::HOME:/bin/sh\n")
	return a
}

// write makes a file in the home folder, whose path takes the place of HOME in the text.
func (a account) write(name, text string) {
	require.NoError(a.t, os.WriteFile(filepath.Join(a.home, name), []byte(strings.ReplaceAll(text, "HOME", a.home)), 0o600))
}

// command runs a shell script as the user. All that it starts ends with it.
func (a account) command(text string, args ...string) *exec.Cmd {
	cmd := rig.Command(a.t, rig.Tool(a.t, "unshare"), slices.Concat([]string{"-mupf", "--kill-child", "sh", "-c",
		`hostname localhost && mount --bind passwd /etc/passwd && exec unshare -U --map-user=4242 --map-group=4242 sh -ec "$@"`,
		"sh", text, "sh"}, args)...)
	cmd.Dir = a.home
	return cmd
}

// daemon finds a server, which is often not on a user's PATH.
func daemon(t *testing.T, name string) string {
	if path, err := exec.LookPath("/usr/sbin/" + name); err == nil {
		return path
	}
	return rig.Tool(t, name)
}

// serve runs servers until the test ends, and waits until they listen on the ports.
func (a account) serve(text string, ports ...string) {
	cmd := a.command(text)
	wait := rig.Start(a.t, cmd)
	a.t.Cleanup(func() {
		_ = cmd.Process.Kill()
		if r := wait(); a.t.Failed() {
			a.t.Log(r.Stdout, r.Stderr)
		}
	})
	for _, port := range ports {
		require.Eventually(a.t, func() bool {
			conn, err := net.Dial("tcp", "127.0.0.1:"+port)
			return err == nil && conn.Close() == nil
		}, patience, 20*time.Millisecond)
	}
}

func TestOverSSH(t *testing.T) {
	t.Parallel()
	if !rig.Isolated(t) {
		return
	}
	a := newAccount(t)
	succeeded(t, rig.Start(t, rig.Command(t, rig.Tool(t, "ssh-keygen"), "-q", "-t", "ed25519", "-N", "", "-f", a.home+"/key"))())
	a.write("sshd_config", "ListenAddress 0.0.0.0:2222\nHostKey HOME/key\nAuthorizedKeysFile HOME/key.pub\nPidFile none\n"+
		"StrictModes no\nUsePAM no\nBanner HOME/passwd\nKexAlgorithms curve25519-sha256\n")
	a.write("ssh_config", "Port 2222\nIdentityFile HOME/key\nIdentityAgent none\nUserKnownHostsFile HOME/known\nStrictHostKeyChecking no\n")
	a.serve(daemon(t, "sshd")+" -D -e -f sshd_config", "2222")
	ssh := script(t, "ssh", fmt.Sprintf(`exec %s -F %s/ssh_config "$@"`, rig.Tool(t, "ssh"), a.home))
	command := func(args ...string) *exec.Cmd {
		cmd := rig.GorunCommand(t, args...)
		cmd.Env = append(os.Environ(), "PATH="+filepath.Dir(ssh)+":"+os.Getenv("PATH"))
		return cmd
	}
	const hosts = "weft@127.0.0.2:2,weft@127.0.0.3:2"
	verified(t, rig.Start(t, command(append([]string{"-H", hosts}, cg(t)...)...))())

	refused := rig.Start(t, command("-H", "stranger@127.0.0.2", "true"))()
	assert.Equal(t, 1, refused.Status)
	assert.Contains(t, refused.Stderr, "Permission denied")

	// The servers have a PID namespace of their own, but not a /proc, which thus gives the ID out here.
	cmd := command("-H", hosts, "sh", "-c", `read -r pid rest </proc/self/stat; echo $pid; exec sleep 600`)
	s := converse(t, cmd)
	pids := s.lines(4)
	require.NoError(t, cmd.Process.Kill())
	s.wait()
	assertGone(t, pids)
}

// addAddress gives an isolated test an address beyond loopback, without which getaddrinfo finds no others.
func addAddress(t *testing.T) {
	bridge := &netlink.Bridge{LinkAttrs: netlink.LinkAttrs{Name: "unused0", Flags: net.FlagUp, TxQLen: -1}}
	require.NoError(t, netlink.LinkAdd(bridge))
	require.NoError(t, netlink.AddrAdd(bridge, &netlink.Addr{IPNet: &net.IPNet{IP: net.IPv4(10, 9, 0, 1), Mask: net.CIDRMask(24, 32)}}))
}

// exchange is a job that takes the path for large jobs, with cards of several values.
func exchange(t *testing.T) []string {
	return []string{"-n", "6", probe(t), "join", "gather=3000", "gather=0", "barrier", "hello", "finalize"}
}

func TestUnderSlurm(t *testing.T) {
	if !rig.IsolatedEarly(t) {
		return
	}
	addAddress(t)
	a := newAccount(t)
	a.write("cgroup.conf", "CgroupPlugin=cgroup/v1\n")
	a.write("slurm.conf", `ClusterName=test
SlurmctldHost=localhost
AuthType=auth/none
CredType=cred/none
SlurmUser=weft
SlurmdUser=weft
ProctrackType=proctrack/pgid
StateSaveLocation=HOME/state
SlurmdSpoolDir=HOME/spool
SlurmctldPidFile=HOME/slurmctld.pid
SlurmdPidFile=HOME/slurmd.pid
SlurmdParameters=config_overrides
SchedulerParameters=batch_sched_delay=0
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
NodeName=n0 NodeHostname=localhost CPUs=64
PartitionName=p Nodes=n0 Default=YES
`)
	const configured = "export SLURM_CONF=$PWD/slurm.conf; "
	a.serve(configured+"mkdir state spool; "+daemon(t, "slurmctld")+" -D -c & "+daemon(t, "slurmd")+" -D -N n0", "6817", "6818")
	submit := func(tool string, args ...string) func() rig.Result {
		return rig.Start(t, a.command(configured+`"$@"`, append([]string{rig.Tool(t, tool)}, args...)...))
	}
	// A step that starts before the node has registered its version loses its output.
	rig.Tool(t, "sinfo")
	require.Eventually(t, func() bool {
		return strings.Contains(submit("sinfo", "-h", "-o", "%v")().Stdout, ".")
	}, patience, 50*time.Millisecond)
	batch, err := filepath.Abs("../../packaging/job.sbatch")
	require.NoError(t, err)
	queued := submit("sbatch", "--nodes=1", "--output=batch.out", batch, probe(t), "join", "gather=10", "finalize", "hello")
	threaded := submit("sbatch", "--nodes=1", "--ntasks-per-node=1", "--cpus-per-task=3", "--output=threads.out", batch,
		"printenv", "SRUN_CPUS_PER_TASK", "GOMAXPROCS")
	kernel := submit("srun", append([]string{"--mpi=pmi2", "-n", "4"}, cg(t)...)...)
	recorded := submit("srun", append([]string{"--mpi=pmi2", "-n", "2", "--export=ALL,WEFT_PROFILE=1,WEFT_TRACE=trace.json"}, cg(t)...)...)
	cards := submit("srun", append([]string{"--mpi=pmi2"}, exchange(t)...)...)
	aborted := submit("srun", "--mpi=pmi2", "-n", "2", probe(t), "join", "1@abort=7", "barrier")
	nested := submit("srun", "--mpi=pmi2", "-n", "2", probe(t), "join", "run="+probe(t)+" join hello", "finalize")
	without := submit("srun", "--mpi=none", "-n", "2", probe(t), "join", "hello")
	allocated := submit("salloc", "-n", "3", rig.Build(t, "cmd/gorun"), "--dry-run", "solver")

	verified(t, kernel())
	assert.Contains(t, recorded().Stderr, "weft: profile of 2 ranks")
	trace, err := os.ReadFile(filepath.Join(a.home, "trace.json"))
	require.NoError(t, err)
	assert.Contains(t, string(trace), `"name":"Allreduce","pid":2`)
	assert.Equal(t, hellos(6), succeeded(t, cards()))
	assert.NotZero(t, aborted().Status)
	assert.Contains(t, aborted().Stderr, "rank 1: the reason")
	assert.Equal(t, []string{"rank 0 of 1", "rank 0 of 1"}, succeeded(t, nested()))
	refusedWithAdvice(t, without())
	assert.Equal(t, 3, strings.Count(allocated().Stdout, " n0 "), allocated())
	succeeded(t, queued())
	succeeded(t, threaded())
	for name, want := range map[string][]string{"batch.out": hellos(8), "threads.out": {"3", "4"}} {
		assert.EventuallyWithT(t, func(t *assert.CollectT) {
			output, _ := os.ReadFile(filepath.Join(a.home, name))
			assert.Equal(t, want, slices.Sorted(strings.SplitSeq(strings.TrimSpace(string(output)), "\n")))
		}, patience, 50*time.Millisecond)
	}
}

func refusedWithAdvice(t *testing.T, r rig.Result) {
	t.Helper()
	assert.NotZero(t, r.Status)
	assert.NotContains(t, r.Stdout, "rank 0")
	assert.Contains(t, r.Stderr, "start it with gorun, srun --mpi=pmi2")
}

func TestUnderHydra(t *testing.T) {
	t.Parallel()
	if !rig.Isolated(t) {
		return
	}
	addAddress(t)
	a := newAccount(t)
	hydra := func(args ...string) rig.Result {
		return rig.Start(t, a.command(`"$@"`, append([]string{rig.Tool(t, "mpiexec.hydra")}, args...)...))()
	}
	verified(t, hydra(append([]string{"-n", "4"}, cg(t)...)...))
	assert.Equal(t, hellos(6), succeeded(t, hydra(exchange(t)...)))
	assert.Equal(t, hellos(6), succeeded(t, hydra(append([]string{"-pmi-port"}, exchange(t)...)...)))
	r := hydra("-n", "3", probe(t), "join", "1@abort=7", "barrier")
	assert.Equal(t, 7, r.Status)
	assert.Contains(t, r.Stderr, "rank 1: the reason")
}

func TestUnderOpenMPI(t *testing.T) {
	t.Parallel()
	if !rig.Isolated(t) {
		return
	}
	addAddress(t)
	refusedWithAdvice(t, rig.Start(t, newAccount(t).command(`TMPDIR=$PWD "$@"`,
		rig.Tool(t, "mpirun.openmpi"), "--oversubscribe", "-n", "2", probe(t), "join", "hello"))())
}

func TestAnMPICHProgram(t *testing.T) {
	t.Parallel()
	if !rig.Isolated(t) {
		return
	}
	sum := filepath.Join(t.TempDir(), "sum")
	succeeded(t, rig.Start(t, rig.Command(t, rig.Tool(t, "mpicc.mpich"), "testdata/sum.c", "-o", sum))())
	want := []string{"0: 3", "1: 3", "2: 3"}
	assert.Equal(t, want, succeeded(t, rig.Gorun(t, "-n", "3", sum)))
	// Over TCP, MPICH 4.0 hangs in MPI_Finalize now and then. The agents serve it PMI just the same.
	assert.Equal(t, want, succeeded(t, rig.Gorun(t, "--emulate", "2", "-x", "UCX_TLS=sm,self", "-n", "3", sum)))
	r := rig.Gorun(t, "-n", "3", sum, "abort")
	assert.Equal(t, 7, r.Status)
	assert.Contains(t, r.Stderr, "gorun: rank 1 on")
}
