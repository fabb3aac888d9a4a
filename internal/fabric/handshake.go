package fabric

import (
	"fmt"
	"time"

	"github.com/weftmpi/weft/internal/clock"
	"github.com/weftmpi/weft/internal/progress"
	"github.com/weftmpi/weft/internal/reliable"
	"github.com/weftmpi/weft/transport"
)

const (
	// A host has this long to answer at all, and more in a large job, whose ranks start further apart.
	meetingTime    = 5 * time.Second
	meetingPerRank = 10 * time.Millisecond
	// A pair that is silent during this many rounds which another pair answers is in doubt.
	maxRounds = 10
	roundGap  = 500 * time.Microsecond
	minPause  = 2 * time.Millisecond
	maxPause  = 200 * time.Millisecond
)

// fallbackSizes are tried beside a pair's own MTU, in case something between the hosts has a smaller
// one: what fits standard Ethernet on every link, and what fits any tunnel.
var fallbackSizes = [...]int{1452, 1200}

// handshake tests the routes of a node, in rounds of probes. It is a progress.Source and Condition.
type handshake struct {
	*Node
	open    int           // routes under test
	wakeAt  reliable.Time // no round is due earlier
	giveUp  reliable.Time
	current reliable.Time
}

func (n *Node) meet() error {
	limit := meetingTime + time.Duration(len(n.peers))*meetingPerRank
	if n.cfg.PeerTimeout > 0 {
		limit = min(limit, n.cfg.PeerTimeout)
	}
	now := clock.Now()
	h := &handshake{Node: n, wakeAt: now, giveUp: now + limit}
	for _, r := range n.routes {
		if r.pause = minPause; r.complete() {
			r.nextRound = reliable.Never
		} else {
			h.open++
		}
	}
	if h.open > 0 {
		n.meeting = h
		driver, err := progress.Start(h, progress.InProcess)
		if err != nil {
			return fmt.Errorf("%s: %w", n.name, err)
		}
		driver.Lock()
		driver.Wait(h)
		driver.Unlock()
		driver.Stop()
		n.meeting = nil
	}
	for _, r := range n.routes {
		n.choose(r)
	}
	return nil
}

func (r *route) complete() bool {
	for _, p := range r.pairs {
		if p.proven < p.mtu {
			return false
		}
	}
	return true
}

// Met reports whether every route has been tested.
func (h *handshake) Met() bool { return h.open == 0 }

// Poll answers the peers' probes, and sends the rounds that are due.
func (h *handshake) Poll() bool {
	h.current = clock.Now()
	worked := h.receive(h.current)
	if h.current < h.wakeAt {
		return worked
	}
	h.giveUp += h.current - h.wakeAt // a rank that was itself stopped does not blame its peers
	h.wakeAt = reliable.Never
	for _, r := range h.routes {
		switch {
		case h.current < r.nextRound:
		case r.complete() || r.rounds >= maxRounds || h.current >= h.giveUp:
			r.nextRound = reliable.Never
			h.open--
		default:
			h.round(r)
		}
		h.wakeAt = min(h.wakeAt, r.nextRound)
	}
	return worked
}

// Arm waits for a frame or the next round.
func (h *handshake) Arm(s *transport.Sleep) bool {
	if h.wakeAt != reliable.Never {
		s.Until(clock.At(h.wakeAt))
	}
	return h.armPorts(s)
}

// round probes every pair, the proven ones too: their answers show that the witness is listening.
func (h *handshake) round(r *route) {
	witness := h.peer(r.witness)
	for i := range r.pairs {
		p := &r.pairs[i]
		probe := func(size int) { p.err = h.challenge(witness, &p.path, typeProbe, uint32(i<<16|size), size) }
		probe(p.mtu)
		for _, size := range fallbackSizes {
			if size < p.mtu && size >= p.proven {
				probe(size)
			}
		}
	}
	r.answered, r.nextRound, r.pause = false, min(h.current+r.pause, h.giveUp), min(2*r.pause, maxPause)
}

// proof takes in the answer to a probe, whose token is the pair's index and the frame's length.
func (h *handshake) proof(from transport.Peer, token uint32) {
	r := h.routes[h.cfg.Hosts[from]]
	index, size := int(token>>16), int(uint16(token))
	if r == nil || r.nextRound == reliable.Never || index >= len(r.pairs) || size < minMTU {
		return
	}
	p := &r.pairs[index]
	p.proven = max(p.proven, min(size, p.mtu))
	if !r.answered {
		r.answered, r.nextRound, r.pause = true, h.current+roundGap, minPause
		r.rounds++
	}
	if r.complete() {
		r.nextRound = h.current
	}
	h.wakeAt = min(h.wakeAt, r.nextRound)
}
