package elbrus

import (
	"encoding/binary"
	"errors"
	"fmt"
	"time"

	"github.com/weftmpi/weft/internal/fabric"
	"github.com/weftmpi/weft/internal/reliable"
	"github.com/weftmpi/weft/transport"
	"github.com/weftmpi/weft/transport/elbrus/maintenance"
	"github.com/weftmpi/weft/transport/elbrus/switching"
	"github.com/weftmpi/weft/transport/link"
)

// switchSlack is added to a timeout for the wait in switches. Where ranks outnumber cores, a packet waits
// for a core at every hop, and it is added for each rank, in place of the fabric's own allowance.
const switchSlack = time.Millisecond

// owner is whom a nic reports to, during Poll.
type owner interface {
	ended(x *exchange)
	// mail hands over a Message, which is valid during the call. Unless it is a notice, it is owed a status.
	mail(from transport.Peer, p *packet, data []byte)
	maintain(from transport.Peer, op maintenance.Operation) maintenance.Answer
	lost(peer transport.Peer, err error)
}

// nic does what the paper gives to the network card, with no lock and no waiting: it starts exchanges
// and collects their statuses, and serves those of others. [Endpoint] and the MPI adapter own one each.
type nic struct {
	*fabric.Node
	owner      owner
	attachment *switching.Attachment // nil if peers are reached directly

	requests       fabric.Table[request]
	spareRequests  fabric.Spares[request]
	spareExchanges fabric.Spares[exchange]
	doomed         bool // some requests are for lost peers

	partial []*[MaxMessage]byte // by peer, the start of a Message that takes several frames
	buffers fabric.Spares[[MaxMessage]byte]
	head    [maxPacket]byte
	arrived packet
}

// open opens the nic on links, or on the switch of that name if there is one.
func (n *nic) open(cfg transport.Config, links link.Source, switchName string, o owner) (err error) {
	n.owner, n.partial = o, make([]*[MaxMessage]byte, len(cfg.Hosts))
	protocol := fabric.Protocol{Name: Name, EtherType: switching.EtherType, Policy: reliable.Policy{Recovery: reliable.OnTimeout}}
	if switchName != "" {
		if protocol.Policy.Slack = switchSlack; cfg.Crowded {
			protocol.Policy.Slack, cfg.Crowded = switchSlack*time.Duration(len(cfg.Hosts)), false
		}
		cfg.Hosts = make([]transport.Host, len(cfg.Hosts)) // the switches have tested the ways already
		links = func(cfg transport.Config, _ uint16) (_ []link.Link, err error) {
			if cfg.Link == transport.LinkUDP {
				return nil, errors.New("the cables between switches carry raw Ethernet: leave out --link udp")
			}
			n.attachment, err = switching.Attach(switchName, cfg)
			return []link.Link{n.attachment}, err
		}
	}
	n.Node, err = fabric.Open(cfg, protocol, links, (*server)(n))
	return err
}

// An address ends with the ID of the endpoint's switch, or zero.
const switchIDLen = 2

func (n *nic) switchID() switching.ID {
	if n.attachment == nil {
		return 0
	}
	return n.attachment.Switch()
}

// Address returns what peers need in order to reach this nic.
func (n *nic) Address() []byte {
	return binary.BigEndian.AppendUint16(n.Node.Address(), uint16(n.switchID()))
}

// Connect supplies every endpoint's address.
func (n *nic) Connect(addresses [][]byte) error {
	if err := n.Node.Connect(addresses); err != nil || n.attachment == nil {
		return err
	}
	for peer, address := range addresses {
		if len(address) > 0 {
			n.attachment.Locate(transport.Peer(peer), switching.ID(binary.BigEndian.Uint16(address[len(address)-switchIDLen:])))
		}
	}
	return nil
}

// Reach returns nil if there is a way to a peer, or else why not.
func (n *nic) Reach(peer transport.Peer) error {
	if err := n.Node.Reach(peer); err != nil || n.attachment == nil {
		return err
	}
	if err := n.attachment.Reach(peer); err != nil {
		return fmt.Errorf("%s: cannot reach rank %d: %w", Name, peer, err)
	}
	return nil
}

// Poll serves the peers' exchanges, and reports events.
func (n *nic) Poll() bool {
	doomed := n.doomed
	if doomed {
		n.failLost()
	}
	return n.Node.Poll() || doomed
}

// Arm prepares for sleep, and returns false if there is work.
func (n *nic) Arm(s *transport.Sleep) bool { return !n.doomed && n.Node.Arm(s) }

// send copies a packet and its data, to leave with the next Poll or Flush.
func (n *nic) send(to transport.Peer, p packet, data []byte) {
	n.Send(to, p.encode(&n.head), nil, data, transport.Soon)
}
