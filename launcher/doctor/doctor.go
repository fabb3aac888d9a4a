// Package doctor finds out which of the things that Weft can use work on this machine. It sends nothing
// on any network.
package doctor

import (
	"fmt"
	"io"
	"net"
	"os/exec"
	"strings"
	"syscall"

	"github.com/weftmpi/weft/launcher/agent"
)

// A finding is the state of one thing, with advice if that could be better.
type finding struct{ subject, state, advice string }

// Report writes what works, and how to get the rest.
func Report(w io.Writer) error {
	var text strings.Builder
	for _, f := range append(systemFindings(), interfaces(), openFiles(),
		tool("ssh", "install OpenSSH's client, or name another remote shell with --rsh, to use other hosts"),
		tool("go", "install Go to run packages and .go files; executables run without it"),
	) {
		if f.advice == "" {
			fmt.Fprintf(&text, "ok  %-20s %s\n", f.subject, f.state)
		} else {
			fmt.Fprintf(&text, "--  %-20s %s\n%25s%s\n", f.subject, f.state, "", f.advice)
		}
	}
	_, err := io.WriteString(w, text.String())
	return err
}

func tool(name, advice string) finding {
	path, err := exec.LookPath(name)
	if err != nil {
		return finding{name, "not on PATH", advice}
	}
	return finding{subject: name, state: path}
}

func interfaces() finding {
	const jumbo = 9000
	f := finding{subject: "interfaces"}
	all, err := net.Interfaces()
	if err != nil {
		f.state, f.advice = err.Error(), "only jobs on this host can run"
		return f
	}
	var up []string
	largest := 0
	for _, i := range all {
		if i.Flags&net.FlagUp != 0 && i.Flags&net.FlagLoopback == 0 {
			up = append(up, fmt.Sprintf("%s (MTU %d)", i.Name, i.MTU))
			largest = max(largest, i.MTU)
		}
	}
	if f.state = strings.Join(up, ", "); len(up) == 0 {
		f.state, f.advice = "only loopback is up", "only jobs on this host can run"
	} else if largest < jumbo {
		f.advice = "long messages on raw Ethernet are faster with jumbo frames, if the switch takes them: sudo ip link set NAME mtu 9000"
	}
	return f
}

func openFiles() finding {
	const wanted = 256
	f := finding{subject: "open files"}
	var limit syscall.Rlimit
	_ = syscall.Getrlimit(syscall.RLIMIT_NOFILE, &limit) // fails only for a bad argument
	if f.state = fmt.Sprint("up to ", limit.Cur); limit.Cur < uint64(agent.Descriptors(wanted)) {
		f.advice = fmt.Sprintf("%d ranks on one host need %d: raise nofile in /etc/security/limits.conf", wanted, agent.Descriptors(wanted))
	}
	return f
}
