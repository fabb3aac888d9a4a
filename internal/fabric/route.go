package fabric

import (
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"math/bits"
	"slices"
	"strings"
	"time"

	"github.com/weftmpi/weft/internal/frame"
	"github.com/weftmpi/weft/internal/reliable"
	"github.com/weftmpi/weft/transport"
	"github.com/weftmpi/weft/transport/link"
)

// route is the ways to one host. They are tested with one of its ranks, and hold for all.
type route struct {
	witness transport.Peer
	pairs   []pair // all that might work; after the handshake, the chosen ones, best first
	err     error  // why there are none

	rounds    int           // of probes, that were answered
	answered  bool          // the current round
	nextRound reliable.Time // Never once the test is over
	pause     time.Duration // after a round that goes unanswered
}

// pair is a local link and a remote one of the same kind.
type pair struct {
	path
	mtu    int   // the lesser of the two
	proven int   // the length of the longest frame that got through
	err    error // from the last attempt to send
}

// Connect supplies every rank's address, and tests the ways to the other hosts. A host that cannot
// be reached is not an error here, but in Reach.
func (n *Node) Connect(addresses [][]byte) (err error) {
	if len(addresses) != len(n.peers) {
		return fmt.Errorf("%s: %d addresses for %d ranks", n.name, len(addresses), len(n.peers))
	}
	// The key depends on every rank's salt, so it is new even if the job's key is not.
	salt := sha256.New()
	n.addresses = make([]address, len(addresses))
	for rank, buf := range addresses {
		if n.addresses[rank], err = parseAddress(buf, n.cfg.Encrypt); err != nil {
			return fmt.Errorf("%s: rank %d %w", n.name, rank, err)
		}
		salt.Write(buf)
	}
	if n.sealer, err = frame.NewSealer(n.cfg.Key[:], salt.Sum(nil), n.name, n.cfg.Encrypt); err != nil {
		return fmt.Errorf("%s: %w", n.name, err)
	}
	n.planRoutes()
	return n.meet()
}

// planRoutes lists the pairs for each host. The ranks of a host share out the work of being witnesses.
func (n *Node) planRoutes() {
	ranks := map[transport.Host][]transport.Peer{}
	place := 0
	for rank, host := range n.cfg.Hosts {
		if transport.Peer(rank) == n.cfg.Self {
			place = len(ranks[host])
		} else if len(n.addresses[rank]) > 0 {
			ranks[host] = append(ranks[host], transport.Peer(rank))
		}
	}
	// Loopback joins two hosts only when it is all they have: then they are hosts in name alone.
	onlyLoopback := !slices.ContainsFunc(n.ports, func(p *port) bool { return !p.info.Loopback })
	n.routes = make(map[transport.Host]*route, len(ranks))
	for host, there := range ranks {
		r := &route{witness: there[place%len(there)]}
		n.routes[host] = r
		home := host == n.cfg.Hosts[n.cfg.Self]
		for _, port := range n.ports {
			for _, o := range n.addresses[r.witness] {
				loopback := port.info.Loopback
				if o.addr.Kind != port.info.Addr.Kind || o.loopback != loopback ||
					loopback != home && !onlyLoopback && o.addr.Kind != link.Virtual {
					continue
				}
				p := pair{path: path{port, o.addr}, mtu: min(port.info.MTU, o.mtu)}
				if home && loopback {
					p.proven = p.mtu
				}
				r.pairs = append(r.pairs, p)
			}
		}
	}
}

// likeness is the length of the prefix that the two addresses share. Of the pairs that work, those
// on one subnet are the ones whose frames really use both interfaces.
func (p *pair) likeness() int {
	if p.to.Kind == link.Ether {
		return 0
	}
	for i, b := range p.to.Host {
		if diff := b ^ p.port.info.Addr.Host[i]; diff != 0 {
			return 8*i + bits.LeadingZeros8(diff)
		}
	}
	return 8 * len(p.to.Host)
}

// choose keeps the best pairs that share no link, or says what was tried. A slower network, such as
// one for management, is left out, since it would hold the stripes back. A pair that was silent is
// kept behind the proven ones if it would cost them little: one lost ARP request silences it for a second.
func (n *Node) choose(r *route) {
	slices.SortStableFunc(r.pairs, func(a, b pair) int { return cmp.Compare(b.likeness(), a.likeness()) })
	fastest := 0
	for _, p := range r.pairs {
		if p.proven > 0 {
			fastest = max(fastest, p.port.speed)
		}
	}
	var chosen []pair
	add := func(p pair) {
		if p.port.speed >= fastest && !slices.ContainsFunc(chosen, func(c pair) bool { return c.port == p.port || c.to == p.to }) {
			chosen = append(chosen, p)
		}
	}
	for _, p := range r.pairs {
		if p.proven > 0 {
			add(p)
		}
	}
	slices.SortStableFunc(chosen, func(a, b pair) int {
		return cmp.Or(cmp.Compare(b.proven, a.proven), slices.Index(n.ports, a.port)-slices.Index(n.ports, b.port))
	})
	var tried []string
	for _, p := range r.pairs {
		if len(chosen) == 0 {
			tried = append(tried, fmt.Sprintf("%v from %s (%v)", p.to, p.port.info.Name, cmp.Or(p.err, errNoAnswer)))
		} else if p.proven == 0 && p.mtu+headerSpread >= chosen[0].proven && p.to.Host != p.port.info.Addr.Host {
			add(p)
		}
	}
	if r.pairs = chosen; len(tried) > 0 {
		r.err = fmt.Errorf("tried %s", strings.Join(tried, ", "))
	}
}

// headerSpread is the most by which the frames of two links on one interface differ.
const headerSpread = 48

var errNoAnswer = errors.New("no answer")

// Reach returns nil if there is a way to a peer, or else what was tried.
func (n *Node) Reach(id transport.Peer) error {
	if id < 0 || int(id) >= len(n.addresses) || id == n.cfg.Self {
		return fmt.Errorf("%s: rank %d is not a connected peer", n.name, id)
	}
	offers := n.addresses[id]
	if len(offers) == 0 {
		return fmt.Errorf("%s: rank %d could not open it", n.name, id)
	}
	r := n.routes[n.cfg.Hosts[id]]
	if r.err != nil {
		return fmt.Errorf("%s: cannot reach rank %d: %w", n.name, id, r.err)
	}
	for _, p := range r.pairs {
		if _, ok := offers.find(p.to); ok && p.proven > 0 {
			return nil
		}
	}
	var ours, theirs []string
	for _, port := range n.ports {
		ours = append(ours, port.info.Addr.String())
	}
	for _, o := range offers {
		theirs = append(theirs, o.addr.String())
	}
	return fmt.Errorf("%s: cannot reach rank %d: none of its links (%s) pairs with one of this rank's (%s)",
		n.name, id, strings.Join(theirs, ", "), strings.Join(ours, ", "))
}
