package fabrictest

import (
	"fmt"
	"net"
	"runtime"
	"testing"

	"github.com/google/nftables"
	"github.com/google/nftables/binaryutil"
	"github.com/google/nftables/expr"
	"github.com/stretchr/testify/require"
	"github.com/vishvananda/netlink"
	"github.com/vishvananda/netns"
	"golang.org/x/sys/unix"

	"github.com/weftmpi/weft/transport"
)

// Lab is hosts on switches, each a network namespace of this process. Host h has the interface ethR
// on the switch of rail R, with the address 10.77.R.(h+1).
type Lab struct {
	t     testing.TB
	room  space // holds the switches
	hosts []space
}

type space struct {
	*netlink.Handle
	ns netns.NsHandle
}

// NewLab wires a lab. It needs to be root of a user namespace: see rig.Isolated, or unshare -Urn.
func NewLab(t testing.TB, hosts, rails, mtu int) *Lab {
	t.Helper()
	l := &Lab{t: t}
	l.room = l.newSpace()
	for range hosts {
		l.hosts = append(l.hosts, l.newSpace())
	}
	for rail := range rails {
		bridge := &netlink.Bridge{LinkAttrs: attributes(fmt.Sprint("switch", rail))}
		require.NoError(t, l.room.LinkAdd(bridge))
		for h, host := range l.hosts {
			name := fmt.Sprint("eth", rail)
			cable := netlink.NewVeth(attributes(portName(transport.Host(h), rail)))
			cable.MTU, cable.MasterIndex = mtu, bridge.Index
			cable.PeerName, cable.PeerNamespace = name, netlink.NsFd(host.ns)
			require.NoError(t, l.room.LinkAdd(cable))
			l.raise(host, name, fmt.Sprintf("10.77.%d.%d/24", rail, h+1))
		}
	}
	return l
}

func attributes(name string) netlink.LinkAttrs {
	attrs := netlink.NewLinkAttrs()
	attrs.Name, attrs.Flags = name, net.FlagUp
	return attrs
}

func portName(host transport.Host, rail int) string { return fmt.Sprintf("port%d-%d", host, rail) }

// onSpareThread runs f on a thread that ends with it, so that f may change the thread's namespace.
func onSpareThread(f func() error) error {
	done := make(chan error)
	go func() {
		runtime.LockOSThread()
		done <- f()
	}()
	return <-done
}

func (l *Lab) newSpace() (s space) {
	err := onSpareThread(func() (err error) {
		if s.ns, err = netns.New(); err == nil {
			s.Handle, err = netlink.NewHandle(unix.NETLINK_ROUTE)
		}
		return err
	})
	require.NoError(l.t, err, "making a network namespace")
	l.t.Cleanup(func() {
		s.Close()
		s.ns.Close()
	})
	require.NoError(l.t, s.LinkSetUp(l.find(s, "lo")))
	return s
}

func (l *Lab) find(s space, name string) netlink.Link {
	found, err := s.LinkByName(name)
	require.NoError(l.t, err)
	return found
}

func (l *Lab) raise(s space, name, prefix string) {
	address, err := netlink.ParseAddr(prefix)
	require.NoError(l.t, err)
	address.Flags = unix.IFA_F_NODAD
	require.NoError(l.t, s.AddrAdd(l.find(s, name), address))
	require.NoError(l.t, s.LinkSetUp(l.find(s, name)))
}

// On runs f on a host.
func (l *Lab) On(host transport.Host, f func() error) error {
	return onSpareThread(func() error {
		if err := netns.Set(l.hosts[host].ns); err != nil {
			return err
		}
		return f()
	})
}

// Opener returns an opener that opens each rank on its host, with the given kind of link.
func (l *Lab) Opener(open transport.Opener, kind transport.Link) transport.Opener {
	return func(cfg transport.Config) (opened transport.Transport, err error) {
		cfg.Link = kind
		err = l.On(cfg.Hosts[cfg.Self], func() (err error) {
			opened, err = open(cfg)
			return err
		})
		return opened, err
	}
}

