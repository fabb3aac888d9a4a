package peer

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/weftmpi/weft/bench/launch"
	"github.com/weftmpi/weft/launcher/hosts"
)

// The longest messages that go without a handshake under Job.Eager. Open MPI's shared memory takes no more than
// a fragment.
const eagerLimit, sharedEagerLimit = "262144", "32768"

// A Job says where a peer is to run.
type Job struct {
	Cluster launch.Cluster
	Hosts   []hosts.Host // those with ranks, whose slots are their ranks
	Crowded bool         // the ranks outnumber the cores
	Self    string       // weftbench's executable
	Shell   string       // the path of the cluster's RemoteShell, which must be called rsh
	Folder  string       // for the library's temporary files
	// Eager has the library copy messages through its own buffers up to far greater lengths than it would, in
	// place of a handshake and a system call. No one setting is best for all sizes, so a peer runs with both.
	Eager bool
}

// Command returns the command that starts the twin, or the reason why the peer should not run this job.
// Between emulated hosts it must use TCP. On real ones it chooses its network itself.
func (p *Peer) Command(j Job) (launch.Command, error) {
	var c launch.Command
	switch {
	case strings.Contains(j.Cluster.Emulate.Shape, ":"):
		return c, errors.New("it needs IP between all hosts, which a ring or torus lacks")
	case p.family == openMPI:
		c = p.openMPI(j)
	case j.Crowded:
		return c, errors.New("it spins without yielding, so with more ranks than cores every step takes time slices")
	default:
		c = hydra(j)
	}
	c.Foreign = true
	c.Args = slices.Concat([]string{p.launcher}, c.Args, []string{"-n", strconv.Itoa(hosts.Slots(j.Hosts)), p.twin})
	if j.Cluster.Emulated() {
		if !j.Crowded {
			c.Args = append(c.Args, "--pin")
		}
		// In a user namespace everybody is root, and root's session folders are not theirs to write.
		c.Env = append(c.Env, "TMPDIR="+j.Folder)
		c.Args = j.Cluster.Inside(j.Self, c.Args...)
	}
	return c, nil
}

func (j Job) binding() string {
	if j.Crowded || j.Cluster.Emulated() {
		return "none"
	}
	return "core"
}

func (j Job) hostList() string {
	entries := make([]string, len(j.Hosts))
	for i, h := range j.Hosts {
		entries[i] = fmt.Sprintf("%s:%d", h.Destination(), h.Slots)
	}
	return strings.Join(entries, ",")
}

// ownShell reports whether the hosts are reached otherwise than the launcher would by itself.
func (j Job) ownShell() bool { return j.Cluster.Emulated() || j.Cluster.Rsh != launch.Unspecified.Rsh }

func (p *Peer) openMPI(j Job) launch.Command {
	binding := j.binding()
	if binding == "core" {
		binding += ":overload-allowed" // it counts two threads of a core as one
	}
	args := []string{"--allow-run-as-root", "--oversubscribe", "--bind-to", binding}
	if j.Crowded {
		args = append(args, "--mca", "mpi_yield_when_idle", "1")
	}
	option, starter, shared, oneSided, noAttach := "--prtemca", "plm_ssh", "sm", "rdma", []string{"--mca", "smsc", "^cma"}
	if major, _, _ := strings.Cut(p.version, "."); len(major) == 1 && major < "5" {
		option, starter, shared, oneSided = "--mca", "plm_rsh", "vader", "pt2pt"
		noAttach = []string{"--mca", "btl_vader_single_copy_mechanism", "none"}
	}
	if j.Eager {
		args = slices.Concat(args, noAttach, []string{
			"--mca", "btl_" + shared + "_eager_limit", sharedEagerLimit,
			"--mca", "btl_tcp_eager_limit", eagerLimit, "--mca", "btl_tcp_max_send_size", eagerLimit,
		})
	}
	if j.Cluster.Local {
		// This spares it the search for networks. The default windows of 4.1 are slower, and crash in compare-and-swap.
		return launch.Command{Args: append(args, "--mca", "pml", "ob1", "--mca", "btl", "self,"+shared, "--mca", "osc", "sm")}
	}
	if j.ownShell() {
		args = append(args, option, starter+"_agent", j.Shell, option, starter+"_no_tree_spawn", "1")
	}
	if j.Cluster.Emulated() {
		args = append(args, "--mca", "pml", "ob1", "--mca", "btl", "tcp,self,"+shared, "--mca", "osc", oneSided)
	}
	return launch.Command{Args: append(args, "-H", j.hostList())}
}

func hydra(j Job) launch.Command {
	args := []string{"-bind-to", j.binding()}
	if j.Eager {
		args = append(args, "-genv", "UCX_RNDV_THRESH", eagerLimit)
	}
	if j.Cluster.Local {
		return launch.Command{Args: append(args, "-genv", "UCX_TLS", "self,sm")}
	}
	if j.ownShell() {
		args = append(args, "-launcher", "rsh", "-launcher-exec", j.Shell)
	}
	if j.Cluster.Emulated() {
		args = append(args, "-localhost", j.Hosts[0].Name, "-genv", "UCX_TLS", "tcp,self", "-genv", "FI_PROVIDER", "tcp")
	}
	return launch.Command{Args: append(args, "-hosts", j.hostList())}
}
