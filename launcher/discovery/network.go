// Package discovery lets gorun find the agents on a network, claim them and run a job on them, with no
// host file and no ssh. Package maintenance decides who owns what; this one adds the sockets, the key
// and the control channel. docs/discovery.md says how to set it up.
package discovery

import (
	"crypto/tls"
	"errors"
	"fmt"
	"net"
	"net/netip"
	"runtime"

	"github.com/weftmpi/weft/internal/fabric"
	"github.com/weftmpi/weft/transport"
	"github.com/weftmpi/weft/transport/elbrus/maintenance"
	"github.com/weftmpi/weft/transport/elbrus/switching"
	"github.com/weftmpi/weft/transport/link"
	"github.com/weftmpi/weft/transport/link/ether"
	"github.com/weftmpi/weft/transport/link/udp"
)

// agentPort is an agent's, on raw Ethernet and UDP for Maintenance, and on TCP for the control channel.
const agentPort = 27318

// architecture is that of the programs that this gorun starts.
const architecture = runtime.GOOS + "/" + runtime.GOARCH

// A Network is where a cluster's agents and launchers meet.
type Network struct {
	Interface string
	Link      transport.Link // auto uses both, as far as they open
	Key       Key
}

// A station is an agent's or a launcher's sockets on a network.
type station struct {
	ifi   *net.Interface
	ip    netip.Addr
	links []link.Link
	seal  maintenance.Seal
	tls   *tls.Config
}

// A path leads to another station.
type path struct {
	link link.Link
	to   link.Addr
}

// send leaves a failure to the next round, as any loss.
func (p path) send(frame []byte) { _ = p.link.Send(p.to, frame, len(frame)) }

func broadcast(l link.Link, port uint16) path {
	if l.Info().Addr.Kind == link.Ether {
		return path{l, ether.Broadcast(port)}
	}
	return path{l, udp.Broadcast(port)}
}

// open takes any free port if that is zero.
func (n Network) open(port uint16) (s *station, err error) {
	s = &station{}
	if s.ifi, err = fabric.InterfaceByName(n.Interface); err != nil {
		return nil, err
	}
	if s.ifi.Flags&net.FlagUp == 0 {
		return nil, fmt.Errorf("interface %s is down", n.Interface)
	}
	if s.ip = fabric.InterfaceAddress(s.ifi); !s.ip.IsValid() {
		return nil, fmt.Errorf("%s has no IP address, which the control channel needs; a link-local one will do", n.Interface)
	}
	if s.seal, err = maintenance.NewSeal(n.Key[:]); err != nil {
		return nil, err
	}
	if s.tls, err = n.Key.tlsConfig(); err != nil {
		return nil, err
	}
	add := func(l link.Link, failure error) {
		if err = errors.Join(err, failure); failure == nil {
			s.links = append(s.links, l)
		}
	}
	if n.Link != transport.LinkUDP {
		add(ether.Open(s.ifi, switching.EtherType, port))
	}
	if n.Link != transport.LinkEther && s.ip.Is4() {
		add(udp.OpenBroadcast(s.ifi, port))
	} else if n.Link != transport.LinkEther {
		add(nil, fmt.Errorf("discovery over udp needs an IPv4 address on %s", n.Interface))
	}
	if errors.Is(err, link.ErrInUse) {
		s.close()
		return nil, fmt.Errorf("another agent runs on %s: %w", n.Interface, err)
	} else if len(s.links) == 0 {
		return nil, err
	}
	return s, nil
}

// scoped names the interface in a link-local address.
func (s *station) scoped(at netip.AddrPort) string {
	if at.Addr().IsLinkLocalUnicast() {
		at = netip.AddrPortFrom(at.Addr().WithZone(s.ifi.Name), at.Port())
	}
	return at.String()
}

// receive passes on the frames that have come, and reports whether there were any.
func (s *station) receive(take func(frame []byte, back path)) (came bool) {
	for _, l := range s.links {
		for _, f := range l.Receive() {
			take(f.Data, path{l, f.From})
			came = true
		}
	}
	return came
}

func (s *station) arm(sleep *transport.Sleep) bool {
	idle := true
	for _, l := range s.links {
		idle = l.Arm(sleep) && idle
	}
	return idle
}

// Disarm implements progress.Source.
func (*station) Disarm() {}

func (s *station) close() {
	for _, l := range s.links {
		l.Close()
	}
}
