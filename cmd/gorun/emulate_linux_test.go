package main

import (
	"fmt"
	"net"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/vishvananda/netlink"

	"github.com/weftmpi/weft/internal/rig"
)

const nobody = 65534

// publicCopy copies a program to where any user can run it.
func publicCopy(t *testing.T, path string) string {
	folder := t.TempDir()
	require.NoError(t, os.Chmod(filepath.Dir(folder), 0o755))
	succeeded(t, rig.Start(t, rig.Command(t, "install", path, folder))())
	return filepath.Join(folder, filepath.Base(path))
}

// unprivileged runs a program as a user without root, and with no other program on PATH.
func unprivileged(t *testing.T, path string, args ...string) rig.Result {
	cmd := rig.Command(t, path, args...)
	cmd.Dir, cmd.Env = "/", []string{"PATH=/absent", "GORACE=" + os.Getenv("GORACE")}
	if os.Geteuid() == 0 {
		cmd.SysProcAttr = &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: nobody, Gid: nobody}}
	}
	return rig.Start(t, cmd)()
}

func TestSwitchesCarryFramesAndLoseTheirShare(t *testing.T) {
	t.Parallel()
	if !rig.Isolated(t) {
		return
	}
	c := rig.Emulate(t, []string{"--emulate", "3", "--rails", "2", "--mtu", "9000", "--loss", "25", "-n", "4"},
		"sh", "-c", "echo $PMI_RANK $(hostname) $WEFT_IFACE")
	require.Len(t, c.Hosts, 3)
	const sent = 2000
	for rail, name := range []string{"eth0", "eth1"} {
		assert.Equal(t, 9000, c.Hosts[2].Link(name).Attrs().MTU)
		c.Hosts[0].Do(func() error {
			conn, err := net.ListenUDP("udp4", nil)
			for i := 0; i < sent && err == nil; i++ {
				_, err = conn.WriteToUDP(make([]byte, 8000), &net.UDPAddr{IP: net.IPv4(10, byte(rail), 0, 3), Port: 9})
			}
			return err
		})
		assert.InDelta(t, sent*0.75, c.Hosts[2].Link(name).Attrs().Statistics.RxPackets, sent*0.08)
	}
	c.Release()
	assert.Equal(t, []string{"0 host0 eth0,eth1", "1 host0 eth0,eth1", "2 host1 eth0,eth1", "3 host2 eth0,eth1"}, succeeded(t, c.Wait()))
}

func TestATorusHasCablesButNoSwitchOrRoutes(t *testing.T) {
	t.Parallel()
	if !rig.Isolated(t) {
		return
	}
	c := rig.Emulate(t, []string{"--emulate", "torus:3x2", "-n", "1"}, "sh", "-c", "echo $WEFT_IFACE")
	require.Len(t, c.Hosts, 6)
	links, err := c.Switch.LinkList()
	require.NoError(t, err)
	for _, link := range links {
		assert.NotContains(t, []string{"bridge", "veth"}, link.Type())
	}
	for host, h := range c.Hosts {
		routes, err := h.RouteList(nil, netlink.FAMILY_V4)
		require.NoError(t, err)
		assert.Empty(t, routes)
		for d, next := range []int{host/3*3 + (host+1)%3, (host + 3) % 6} {
			far := c.Hosts[next].Link(fmt.Sprint("eth", 2*d+1)).Attrs()
			assert.Equal(t, h.Link(fmt.Sprint("eth", 2*d)).Attrs().Index, far.ParentIndex)
			assert.Equal(t, netlink.LinkOperState(netlink.OperUp), far.OperState)
		}
	}
	c.Release()
	assert.Equal(t, []string{"eth0,eth1,eth2,eth3"}, succeeded(t, c.Wait()))
}

func TestWhereNamespacesAreForbidden(t *testing.T) {
	t.Parallel()
	rig.Namespaces(t)
	r := rig.Start(t, rig.Command(t, "unshare", "-Ur", "sh", "-c",
		`echo 0 >/proc/sys/user/max_user_namespaces && exec setpriv --bounding-set -all "$@"`, "sh",
		rig.Build(t, "cmd/gorun"), "--emulate", "2", "true"))()
	assert.Equal(t, 1, r.Status)
	assert.Contains(t, r.Stderr, "not allowed here")
	assert.Contains(t, r.Stderr, "--link udp")
}

func TestRanksInheritRawSocketsFromGorun(t *testing.T) {
	t.Parallel()
	rig.Namespaces(t)
	if os.Geteuid() != 0 {
		rig.Missing(t, "needs root, to grant a capability")
	}
	gorun := publicCopy(t, rig.Build(t, "cmd/gorun"))
	effective := func(flags ...string) string {
		lines := succeeded(t, unprivileged(t, gorun, append(flags, "-n", "1", rig.Tool(t, "grep"), "CapEff", "/proc/self/status")...))
		return strings.TrimLeft(strings.Fields(lines[0])[1], "0")
	}
	assert.Empty(t, effective())
	succeeded(t, rig.Start(t, rig.Command(t, rig.Tool(t, "setcap"), "cap_net_raw+ep", gorun))())
	assert.Equal(t, "2000", effective())
	assert.NotEmpty(t, effective("--emulate", "1"))
}

func TestAnUnknownInterfaceIsAnsweredWithThoseThatExist(t *testing.T) {
	t.Parallel()
	for shape, want := range map[string]string{"2": "mpi.Init: transport slurpoe", "ring:2": "elbrus switch"} {
		r := rig.Gorun(t, append([]string{"--emulate", shape, "--iface", "eht0"}, cg(t)...)...)
		assert.Equal(t, 1, r.Status)
		assert.Regexp(t, ": "+want+`: this host has no interface "eht0": it has lo, .*eth0`, r.Stderr)
	}
}
