package reliable

import (
	"math/bits"
	"time"

	"github.com/weftmpi/weft/internal/fifo"
)

type state uint8

const (
	flying state = iota
	missing
	arrived
)

// sent is what is known of a frame from its last transmission.
type sent struct {
	at       Time
	turn     turn
	lane     uint8
	state    state
	repeated bool
}

// Sender decides which frame to send, when, and on which lane.
type Sender struct {
	policy  *Policy
	lanes   []lane
	limit   int // the receiver's window
	base    Seq // the first unacknowledged frame
	frames  fifo.Queue[sent]
	missing int // frames in that state
	scan    Seq // no frame before this one is missing

	silence  time.Duration // without an answer, up to silentAt
	silentAt Time
	resumed  bool // the frames that were just taken are the only ones outstanding
	pingAt   Time // when lanes that are down are next tried
}

// NewSender returns a sender with a lane for each role, best first, for a receiver that has room for
// window frames. The policy may be changed between calls.
func NewSender(policy *Policy, roles []Role, window int) Sender {
	s := Sender{policy: policy, limit: min(window, MaxWindow), base: First, scan: First, pingAt: Never}
	for _, role := range roles {
		s.lanes = append(s.lanes, lane{role: role, window: min(firstWindow, s.limit), threshold: MaxWindow, lossAt: Never})
	}
	return s
}

// Base returns the first frame that is not acknowledged together with all before it.
func (s *Sender) Base() Seq { return s.base }

// Outstanding returns the number of frames from Base on that have been sent.
func (s *Sender) Outstanding() int { return s.frames.Len() }

// Missing returns the number of frames that wait to be repeated.
func (s *Sender) Missing() int { return s.missing }

// Plan returns a lane, and how many frames to Take for it now, given that fresh new ones are ready.
func (s *Sender) Plan(fresh int) (lane, count int) {
	for i := range s.lanes {
		if s.lanes[i].probe {
			return i, 1
		}
	}
	ready := s.missing + min(fresh, s.limit-s.frames.Len())
	if ready == 0 {
		return 0, 0
	}
	role := Bulk
	if s.missing+fresh == 1 {
		role = Short
	}
	lane = s.choose(role)
	if lane < 0 {
		lane = s.choose(0)
	}
	l := &s.lanes[lane]
	return lane, max(0, min(ready, l.window-l.flying))
}

// choose returns a working lane that has a role, if one is given, or -1. Stripes go to the emptiest.
func (s *Sender) choose(role Role) int {
	best := -1
	for i := range s.lanes {
		l := &s.lanes[i]
		switch {
		case l.down || l.role&role != role:
		case role == Short || !s.policy.Stripe:
			return i
		case best < 0 || l.flying*s.lanes[best].window < s.lanes[best].flying*l.window:
			best = i
		}
	}
	return best
}

// Take returns the next frame of a plan. It tells whether the frame is a
// repeat, and whether the receiver should answer it at once. The last Take of a train is followed by Sent.
func (s *Sender) Take(lane int) (seq Seq, repeat, urgent bool) {
	l := &s.lanes[lane]
	switch {
	case l.probe:
		seq = s.newest(lane)
	case s.missing > 0:
		for s.scan = s.base + Seq(max(0, s.scan.Minus(s.base))); s.frame(s.scan).state != missing; {
			s.scan++
		}
		seq = s.scan
	default:
		seq, urgent = s.TakeRun(lane, 1)
		return seq, false, urgent
	}
	if l.probe {
		l.probe = false
	} else {
		s.missing--
		l.flying++
	}
	*s.frame(seq) = sent{turn: l.record(seq), lane: uint8(lane), repeated: true}
	return seq, true, l.asks(1, true)
}

// Clear reports whether a plan for a lane is of new frames only, and the lane has not lost any of late.
// They may then share one fate, as a run.
func (s *Sender) Clear(lane int) bool {
	l := &s.lanes[lane]
	return s.missing == 0 && !l.probe && l.turn >= l.runsFrom
}

