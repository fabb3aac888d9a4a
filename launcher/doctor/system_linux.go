package doctor

import (
	"errors"
	"fmt"
	"io"
	"os"
	"strconv"
	"strings"
	"time"

	"golang.org/x/sys/unix"

	"github.com/weftmpi/weft/launcher"
	"github.com/weftmpi/weft/launcher/agent"
	"github.com/weftmpi/weft/launcher/emulate"
)

func systemFindings() []finding {
	return []finding{rawSockets(), namespaces(), crossMemoryAttach(), buffers()}
}

// sysctl returns a kernel setting, or false if this kernel lacks it.
func sysctl(name string) (int, bool) {
	text, _ := os.ReadFile("/proc/sys/" + strings.ReplaceAll(name, ".", "/"))
	n, err := strconv.Atoi(strings.TrimSpace(string(text)))
	return n, err == nil
}

func rawSockets() finding {
	const subject = "raw sockets"
	fd, err := unix.Socket(unix.AF_PACKET, unix.SOCK_RAW|unix.SOCK_CLOEXEC, 0) // protocol 0 receives nothing
	if err != nil {
		self, _ := os.Executable()
		return finding{subject, fmt.Sprintf("%v, so hosts talk over UDP", err), "for the lowest latency: sudo setcap cap_net_raw+ep " + self}
	}
	unix.Close(fd)
	return finding{subject: subject, state: "--link ether works"}
}

func namespaces() finding {
	const subject = "namespaces"
	err := tryCluster(0)
	if err == nil {
		if err := tryCluster(1); err != nil {
			return finding{subject, "--emulate works, but not --loss", "sudo modprobe -a nf_tables nft_numgen"}
		}
		return finding{subject: subject, state: "--emulate works, with --loss"}
	}
	const state = "--emulate does not work"
	if n, _ := sysctl("kernel.apparmor_restrict_unprivileged_userns"); n == 1 {
		return finding{subject, state, "sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0"}
	}
	for name, want := range map[string]int{"kernel.unprivileged_userns_clone": 1, "user.max_user_namespaces": 4096, "user.max_net_namespaces": 4096} {
		if n, ok := sysctl(name); ok && n == 0 {
			return finding{subject, state, fmt.Sprintf("sudo sysctl %s=%d", name, want)}
		}
	}
	return finding{subject, state, "a container must allow new user namespaces, and the kernel needs its veth and bridge modules"}
}

// tryCluster runs a job of one rank, which does nothing, on an emulated host.
func tryCluster(loss float64) error {
	cluster, err := emulate.Start(emulate.Config{Shape: "1", Rails: 1, MTU: 1500, Loss: loss})
	if err != nil {
		return err
	}
	defer cluster.Close()
	null, err := os.Open(os.DevNull)
	if err != nil {
		return err
	}
	defer null.Close()
	job := launcher.Job{
		Apps: []agent.App{{Path: "/bin/sh", Args: []string{"sh", "-c", ":"}, AnyDir: true}},
		Hosts: []launcher.Host{{
			Ranks: []agent.Rank{{}},
			Dial:  cluster.Dialer(0),
		}},
		Timeout: 20 * time.Second, Stdin: null, Stdout: io.Discard, Stderr: io.Discard,
	}
	return job.Run()
}

// crossMemoryAttach asks whether the call exists here, and whether Yama lets one rank use it on another.
func crossMemoryAttach() finding {
	const subject, slower = "cross-memory attach", ", so long messages on one host are copied twice"
	var into [1]byte
	local := []unix.Iovec{{Base: &into[0], Len: 1}}
	if _, err := unix.ProcessVMReadv(os.Getpid(), local, []unix.RemoteIovec{{Base: 0, Len: 1}}, 0); !errors.Is(err, unix.EFAULT) {
		return finding{subject, fmt.Sprint(err, slower), "allow process_vm_readv and process_vm_writev in the container's seccomp profile"}
	}
	scope, _ := sysctl("kernel.yama.ptrace_scope")
	if advice := yamaAdvice(scope, os.Geteuid() == 0); advice != "" {
		return finding{subject, "restricted by Yama" + slower, advice}
	}
	return finding{subject: subject, state: "ranks can copy straight between their buffers"}
}

// yamaAdvice is empty if ranks can attach to each other. Under scope 1 they can, since each names its launcher.
func yamaAdvice(scope int, root bool) string {
	switch {
	case scope == 3:
		return "set kernel.yama.ptrace_scope=1 in /etc/sysctl.d, and reboot"
	case scope == 2 && !root:
		return "sudo sysctl kernel.yama.ptrace_scope=1"
	}
	return ""
}

func buffers() finding {
	const wanted = 4 << 20
	receive, known := sysctl("net.core.rmem_max")
	send, _ := sysctl("net.core.wmem_max")
	f := finding{subject: "socket buffers", state: fmt.Sprintf("up to %d KiB to receive, %d KiB to send", receive>>10, send>>10)}
	if !known {
		f.state = "their limit is not shown in this namespace"
	}
	if min(receive, send) < wanted {
		f.advice = fmt.Sprintf("for bulk over UDP: sudo sysctl net.core.rmem_max=%d net.core.wmem_max=%d", wanted, wanted)
	}
	return f
}
