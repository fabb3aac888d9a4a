package elbrus

import (
	"encoding/binary"
	"errors"
	"fmt"

	"github.com/weftmpi/weft/internal/fabric"
	"github.com/weftmpi/weft/internal/region"
	"github.com/weftmpi/weft/internal/reliable"
	"github.com/weftmpi/weft/transport"
	"github.com/weftmpi/weft/transport/elbrus/maintenance"
	"github.com/weftmpi/weft/transport/elbrus/switching"
	"github.com/weftmpi/weft/transport/link"
)

var protocol = fabric.Protocol{Name: Name, EtherType: switching.EtherType, Policy: reliable.Policy{Recovery: reliable.OnTimeout}}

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
	regions    region.Table

	requests []request // by tag
	freeTags []tag
	spare    []*exchange
	doomed   bool // some requests are for lost peers

	partial [][]byte // by peer, the start of a Message that takes several frames
	buffers [][]byte
	head    [maxPacket]byte
	arrived packet
}

// open opens the nic on links, or on the switch of that name if there is one.
func (n *nic) open(cfg transport.Config, links link.Source, switchName string, o owner) (err error) {
	n.owner, n.partial = o, make([][]byte, len(cfg.Hosts))
	if switchName != "" {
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

// Register lets peers use buf.
func (n *nic) Register(buf []byte, access transport.Access) transport.Key {
	return n.regions.Register(buf, access)
}

// Deregister withdraws a region, also from the exchanges that are using it.
func (n *nic) Deregister(key transport.Key) {
	n.regions.Deregister(key)
	n.Withdraw(key)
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

// pop takes the last element of a stack, if there is one.
func pop[T any](stack *[]T) (top T, ok bool) {
	last := len(*stack) - 1
	if last >= 0 {
		top, *stack = (*stack)[last], (*stack)[:last]
	}
	return top, last >= 0
}
