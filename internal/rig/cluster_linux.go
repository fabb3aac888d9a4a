package rig

import (
	"bufio"
	"errors"
	"fmt"
	"net"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/mdlayher/packet"
	"github.com/vishvananda/netlink"
	"golang.org/x/net/bpf"
	"golang.org/x/sys/unix"
)

// A Cluster is a job on an emulated cluster, whose namespaces last until the test ends.
//
// In Switch, the bridges are switch0, switch1... and the port that leads to eth0 of host 2 is host2-eth0.
type Cluster struct {
	Switch Namespace
	Hosts  []Namespace
	// Wait waits for the job to end, after Release.
	Wait func() Result

	t    testing.TB
	gate string
}

// A Namespace is a network namespace. Its methods from package netlink act there.
type Namespace struct {
	*netlink.Handle
	t    testing.TB
	file *os.File
}

// Emulate starts gorun with flags that include --emulate, and holds the ranks back from running command
// until Release. The test must be Isolated, for the right to enter the namespaces.
func Emulate(t testing.TB, flags []string, command ...string) *Cluster {
	t.Helper()
	folder := t.TempDir()
	// Opening a named pipe to read waits until somebody has it open to write.
	const hold = `[ "$PMI_RANK" = 0 ] && echo "$WEFT_NAMESPACES" >"$0/namespaces"; : <"$0/gate"; exec "$@"`
	c := &Cluster{t: t, gate: filepath.Join(folder, "gate")}
	list := filepath.Join(folder, "namespaces")
	if err := errors.Join(unix.Mkfifo(list, 0o600), unix.Mkfifo(c.gate, 0o600)); err != nil {
		t.Fatal(err)
	}
	namespaces := openPipe(t, list)
	c.Wait = Start(t, GorunCommand(t, slices.Concat(flags, []string{"sh", "-c", hold, folder}, command)...))
	t.Cleanup(func() { c.Wait() })
	go func() {
		c.Wait()
		namespaces.Close()
	}()
	paths, err := bufio.NewReader(namespaces).ReadString('\n')
	if err != nil {
		t.Fatalf("gorun ended before its ranks started: %+v", c.Wait())
	}
	for path := range strings.FieldsSeq(paths) {
		c.Hosts = append(c.Hosts, openNamespace(t, path))
	}
	c.Switch, c.Hosts = c.Hosts[0], c.Hosts[1:]
	return c
}

// Release lets the ranks run.
func (c *Cluster) Release() { openPipe(c.t, c.gate) }

// openPipe holds both ends of a named pipe until the test ends, which Linux allows without waiting.
func openPipe(t testing.TB, path string) *os.File {
	pipe, err := os.OpenFile(path, os.O_RDWR, 0)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { pipe.Close() })
	return pipe
}

func openNamespace(t testing.TB, path string) Namespace {
	file, err := os.Open(path)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { file.Close() })
	n := Namespace{t: t, file: file}
	n.Do(func() (err error) {
		n.Handle, err = netlink.NewHandle(unix.NETLINK_ROUTE)
		return err
	})
	t.Cleanup(func() { n.Close() })
	return n
}

// Do calls f in the namespace. Sockets that it opens and commands that it starts, such as tc, stay there.
func (n Namespace) Do(f func() error) {
	n.t.Helper()
	done := make(chan error)
	go func() {
		runtime.LockOSThread() // the thread ends with the goroutine
		err := unix.Setns(int(n.file.Fd()), unix.CLONE_NEWNET)
		if err == nil {
			err = f()
		}
		done <- err
	}()
	if err := <-done; err != nil {
		n.t.Fatalf("in an emulated namespace: %v", err)
	}
}

// Link returns an interface, with its counters as they are now.
func (n Namespace) Link(name string) netlink.Link {
	n.t.Helper()
	link, err := n.LinkByName(name)
	if err != nil {
		n.t.Fatalf("interface %s: %v", name, err)
	}
	return link
}

// Path returns a name for the namespace that other processes can open, as nsenter --net does.
func (n Namespace) Path() string { return fmt.Sprintf("/proc/%d/fd/%d", os.Getpid(), n.file.Fd()) }

// CountFrames watches an interface for frames of one EtherType, in both directions. The function that it
// returns tells how many have passed since it was last called.
func (n Namespace) CountFrames(name string, etherType uint16) func() int {
	n.t.Helper()
	device := &net.Interface{Index: n.Link(name).Attrs().Index}
	var conn *packet.Conn
	n.Do(func() error {
		filter, err := bpf.Assemble([]bpf.Instruction{
			bpf.LoadAbsolute{Off: 12, Size: 2},
			bpf.JumpIf{Val: uint32(etherType), SkipFalse: 1},
			bpf.RetConstant{Val: 1},
			bpf.RetConstant{Val: 0},
		})
		if err == nil {
			conn, err = packet.Listen(device, packet.Raw, unix.ETH_P_ALL, &packet.Config{Filter: filter})
		}
		return err
	})
	n.t.Cleanup(func() { conn.Close() })
	return func() int {
		stats, err := conn.Stats()
		if err != nil {
			n.t.Fatal(err)
		}
		return int(stats.Packets) // which counts those that found the socket full, too
	}
}