// TakeRun is Take for count new frames.
func (s *Sender) TakeRun(lane, count int) (first Seq, urgent bool) {
	l := &s.lanes[lane]
	s.resumed = s.resumed || s.frames.Len() == 0
	first = s.base + Seq(s.frames.Len())
	for i := range Seq(count) {
		f := s.frames.Add()
		f.turn, f.lane = l.record(first+i), uint8(lane)
	}
	l.flying += count
	return first, l.asks(count, false)
}

// Sent records when the frames that were just taken for a lane have left.
func (s *Sender) Sent(lane int, now Time) {
	l := &s.lanes[lane]
	count := int(l.turn - l.stamped)
	for i := l.log.Len() - count; i < l.log.Len(); i++ {
		s.frame(l.log.At(i).seq).at = now
	}
	if l.stamped = l.turn; l.flying <= count || l.strikes == 0 {
		l.since = now
	}
	if s.resumed {
		s.silentAt, s.resumed = now, false
	}
}

func (s *Sender) frame(seq Seq) *sent { return s.frames.At(seq.Minus(s.base)) }

// pending returns the frame of a transmission on a lane, or nil if the transmission is void.
func (s *Sender) pending(lane int, t transmission) *sent {
	if t.seq.Minus(s.base) >= 0 {
		if f := s.frame(t.seq); f.state == flying && f.turn == t.turn && int(f.lane) == lane {
			return f
		}
	}
	return nil
}

// newest returns the last frame sent on a lane that has some flying.
func (s *Sender) newest(lane int) Seq {
	log := &s.lanes[lane].log
	for i := log.Len() - 1; ; i-- {
		if t := *log.At(i); s.pending(lane, t) != nil {
			return t.seq
		}
	}
}

// Acknowledge takes in what any frame from the peer says: the first number that it misses, and the
// map of a report, if there is one. Numbers that were never sent are ignored.
func (s *Sender) Acknowledge(next Seq, report []byte, now Time) {
	for i := range s.lanes {
		s.lanes[i].heard = true
	}
	ahead := next.Minus(s.base)
	if ahead > s.frames.Len() || ahead <= 0 && len(report) == 0 {
		return
	}
	for ; ahead > 0; ahead-- {
		s.answer(s.frames.At(0), now)
		s.frames.Drop()
		s.base++
	}
	for i, marks := range report {
		for ; marks != 0; marks &= marks - 1 {
			if at := ahead + 8*i + bits.TrailingZeros8(marks); at >= 0 && at < s.frames.Len() {
				s.answer(s.frames.At(at), now)
			}
		}
	}
	for i := range s.lanes {
		l := &s.lanes[i]
		if l.news.count == 0 {
			continue
		}
		if l.news.trip > 0 {
			l.measure(l.news.trip)
		}
		l.widen(l.news.count, s.limit)
		l.news = answers{}
		l.since, l.strikes, l.snubs, l.backoff, l.probe = max(l.since, now), 0, 0, 0, false
		l.unasked = min(l.unasked, l.flying)
		s.detect(i, now)
	}
}

// answers sums up what one acknowledgement says about one lane.
type answers struct {
	count int
	trip  time.Duration // of the latest transmission, if that is certain
}

func (s *Sender) answer(f *sent, now Time) {
	was := f.state
	if was == arrived {
		return
	}
	f.state, s.silence, s.silentAt = arrived, 0, now
	if was == missing {
		s.missing--
		return
	}
	l := &s.lanes[f.lane]
	n := &l.news
	l.flying--
	n.count++
	// An answer that comes too soon after a repeat is to an earlier transmission.
	if trip := now - f.at; f.turn > l.answered && (!f.repeated || trip >= l.shortest) {
		if l.answered, n.trip = f.turn, trip; f.repeated {
			n.trip = 0
		}
	}
}
