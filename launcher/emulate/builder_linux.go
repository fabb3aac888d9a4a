package emulate

import (
	"cmp"
	"fmt"
	"os"
	"runtime"
	"strings"
	"syscall"

	"github.com/google/nftables"
	"github.com/vishvananda/netlink"
	"golang.org/x/sys/unix"

	"github.com/weftmpi/weft/internal/settings"
	"github.com/weftmpi/weft/launcher/internal/child"
)

// startBuilder makes the builder root of a new user namespace, unless it is as good as root already:
// then the ranks keep their rights to other users' files.
func startBuilder(c child.Command) (*child.Helper, error) {
	c.Sys.Cloneflags = unix.CLONE_NEWNET
	if os.Geteuid() != 0 || !child.Permitted(unix.CAP_SYS_ADMIN) || !child.Permitted(unix.CAP_NET_ADMIN) || !child.Permitted(unix.CAP_NET_RAW) {
		// A gorun that was granted a capability is not dumpable, and could not write its child's ID maps.
		// Holding the capability still keeps the user's other processes from tracing it.
		if err := unix.Prctl(unix.PR_SET_DUMPABLE, 1, 0, 0, 0); err != nil {
			return nil, err
		}
		c.Sys.Cloneflags |= unix.CLONE_NEWUSER
		c.Sys.UidMappings = []syscall.SysProcIDMap{{HostID: os.Geteuid(), Size: 1}}
		c.Sys.GidMappings = []syscall.SysProcIDMap{{HostID: os.Getegid(), Size: 1}}
	}
	return child.StartHelper(c)
}

// A node is a network namespace, with the thread that lives in it.
type node struct {
	namespace *os.File
	netlink   *netlink.Handle
	filters   *nftables.Conn // nil until it is needed
	work      chan func()
}

// Build is the builder's main function, given the arguments after BuilderCommand. It returns when every
// agent has ended.
func Build(args []string) error {
	var config Config
	if _, err := fmt.Sscan(strings.Join(args, " "), &config.Shape, &config.Rails, &config.MTU, &config.Loss); err != nil {
		return fmt.Errorf("%s is for gorun's own use: %w", BuilderCommand, err)
	}
	l, err := config.layout()
	if err != nil {
		return err
	}
	for fd := firstStream; fd <= firstStream+l.hosts; fd++ { // the streams, and the tie to the launcher
		unix.CloseOnExec(fd)
	}
	n := network{Config: config, layout: l}
	if n.switches, err = newNode("switch"); err != nil {
		return err
	}
	paths := n.switches.path()
	for host := range l.hosts {
		h, err := newNode(hostName(host))
		if err != nil {
			return err
		}
		n.nodes, paths = append(n.nodes, h), paths+" "+h.path()
	}
	if err := n.wire(); err != nil {
		return fmt.Errorf("wiring the hosts: %w", err)
	}
	ports := make([]string, n.ports())
	for i := range ports {
		ports[i] = port{number: i}.name()
	}
	os.Setenv(NamespacesVariable, paths)
	os.Setenv(settings.Iface, strings.Join(ports, ","))

	ended := make(chan error)
	for host, h := range n.nodes {
		h.work <- func() { ended <- runAgent(host) }
	}
	for range n.nodes {
		if err := <-ended; err != nil {
			return err
		}
	}
	return nil
}

func newNode(name string) (*node, error) {
	n := &node{work: make(chan func())}
	entered := make(chan error)
	go func() {
		runtime.LockOSThread() // for good: the thread is of no use to other goroutines
		entered <- n.enter(name)
		(<-n.work)()
	}()
	if err := <-entered; err != nil {
		return nil, fmt.Errorf("making a namespace for %s: %w; where namespaces are restricted, "+
			"\"gorun doctor\" says how to allow them, and --transport slurpoe --link udp needs none", name, err)
	}
	return n, nil
}

func (n *node) enter(name string) (err error) {
	if err := unix.Unshare(unix.CLONE_NEWNET | unix.CLONE_NEWUTS); err != nil {
		return err
	}
	if err := unix.Sethostname([]byte(name)); err != nil {
		return err
	}
	// This only keeps IPv6's chatter off the cables, so a kernel or container that refuses is no matter.
	_ = os.WriteFile("/proc/sys/net/ipv6/conf/default/disable_ipv6", []byte("1"), 0)
	if n.namespace, err = os.Open("/proc/thread-self/ns/net"); err != nil {
		return err
	}
	if n.netlink, err = netlink.NewHandle(unix.NETLINK_ROUTE); err != nil {
		return err
	}
	return n.netlink.LinkSetUp(&netlink.Device{LinkAttrs: netlink.LinkAttrs{Name: "lo"}})
}

func (n *node) fd() int { return int(n.namespace.Fd()) }

func (n *node) path() string { return fmt.Sprintf("/proc/%d/fd/%d", os.Getpid(), n.fd()) }

// runAgent runs a host's agent to its end, in the namespaces of the calling thread.
func runAgent(host int) error {
	self, err := os.Executable()
	if err != nil {
		return err
	}
	stream := os.NewFile(uintptr(firstStream+host), "stream")
	agent, err := os.StartProcess(self, []string{self, "agent", "--stdio"}, &os.ProcAttr{Files: []*os.File{stream, stream, os.Stderr}})
	if err != nil {
		return err
	}
	stream.Close()
	state, err := agent.Wait()
	if err != nil || !state.Success() {
		return fmt.Errorf("the agent of %s: %w", hostName(host), cmp.Or(err, fmt.Errorf("%v", state)))
	}
	return nil
}