// addBridge gives a host a bridge that leads nowhere, as Docker does.
func (l *Lab) addBridge(host transport.Host, name, prefix string) {
	require.NoError(l.t, l.hosts[host].LinkAdd(&netlink.Bridge{LinkAttrs: attributes(name)}))
	l.raise(l.hosts[host], name, prefix)
}

// readdress replaces the IPv4 address of a host on rail 0.
func (l *Lab) readdress(host transport.Host, prefix string) {
	s := l.hosts[host]
	old, err := s.AddrList(l.find(s, "eth0"), netlink.FAMILY_V4)
	require.NoError(l.t, err)
	require.NoError(l.t, s.AddrDel(l.find(s, "eth0"), &old[0]))
	l.raise(s, "eth0", prefix)
}

// setMTU sets the MTU of a host's interface on rail 0, and of the switch's port for it.
func (l *Lab) setMTU(host transport.Host, own, port int) {
	require.NoError(l.t, l.hosts[host].LinkSetMTU(l.find(l.hosts[host], "eth0"), own))
	require.NoError(l.t, l.room.LinkSetMTU(l.find(l.room, portName(host, 0)), port))
}

// segment has trains cut into datagrams before they leave their hosts, as on a wire. The switch can then
// lose each by itself, and nothing joins them again for the receiver.
func (l *Lab) segment() {
	for _, s := range l.hosts {
		require.NoError(l.t, s.LinkSetGSOMaxSegs(l.find(s, "eth0"), 1))
	}
}

// setUp takes a host's interface on a rail down, or brings it up.
func (l *Lab) setUp(host transport.Host, rail int, up bool) {
	s := l.hosts[host]
	set := s.LinkSetDown
	if up {
		set = s.LinkSetUp
	}
	require.NoError(l.t, set(l.find(s, fmt.Sprint("eth", rail))))
}

// throttle makes the switch's port towards a host slow.
func (l *Lab) throttle(host transport.Host, rail int, bitsPerSecond uint64) {
	require.NoError(l.t, l.room.QdiscAdd(SlowPort(l.find(l.room, portName(host, rail)), bitsPerSecond)))
}

// SlowPort returns the queue of a port that sends at some rate, from a buffer of 64 KiB.
func SlowPort(port netlink.Link, bitsPerSecond uint64) netlink.Qdisc {
	const burst, limit = 32 << 10, 64 << 10
	rate := bitsPerSecond / 8
	return &netlink.Tbf{
		QdiscAttrs: netlink.QdiscAttrs{LinkIndex: port.Attrs().Index, Parent: netlink.HANDLE_ROOT},
		Rate:       rate, Limit: limit, Buffer: netlink.Xmittime(rate, burst),
	}
}

// lose makes the switch of rail 0 drop a share of all the packets that enter it.
func (l *Lab) lose(percent uint32) {
	conn, err := nftables.New(nftables.WithNetNSFd(int(l.room.ns)))
	require.NoError(l.t, err)
	table := conn.AddTable(&nftables.Table{Family: nftables.TableFamilyNetdev, Name: "loss"})
	for host := range transport.Host(len(l.hosts)) {
		port := portName(host, 0)
		chain := conn.AddChain(&nftables.Chain{
			Name: port, Table: table, Device: port,
			Type: nftables.ChainTypeFilter, Hooknum: nftables.ChainHookIngress, Priority: nftables.ChainPriorityFilter,
		})
		conn.AddRule(&nftables.Rule{Table: table, Chain: chain, Exprs: []expr.Any{
			&expr.Numgen{Register: 1, Modulus: 100, Type: unix.NFT_NG_RANDOM},
			&expr.Byteorder{SourceRegister: 1, DestRegister: 1, Op: expr.ByteorderHton, Len: 4, Size: 4},
			&expr.Cmp{Register: 1, Op: expr.CmpOpLt, Data: binaryutil.BigEndian.PutUint32(percent)},
			&expr.Verdict{Kind: expr.VerdictDrop},
		}})
	}
	require.NoError(l.t, conn.Flush())
}

// delivered returns the bytes that the switch of a rail has sent to a host.
func (l *Lab) delivered(host transport.Host, rail int) uint64 {
	return l.find(l.room, portName(host, rail)).Attrs().Statistics.TxBytes
}
