package main

import (
	"fmt"
	"net"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/vishvananda/netlink"
	"golang.org/x/sys/unix"

	"github.com/weftmpi/weft/internal/rig"
)

const slurpoeEtherType = 0x88B5

// cg returns the command for a kernel that fails unless its result is the published one.
func cg(t *testing.T) []string { return []string{rig.Build(t, "examples/cg"), "-class", "S"} }

func verified(t *testing.T, r rig.Result) {
	t.Helper()
	require.Zero(t, r.Status, "%+v", r)
	assert.Contains(t, r.Stdout, "8.59717750786")
}

func TestCGVerifies(t *testing.T) {
	everyWay(t, func(t *testing.T, w way) { verified(t, w.run(t, append([]string{"-n", "4"}, cg(t)...)...)) })
}

func TestCGVerifiesOnAnEmulatedClusterWithoutRoot(t *testing.T) {
	t.Parallel()
	rig.Namespaces(t)
	gorun, kernel := publicCopy(t, rig.Build(t, "cmd/gorun")), cg(t)
	kernel[0] = publicCopy(t, kernel[0])
	for _, flags := range []string{"--link ether", "--link ether --loss 5", "--link udp"} {
		t.Run(flags, func(t *testing.T) {
			verified(t, unprivileged(t, gorun, append(strings.Fields("--emulate 4 --transport slurpoe -n 4 "+flags), kernel...)...))
		})
	}
}

func TestCGCrossesTheSwitchInSLURPoEFrames(t *testing.T) {
	t.Parallel()
	if !rig.Isolated(t) {
		return
	}
	c := rig.Emulate(t, strings.Fields("--emulate 4 --transport slurpoe --link ether -n 4"), cg(t)...)
	var raw, ip []func() int
	for host := range c.Hosts {
		port := fmt.Sprintf("host%d-eth0", host)
		raw, ip = append(raw, c.Switch.CountFrames(port, slurpoeEtherType)), append(ip, c.Switch.CountFrames(port, unix.ETH_P_IP))
	}
	c.Release()
	verified(t, c.Wait())
	const products = 15 * 25 // each needs the other ranks' parts of a vector
	for host := range c.Hosts {
		assert.Greater(t, raw[host](), products)
		assert.Zero(t, ip[host]())
	}
}

func TestTwoJobsShareHostsThatHaveADockerBridge(t *testing.T) {
	t.Parallel()
	if !rig.Isolated(t) {
		return
	}
	c := rig.Emulate(t, []string{"--emulate", "2", "-n", "1"}, "true")
	c.Release()
	succeeded(t, c.Wait())
	for _, h := range c.Hosts {
		docker := &netlink.Bridge{LinkAttrs: netlink.LinkAttrs{Name: "docker0", Flags: net.FlagUp, TxQLen: -1}}
		require.NoError(t, h.LinkAdd(docker))
		require.NoError(t, h.AddrAdd(docker, &netlink.Addr{IPNet: &net.IPNet{IP: net.IPv4(172, 17, 0, 1), Mask: net.CIDRMask(16, 32)}}))
		container := netlink.NewVeth(netlink.LinkAttrs{Name: "veth0", Flags: net.FlagUp, TxQLen: -1, MasterIndex: docker.Index})
		container.PeerName = "inside"
		require.NoError(t, h.LinkAdd(container))
		require.NoError(t, h.LinkSetUp(h.Link("inside")))
	}
	shell, _ := remoteShell(t, "")
	entering := script(t, "enter", fmt.Sprintf(`[ "$1" = a ] && ns=%s || ns=%s; exec %s --net=$ns %s "$@"`,
		c.Hosts[0].Path(), c.Hosts[1].Path(), rig.Tool(t, "nsenter"), shell))
	var jobs []func() rig.Result
	for _, link := range []string{"auto", "auto", "udp"} {
		jobs = append(jobs, rig.Start(t, rig.GorunCommand(t, slices.Concat([]string{"--rsh", entering, "-H", "a,b", "--link", link}, cg(t))...)))
	}
	for _, wait := range jobs {
		verified(t, wait())
	}
}
