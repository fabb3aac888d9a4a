package emulate

import (
	"fmt"
	"math"
	"net"
	"time"

	"github.com/google/nftables"
	"github.com/google/nftables/binaryutil"
	"github.com/google/nftables/expr"
	"github.com/vishvananda/netlink"
	"golang.org/x/sys/unix"
)

const (
	carrierPatience = 10 * time.Second
	lossScale       = 1_000_000
	// firstIndex numbers one end of each cable apart from the other. Where the two are equal, Linux takes up
	// to a second to notice the carrier.
	firstIndex = 1000
)

// A network is the cluster while it is being wired.
type network struct {
	Config
	layout
	switches *node
	nodes    []*node
	ends     []end
}

// An end is an interface of a node.
type end struct {
	node *node
	name string
}

// ports returns the number of interfaces of each host.
func (n *network) ports() int { return max(n.Rails, 2*len(n.sides)) }

func (p port) mac() net.HardwareAddr {
	return net.HardwareAddr{0x02, 0x77, 0, byte(p.number), byte((p.host + 1) >> 8), byte(p.host + 1)}
}

func (p port) ip() net.IP { return net.IPv4(10, byte(p.number), byte((p.host+1)>>8), byte(p.host+1)) }

func (n *network) wire() error {
	for _, cable := range n.cables() {
		a := cable[0]
		if err := n.connect(n.nodes[a.host], netlink.LinkAttrs{Name: a.name(), HardwareAddr: a.mac()}, cable[1]); err != nil {
			return err
		}
	}
	if n.sides == nil {
		for rail := range n.Rails {
			if err := n.addSwitch(rail); err != nil {
				return err
			}
		}
	}
	if err := n.awaitCarriers(); err != nil {
		return err
	}
	if n.Loss == 0 {
		return nil
	}
	// A frame passes one of these filters on each cable of a torus, and one in a switch.
	for _, e := range n.ends {
		if n.sides != nil || e.node == n.switches {
			if err := e.dropOnArrival(n.Loss); err != nil {
				return fmt.Errorf("--loss needs the kernel's nf_tables with nft_numgen: %w", err)
			}
		}
	}
	return nil
}

// connect lays a cable from a new interface of one node to a host's port.
func (n *network) connect(from *node, attrs netlink.LinkAttrs, to port) error {
	attrs.Index, attrs.MTU, attrs.TxQLen, attrs.Flags = firstIndex+len(n.ends), n.MTU, -1, net.FlagUp
	host := n.nodes[to.host]
	cable := netlink.NewVeth(attrs)
	cable.PeerName, cable.PeerHardwareAddr, cable.PeerNamespace = to.name(), to.mac(), netlink.NsFd(host.fd())
	if err := from.netlink.LinkAdd(cable); err != nil {
		return fmt.Errorf("adding a veth pair: %w", err)
	}
	n.ends = append(n.ends, end{from, attrs.Name}, end{host, to.name()})
	link, err := host.netlink.LinkByName(to.name())
	if err != nil {
		return err
	}
	return host.netlink.LinkSetUp(link)
}

func (n *network) addSwitch(rail int) error {
	snooping := false
	bridge := &netlink.Bridge{
		LinkAttrs:         netlink.LinkAttrs{Name: fmt.Sprint("switch", rail), MTU: n.MTU, TxQLen: -1, Flags: net.FlagUp},
		MulticastSnooping: &snooping,
	}
	if err := n.switches.netlink.LinkAdd(bridge); err != nil {
		return fmt.Errorf("adding a bridge: %w", err)
	}
	for host := range n.hosts {
		p := port{host, rail}
		attrs := netlink.LinkAttrs{Name: hostName(host) + "-" + p.name(), MasterIndex: bridge.Index}
		if err := n.connect(n.switches, attrs, p); err != nil {
			return err
		}
		if err := n.address(p); err != nil {
			return err
		}
	}
	return nil
}

// address gives a port its IPv4 address, and those of the others on its switch. All namespaces share one
// limit on the entries that ARP may make, and a lost ARP frame would cost a second.
func (n *network) address(p port) error {
	handle := n.nodes[p.host].netlink
	link, err := handle.LinkByName(p.name())
	if err != nil {
		return err
	}
	if err := handle.AddrAdd(link, &netlink.Addr{IPNet: &net.IPNet{IP: p.ip(), Mask: net.CIDRMask(16, 32)}}); err != nil {
		return err
	}
	for host := range n.hosts {
		if other := (port{host, p.number}); other != p {
			entry := netlink.Neigh{LinkIndex: link.Attrs().Index, State: unix.NUD_PERMANENT, IP: other.ip(), HardwareAddr: other.mac()}
			if err := handle.NeighAdd(&entry); err != nil {
				return err
			}
		}
	}
	return nil
}

// awaitCarriers waits until every interface passes frames, which is a moment after it is set up.
func (n *network) awaitCarriers() error {
	deadline := time.Now().Add(carrierPatience)
	for _, e := range n.ends {
		for {
			link, err := e.node.netlink.LinkByName(e.name)
			if err != nil {
				return err
			}
			if link.Attrs().OperState == netlink.OperUp {
				break
			}
			if time.Now().After(deadline) {
				return fmt.Errorf("%s has no carrier", e.name)
			}
			time.Sleep(time.Millisecond)
		}
	}
	return nil
}

func (e end) dropOnArrival(percent float64) error {
	if e.node.filters == nil {
		// Closing a netfilter socket waits for the kernel, so each node keeps one.
		var err error
		if e.node.filters, err = nftables.New(nftables.WithNetNSFd(e.node.fd()), nftables.AsLasting()); err != nil {
			return err
		}
	}
	conn := e.node.filters
	table := conn.AddTable(&nftables.Table{Family: nftables.TableFamilyNetdev, Name: "loss"})
	chain := conn.AddChain(&nftables.Chain{
		Table: table, Name: e.name, Device: e.name,
		Type: nftables.ChainTypeFilter, Hooknum: nftables.ChainHookIngress, Priority: nftables.ChainPriorityFilter,
	})
	conn.AddRule(&nftables.Rule{Table: table, Chain: chain, Exprs: []expr.Any{
		&expr.Numgen{Register: 1, Type: unix.NFT_NG_RANDOM, Modulus: lossScale},
		// A comparison is of bytes, so the most significant must come first.
		&expr.Byteorder{SourceRegister: 1, DestRegister: 1, Op: expr.ByteorderHton, Len: 4, Size: 4},
		&expr.Cmp{Register: 1, Op: expr.CmpOpLt, Data: binaryutil.BigEndian.PutUint32(uint32(math.Round(percent / 100 * lossScale)))},
		&expr.Verdict{Kind: expr.VerdictDrop},
	}})
	return conn.Flush()
}
