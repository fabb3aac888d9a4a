package fabric

import (
	"cmp"
	"fmt"
	"strings"
	"time"

	"github.com/weftmpi/weft/internal/fifo"
	"github.com/weftmpi/weft/internal/frame"
	"github.com/weftmpi/weft/internal/reliable"
	"github.com/weftmpi/weft/transport"
	"github.com/weftmpi/weft/transport/link"
)

// path is a way to a peer.
type path struct {
	port *port
	to   link.Addr
}

// peer is all that a node keeps about another.
type peer struct {
	id      transport.Peer
	counter uint64 // of the last frame sealed for it
	err     error  // why it is lost

	lanes       []path // none until it is first sent or sends data
	mtu         int    // the least of the lanes', so that any frame fits any lane
	trainFrames int
	sender      reliable.Sender
	outbox      fifo.Queue[parcel] // the frames from the sender's base on, sent or not
	end         reliable.Seq       // follows the last of them
	streams     fifo.Queue[*stream]
	cutEnd      reliable.Seq // follows the last frame that was cut from a stream

	receiver reliable.Receiver
	came     path                    // by which its last data came
	back     path                    // the way to answer that
	waiting  map[reliable.Seq][]byte // ordered payloads that came beyond a gap

	expected int           // answers that the backend waits for
	checkAt  reliable.Time // when to test that it is alive, if there are any

	queued, held, busy, timed bool // as in the fields of Node
	replay                    frame.Replay
}

func (n *Node) peer(id transport.Peer) *peer {
	if n.peers[id] == nil {
		n.peers[id] = &peer{id: id, receiver: reliable.NewReceiver()}
	}
	return n.peers[id]
}

// connected returns a peer that is ready for data, or has an error.
func (n *Node) connected(id transport.Peer) *peer {
	p := n.peers[id]
	if p == nil || p.lanes == nil && p.err == nil {
		p = n.peer(id)
		n.wire(p)
	}
	return p
}

// Err returns the reason why a peer is lost or was never reached, or nil.
func (n *Node) Err(id transport.Peer) error { return n.connected(id).err }

// Expect changes the number of answers that are awaited from a peer. While there are any, the node
// keeps testing the peer, so that it is reported lost even when nothing is being sent to it.
func (n *Node) Expect(from transport.Peer, change int) {
	p := n.connected(from)
	if p.expected += change; p.expected == change && p.err == nil {
		p.checkAt = n.now + n.checkInterval()
		n.schedule(p, p.checkAt)
	}
}

func (n *Node) checkInterval() time.Duration {
	if patience := n.policy.Patience; patience > 0 {
		return min(time.Second, patience/4)
	}
	return time.Second
}

func (p *peer) unsent() int { return p.end.Minus(p.sender.Base()) - p.sender.Outstanding() }

// datagrams returns how many make the longest train.
func (p *peer) datagrams() int { return min(link.MaxTrainFrames, link.MaxTrainBytes/p.mtu) }

// payload returns the room in one frame.
func (p *peer) payload() int { return p.mtu - frame.Overhead }

// count keeps a total in step with one of the flags that it counts.
func count(total *int, flag *bool, value bool) {
	if *flag == value {
		return
	}
	if *flag = value; value {
		*total++
	} else {
		*total--
	}
}

// hold has the next flush of the node attend to a peer.
func (n *Node) hold(p *peer) {
	count(&n.held, &p.held, true)
	if !p.queued {
		p.queued, n.queue = true, append(n.queue, p)
	}
}

// settle notes whether a peer still has anything unacknowledged.
func (n *Node) settle(p *peer) { count(&n.busy, &p.busy, p.outbox.Len()+p.streams.Len() > 0) }

func (n *Node) lose(p *peer) {
	var paths []string
	for _, lane := range p.lanes {
		paths = append(paths, lane.to.String())
	}
	limit := fmt.Sprint("within ", n.policy.Patience)
	if retries := n.policy.Retries; retries > 0 {
		limit += fmt.Sprintf(" or %d retries", retries)
	}
	p.err = fmt.Errorf("%w: rank %d did not answer %s (%s at %s)",
		transport.ErrPeerLost, p.id, limit, n.name, strings.Join(paths, ", "))
	n.retire(p, p.end)
	for p.streams.Len() > 0 {
		n.release(p.streams.Pop())
	}
	for _, payload := range p.waiting {
		n.pool.put(payload)
	}
	p.waiting, p.sender, p.receiver = nil, reliable.Sender{}, reliable.NewReceiver()
	p.end = p.sender.Base()
	count(&n.held, &p.held, false)
	n.settle(p)
	n.handler.Lost(p.id, p.err)
}

// wire gives a peer its lanes. A lone frame goes fastest by a mapped ring, and trains where there is offload.
func (n *Node) wire(p *peer) {
	if err := n.Reach(p.id); err != nil {
		p.err = fmt.Errorf("%w: %w", transport.ErrPeerLost, err)
		return
	}
	var mapped, offload bool
	var doubtful []int
	window := reliable.MaxWindow
	p.mtu = link.MaxMTU
	for _, pair := range n.routes[n.cfg.Hosts[p.id]].pairs {
		if o, ok := n.addresses[p.id].find(pair.to); ok {
			if pair.proven == 0 {
				doubtful = append(doubtful, len(p.lanes))
			}
			p.lanes = append(p.lanes, path{pair.port, o.addr})
			p.mtu, window = min(p.mtu, cmp.Or(pair.proven, pair.mtu), o.mtu), min(window, o.window)
			mapped, offload = mapped || pair.port.info.Mapped, offload || pair.port.info.Offload
		}
	}
	roles := make([]reliable.Role, len(p.lanes))
	for i, lane := range p.lanes {
		info := &lane.port.info
		if info.Mapped || !mapped {
			roles[i] = reliable.Short
		}
		if info.Offload || !offload && roles[i] != 0 {
			roles[i] |= reliable.Bulk
		}
	}
	if p.trainFrames = p.datagrams(); offload { // a span has one header for all
		p.trainFrames = min(link.MaxTrainFrames, (p.datagrams()*p.mtu-frame.Overhead-1)/p.payload())
	}
	p.sender = reliable.NewSender(&n.policy, roles, window)
	for _, lane := range doubtful {
		p.sender.Doubt(lane)
	}
	p.end, p.cutEnd = p.sender.Base(), p.sender.Base()
}
