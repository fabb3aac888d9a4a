package fabric

import (
	"time"

	"github.com/weftmpi/weft/internal/clock"
	"github.com/weftmpi/weft/internal/reliable"
	"github.com/weftmpi/weft/transport"
)

const (
	// A port whose Receive is a system call is read at every Poll for busyTime after it carried data.
	// Otherwise it rests, so that it does not delay the frames of a mapped ring.
	busyTime    = 200 * time.Microsecond
	restPerPort = 2 * time.Microsecond
	// For up to maxNeglect it is also passed over when a ring has delivered, so that Poll returns at once.
	maxNeglect = 20 * time.Microsecond
	// While a ring is busy, it rests longer by this share of the time that it has been quiet.
	quietShare = 64
	// trainsPerPoll keeps a long transfer from leaving its acknowledgements unread.
	trainsPerPoll = 1
)

// Poll does a bounded amount of work and reports whether there was any.
func (n *Node) Poll() bool {
	heeded, now := n.heed(), clock.Now()
	n.now = now
	due := now >= n.deadline
	worked := n.held > 0 || len(n.early) > 0
	if worked {
		n.replayEarly()
		n.flushHeld()
	}
	if due {
		n.report(now)
	}
	worked = n.receive(now) || worked || heeded
	if due { // only now, since the answers to a rank that was away have been waiting for it
		n.heed()
		worked = n.expire(now) || worked
	}
	if n.held > 0 {
		n.flushHeld()
	}
	return worked
}

func (n *Node) flushHeld() {
	queue := n.queue
	n.queue = queue[:0] // a peer that flush holds again takes a place that has been passed
	for _, p := range queue {
		if p.queued = false; p.held {
			n.flush(p, trainsPerPoll)
		}
	}
}

func (n *Node) receive(now reliable.Time) (came bool) {
	hurry := false
	for _, port := range n.ports {
		if !port.info.Mapped {
			if now < port.nextLook && now >= port.busyUntil || hurry && now < port.nextLook+maxNeglect {
				continue
			}
			if port.nextLook = now + n.rest; now < n.ringBusyUntil {
				port.nextLook += min(max(0, now-port.busyUntil)/quietShare, maxNeglect)
			}
		}
		if n.read(port) {
			if came, port.busyUntil = true, now+busyTime; port.info.Mapped {
				hurry, n.ringBusyUntil = true, port.busyUntil
			}
		}
	}
	return came
}

// read admits what one look at a port finds, and reports whether that was anything.
func (n *Node) read(port *port) bool {
	if port.hauler != nil {
		t := port.hauler.ReceiveTrain()
		if t != nil {
			n.unload(port, t)
		}
		return t != nil
	}
	frames := port.Receive()
	for i := range frames {
		n.admit(port, frames[i].From, frames[i].Data)
	}
	return len(frames) > 0
}

// schedule has the timers attend to a peer by a time.
func (n *Node) schedule(p *peer, at reliable.Time) {
	n.deadline = min(n.deadline, at)
	if !p.timed {
		p.timed, n.timed = true, append(n.timed, p)
	}
}

// expire acts on the senders' deadlines, and reports whether a peer was lost.
func (n *Node) expire(now reliable.Time) (lost bool) {
	for _, p := range n.timed {
		if p.err != nil {
			continue
		}
		if p.expected > 0 && now >= p.checkAt {
			if p.checkAt = now + n.checkInterval(); !p.busy {
				n.open(p, 0)
				n.settle(p)
				n.hold(p)
			}
		}
		if now < p.sender.Deadline() {
			continue
		}
		if !p.sender.Expire(now) {
			n.lose(p)
			lost = true
			continue
		}
		for lane, ok := p.sender.Ping(); ok; lane, ok = p.sender.Ping() {
			_ = n.challenge(p, &p.lanes[lane], typePing, uint32(lane), p.mtu) // no answer is the answer
		}
		n.hold(p)
	}
	n.reschedule()
	return lost
}

// reschedule finds the earliest deadline, and forgets the peers that have none.
func (n *Node) reschedule() {
	timed := n.timed
	n.timed, n.deadline = timed[:0], reliable.Never
	for _, p := range timed {
		at := min(p.receiver.Deadline(), p.sender.Deadline())
		if p.expected > 0 && p.err == nil {
			at = min(at, p.checkAt)
		}
		if p.timed = false; at != reliable.Never {
			n.schedule(p, at)
		}
	}
}

// Arm prepares for sleep, and returns false if there is work. It sends the acknowledgements that are owed.
func (n *Node) Arm(s *transport.Sleep) bool {
	if n.held > 0 || len(n.early) > 0 || n.unheeded != nil {
		return false
	}
	n.report(reliable.Never - 1)
	if n.reschedule(); n.deadline != reliable.Never {
		s.Until(clock.At(n.deadline))
	}
	return n.armPorts(s)
}

func (n *Node) armPorts(s *transport.Sleep) bool {
	for _, port := range n.ports {
		if !port.Arm(s) {
			return false
		}
	}
	return true
}

// Disarm undoes Arm.
func (n *Node) Disarm() {
	for _, port := range n.ports {
		port.nextLook = -maxNeglect
	}
}
