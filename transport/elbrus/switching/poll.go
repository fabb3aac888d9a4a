package switching

import (
	"time"

	"github.com/weftmpi/weft/internal/clock"
	"github.com/weftmpi/weft/internal/progress"
	"github.com/weftmpi/weft/transport"
)

// lingerTurns is how often a crowded switch offers its core after a packet, before it sleeps.
const lingerTurns = 32

// forward copies a packet to the port that leads towards its destination. Without one, it is dropped.
func (s *Switch) forward(p packet) {
	s.turns = lingerTurns
	switch to := p.to(); {
	case to.at != s.id:
		if port := s.router.route(to.at); port != noPort {
			s.cables[port].push(p)
		}
	case to.endpoint == 0:
		s.maintain(p)
	case s.attached[to.endpoint] != nil:
		s.attached[to.endpoint].push(p)
	}
}

// source is the switch as its driver sees it.
type source Switch

func (src *source) Poll() (worked bool) {
	s := (*Switch)(src)
	s.now = clock.Now()
	for _, c := range s.cables {
		if worked = s.receive(c) || worked; s.now-c.heardAt > deadTime {
			s.takeDown(c)
		}
	}
	for name, a := range s.attached {
		worked = s.collect(name, a) || worked
	}
	if s.now >= s.greetAt() {
		s.announce()
	}
	for _, c := range s.cables {
		worked = s.transmit(c) || worked
	}
	for _, a := range s.attached {
		worked = a.write() || worked
	}
	return s.linger() || worked
}

// collect forwards what an endpoint has sent, and reports whether there was anything.
func (s *Switch) collect(name endpoint, a *socket) (came bool) {
	for taken := 0; taken < batchBytes; {
		batch, open := a.read(s.inbox)
		if !open {
			a.close()
			delete(s.attached, name)
		}
		if len(batch) == 0 {
			break
		}
		came, taken = true, taken+len(batch)
		for p, rest := cutPacket(batch); p != nil; p, rest = cutPacket(rest) {
			s.forward(p)
		}
	}
	return came
}

// linger has a crowded switch take turns with the others. It then finds packets in batches, where waking
// for each would cost several times as much. Elsewhere it sleeps, so that it wakes ahead of a computing rank.
func (s *Switch) linger() bool {
	if !s.crowded || s.turns == 0 {
		return false
	}
	s.turns--
	progress.Yield()
	return true
}

func (s *Switch) greetAt() time.Duration {
	if s.router.changed {
		return s.greeted + newsTime
	}
	return s.greeted + helloTime
}

func (s *Switch) announce() {
	s.greeted, s.router.changed = s.now, false
	for _, c := range s.cables {
		s.greet(c)
	}
	select {
	case <-s.complete:
	default:
		if s.router.missing == 0 {
			close(s.complete)
		}
	}
}

func (src *source) Arm(sleep *transport.Sleep) bool {
	s := (*Switch)(src)
	sleep.Until(clock.At(s.greetAt()))
	for _, a := range s.attached {
		if !a.arm(sleep) {
			return false
		}
	}
	for _, c := range s.cables {
		if p, _ := c.next(); p != nil || !c.Link.Arm(sleep) {
			return false
		}
	}
	return true
}

func (*source) Disarm() {}
