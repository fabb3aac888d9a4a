// Package fabric is what SLURPoE, Clux and Elbrus share: it finds the paths between ranks, and carries
// records over them, sealed, packed into frames, reliably and in order. A backend gives the records
// their meaning. docs/links.md describes the formats, and how to write a backend.
//
// This package imports the links, and packages transport, frame, reliable, region, progress, clock and fifo.
package fabric

import (
	"crypto/rand"
	"errors"
	"fmt"
	"time"

	"github.com/weftmpi/weft/internal/frame"
	"github.com/weftmpi/weft/internal/region"
	"github.com/weftmpi/weft/internal/reliable"
	"github.com/weftmpi/weft/transport"
	"github.com/weftmpi/weft/transport/link"
)

// Protocol is what sets one backend apart at this level.
type Protocol struct {
	Name      string
	EtherType uint16
	// Policy's Patience and Slack come from the configuration.
	Policy reliable.Policy
}

// Handler receives a node's events, during Poll only. It may call any method but Poll, Arm and Close;
// what it sends Soon leaves before that Poll returns.
type Handler interface {
	// Deliver hands over a record, or a fragment of one, which is valid only during the call.
	Deliver(from transport.Peer, f *Fragment)
	// Lost reports, once, that a peer is beyond reach. What was queued for it has been dropped.
	Lost(peer transport.Peer, err error)
}

// Node is one rank's end of a fabric. It is used by one goroutine at a time. The methods that
// [transport.Transport] also has follow its contract.
type Node struct {
	// Regions is the registered memory, for the backend to resolve addresses in.
	Regions region.Table

	cfg     transport.Config
	name    string
	policy  reliable.Policy
	handler Handler
	ports   []*port
	salt    [saltLen]byte
	sealer  *frame.Sealer

	addresses []address
	routes    map[transport.Host]*route
	meeting   *handshake // while Connect runs
	early     []arrival  // frames that came during Connect
	peers     []*peer    // made on first use

	queue    []*peer       // those that may have frames to send
	held     int           // those that wait for the next Poll
	busy     int           // those with anything unacknowledged
	timed    []*peer       // those that may have a deadline
	deadline reliable.Time // none of theirs is earlier
	now      reliable.Time // at the start of the last Poll
	rest     time.Duration // between looks at a quiet port that costs a system call

	unheeded    *peer // whose acknowledgement waits for heed
	unheededAck reliable.Seq

	ringBusyUntil reliable.Time // the latest busyUntil that a frame on a mapped ring has caused

	pool     pool
	spare    Spares[stream]
	lent     map[transport.Key]int  // streams that refer to each region
	train    []byte                 // where frames are sealed
	pieces   [link.MaxPieces][]byte // of the span that is being sent
	arrival  arrival
	fragment Fragment
	counters transport.Counters
}

// port is a link, and when to look at it.
type port struct {
	link.Link
	info      link.Info
	hauler    link.Hauler   // the same link, if it is one
	speed     int           // Mbit/s; zero if it is unknown, or the user has chosen the interfaces
	busyUntil reliable.Time // up to here, at every Poll
	nextLook  reliable.Time

	assemblies []assembly // oldest first
}

// turnTime is roughly how long a rank keeps a core that others are waiting for.
const turnTime = 100 * time.Microsecond

// Open opens a node on the links of a source, such as [System]. It ignores cfg.Handler.
func Open(cfg transport.Config, protocol Protocol, source link.Source, handler Handler) (*Node, error) {
	if cfg.Self < 0 || int(cfg.Self) >= len(cfg.Hosts) || len(cfg.Hosts) > frame.MaxNode {
		return nil, fmt.Errorf("%s: cannot be rank %d of %d", protocol.Name, cfg.Self, len(cfg.Hosts))
	}
	links, err := source(cfg, protocol.EtherType)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", protocol.Name, err)
	}
	n := &Node{
		cfg: cfg, name: protocol.Name, policy: protocol.Policy, handler: handler,
		peers: make([]*peer, len(cfg.Hosts)), deadline: reliable.Never,
		lent: map[transport.Key]int{}, train: make([]byte, link.MaxTrainBytes),
	}
	n.policy.Patience = cfg.PeerTimeout
	if cfg.Crowded {
		n.policy.Slack = time.Duration(len(cfg.Hosts)) * turnTime
	}
	_, _ = rand.Read(n.salt[:]) // documented never to fail
	for _, l := range links {
		info := l.Info()
		p := &port{Link: l, info: info}
		p.hauler, _ = l.(link.Hauler)
		if len(cfg.Interfaces) == 0 && info.Addr.Kind != link.Virtual {
			p.speed = speedOf(info.Name)
		}
		n.ports = append(n.ports, p)
		if !info.Mapped {
			n.rest += restPerPort
		}
		if info.MTU < minMTU || info.MTU > link.MaxMTU {
			err = fmt.Errorf("%s has frames of %d bytes, outside %d to %d", info.Name, info.MTU, minMTU, link.MaxMTU)
		}
	}
	if len(links) > reliable.MaxLanes {
		err = fmt.Errorf("%d links are more than the %d that a rank can use", len(links), reliable.MaxLanes)
	}
	if err != nil {
		n.Close()
		return nil, fmt.Errorf("%s: %w", n.name, err)
	}
	return n, nil
}

// SetRetry sets the Timeout and Retries of the node's policy.
func (n *Node) SetRetry(timeout time.Duration, retries int) {
	n.policy.Timeout, n.policy.Retries = timeout, retries
	n.deadline = 0
}

// Register lets peers use buf.
func (n *Node) Register(buf []byte, access transport.Access) transport.Key {
	return n.Regions.Register(buf, access)
}

// Deregister withdraws a region, also from the streams that are using it.
func (n *Node) Deregister(key transport.Key) {
	if n.Regions.Deregister(key) {
		n.withdraw(key)
	}
}

// Registered reports whether a region is still there.
func (n *Node) Registered(key transport.Key) bool {
	_, ok := n.Regions.Resolve(transport.Remote{Key: key}, 0, 0)
	return ok
}

// Backlog reports what has been accepted for sending and is not yet safe with its peer.
func (n *Node) Backlog() transport.Backlog {
	switch {
	case n.held > 0:
		return transport.Held
	case n.busy > 0:
		return transport.InFlight
	default:
		return transport.Drained
	}
}

// Counters returns the totals since the node was opened.
func (n *Node) Counters() transport.Counters { return n.counters }

// Close sends the acknowledgements that are owed, and closes the links.
func (n *Node) Close() error {
	n.report(reliable.Never - 1)
	var errs []error
	for _, p := range n.ports {
		errs = append(errs, p.Close())
	}
	n.ports, n.timed, n.queue, n.early = nil, nil, nil, nil
	return errors.Join(errs...)
}
