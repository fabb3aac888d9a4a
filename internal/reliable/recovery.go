package reliable

import "time"

const (
	// reordering is how many later frames must overtake one before it is lost without waiting.
	reordering = 3
	// A lane is down after maxSnubs timeouts during each of which the peer was heard from.
	maxSnubs     = 3
	pingInterval = 100 * time.Millisecond
	// A timeout that is handled much later than this adds no more to a peer's silence, so that a
	// process which was itself stopped does not blame its peers.
	lateness = 20 * time.Millisecond
)

// detect finds the frames of a lane that later ones have overtaken for long enough, as RFC 8985 does.
// Silence alone never marks a frame lost: the peer may only be busy.
func (s *Sender) detect(lane int, now Time) {
	l := &s.lanes[lane]
	if l.lossAt = Never; l.flying == 0 {
		l.log.Clear()
	}
	for ; l.log.Len() > 0; l.log.Drop() {
		t := *l.log.At(0)
		f := s.pending(lane, t)
		if f == nil {
			continue
		}
		if t.turn > l.answered {
			return
		}
		due := f.at + l.latest + l.latest/4
		if s.policy.Recovery == OnTimeout {
			due = f.at + l.timeout(s.policy)
		} else if t.turn+reordering <= l.answered {
			due = now
		}
		if due > now {
			l.lossAt = due
			return
		}
		l.narrow(t.turn, s.policy.Recovery)
		l.avoidRuns(t.turn)
		if s.policy.Recovery == GoBack {
			s.recall(lane)
			return
		}
		s.lose(t.seq, f)
	}
}

func (s *Sender) lose(seq Seq, f *sent) {
	if s.missing == 0 || seq.Minus(s.scan) < 0 {
		s.scan = seq
	}
	f.state = missing
	s.missing++
	l := &s.lanes[f.lane]
	l.flying--
	l.probe = false
}

// recall marks all that is flying on a lane to be sent again.
func (s *Sender) recall(lane int) {
	l := &s.lanes[lane]
	for l.lossAt = Never; l.log.Len() > 0; {
		t := l.log.Pop()
		if f := s.pending(lane, t); f != nil {
			s.lose(t.seq, f)
		}
	}
}

// Deadline returns when Expire is next due.
func (s *Sender) Deadline() Time {
	if s.frames.Len() == 0 {
		return Never
	}
	deadline := s.pingAt
	for i := range s.lanes {
		if l := &s.lanes[i]; l.flying > 0 {
			deadline = min(deadline, l.lossAt, l.since+l.timeout(s.policy))
		}
	}
	return deadline
}

// Expire acts on the deadlines that have passed, and returns false if the peer is lost.
// After it, send what Ping and Plan ask for.
func (s *Sender) Expire(now Time) bool {
	if now >= s.pingAt {
		s.pingAt = Never
		for i := range s.lanes {
			if l := &s.lanes[i]; l.down {
				l.ping, s.pingAt = true, now+pingInterval
			}
		}
	}
	for i := range s.lanes {
		l := &s.lanes[i]
		if now >= l.lossAt {
			s.detect(i, now)
		}
		if l.flying > 0 && now >= l.since+l.timeout(s.policy) && !s.strike(i, now) {
			return false
		}
	}
	return true
}

// strike handles a timeout. Only the lane's last frame is repeated, and the answer to that shows what
// else is missing. Pings on the other lanes tell a dead lane from a silent peer.
func (s *Sender) strike(lane int, now Time) bool {
	l, p := &s.lanes[lane], s.policy
	s.silence += min(now-s.silentAt, 2*l.timeout(p)+lateness)
	s.silentAt, l.since = now, now
	if l.strikes++; l.heard && l.strikes > 1 {
		l.snubs++
	}
	l.heard = false
	l.backOff(p)
	spare := false
	for i := range s.lanes {
		if other := &s.lanes[i]; i != lane {
			other.ping = other.ping || l.strikes > 1
			spare = spare || !other.down
		}
	}
	if l.snubs >= maxSnubs && spare {
		l.down, s.pingAt = true, min(s.pingAt, now+pingInterval)
		s.recall(lane)
	} else if l.probe = true; p.Retries > 0 && l.strikes > p.Retries {
		return false
	}
	return p.Patience == 0 || s.silence < p.Patience
}

// Doubt keeps a lane that has carried nothing out of use, until it answers a ping. Another must work.
func (s *Sender) Doubt(lane int) { s.lanes[lane].down, s.pingAt = true, 0 }

// Ping returns a lane on which to ask the peer for a sign of life.
func (s *Sender) Ping() (lane int, ok bool) {
	for i := range s.lanes {
		if l := &s.lanes[i]; l.ping {
			l.ping = false
			return i, true
		}
	}
	return 0, false
}

// Pong takes in the answer to a ping, which puts its lane back to work.
func (s *Sender) Pong(lane int) {
	if lane >= 0 && lane < len(s.lanes) && s.lanes[lane].down {
		l := &s.lanes[lane]
		l.down, l.strikes, l.snubs, l.backoff = false, 0, 0, 0
	}
}
