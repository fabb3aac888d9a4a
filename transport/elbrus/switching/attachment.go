package switching

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"github.com/weftmpi/weft/transport"
	"github.com/weftmpi/weft/transport/link"
)

// Variable names the variable in which gorun gives its ranks the [Switch.Name] of their host.
const Variable = "WEFT_ELBRUS_SWITCH"

const (
	// routeTime is how long an endpoint waits for the other switches to appear.
	routeTime = 15 * time.Second
	// shortFrame is the length up to which a frame that travels alone is of class Short.
	shortFrame = 512
	// pairFrames is the most that one endpoint has on its way to another, so that the buffers hold an all-to-all.
	pairFrames = 128
	maxGroup   = 1 << 16
)

// Attachment is an endpoint's link to all the others of its group, through its host's switch. Their
// addresses differ only in the port, which is the endpoint's number, as if all were on one host.
type Attachment struct {
	*client
	group   endpoint // the name of its first endpoint
	places  []ID     // by endpoint
	frames  []link.Frame
	scratch []byte
	closed  bool // by the switch
}

// Attach connects endpoint cfg.Self to the switch of that name. It waits until the switch has found
// all the others, for 15 s or cfg.PeerTimeout at most.
func Attach(name string, cfg transport.Config) (*Attachment, error) {
	if len(cfg.Hosts) > maxGroup {
		return nil, fmt.Errorf("switches serve groups of up to %d endpoints, not %d", maxGroup, len(cfg.Hosts))
	}
	a := &Attachment{group: endpoint(fingerprint(cfg.Key)) << 16, places: make([]ID, len(cfg.Hosts))}
	var err error
	a.client, err = dial(name, a.group+endpoint(cfg.Self), min(routeTime, cmp.Or(cfg.PeerTimeout, routeTime)))
	return a, err
}

// Switch returns the ID of the switch that the endpoint is attached to.
func (a *Attachment) Switch() ID { return a.self.at }

// Locate tells which switch a peer is attached to.
func (a *Attachment) Locate(peer transport.Peer, at ID) { a.places[peer] = at }

// Reach returns nil if there was a route to a peer's switch when the endpoint was attached.
func (a *Attachment) Reach(peer transport.Peer) error {
	if at := a.places[peer]; int(at) >= len(a.routed) || a.routed[at] == 0 {
		return fmt.Errorf("no working cables lead from switch %d to switch %d", a.self.at, at)
	}
	return nil
}

func linkAddr(e endpoint) link.Addr { return link.Addr{Kind: link.Virtual, Port: uint16(e)} }

// Info implements [link.Link].
func (a *Attachment) Info() link.Info {
	return link.Info{
		Name: fmt.Sprint("switch ", a.self.at), Addr: linkAddr(a.self.endpoint),
		MTU: a.mtu, Capacity: pairFrames * a.mtu, Loopback: true, Offload: true,
	}
}

// Send implements [link.Link].
func (a *Attachment) Send(to link.Addr, train []byte, size int) error {
	class := Bulk
	if len(train) <= shortFrame {
		class = Short
	}
	for frame := range slices.Chunk(train, size) {
		a.scratch = appendPacket(a.scratch[:0], class, address{a.places[to.Port], a.group + endpoint(to.Port)}, a.self, frame)
		a.push(a.scratch)
	}
	if a.fullSince.IsZero() {
		a.write()
	}
	return nil
}

// Receive implements [link.Link]. It also sends what the switch had no room for.
func (a *Attachment) Receive() []link.Frame {
	a.write()
	batch, open := a.read(a.inbox)
	a.frames, a.closed = a.frames[:0], !open
	for p, rest := cutPacket(batch); p != nil; p, rest = cutPacket(rest) {
		a.frames = append(a.frames, link.Frame{Data: p.payload(), From: linkAddr(p.from().endpoint)})
	}
	return a.frames
}

// Arm implements [link.Link]. Without a switch nothing will come, and the peers time out.
func (a *Attachment) Arm(s *transport.Sleep) bool { return a.closed || a.arm(s) }

// Close implements [link.Link].
func (a *Attachment) Close() error {
	for a.write() {
		continue
	}
	return a.close()
}
