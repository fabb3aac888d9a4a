package reliable

import (
	"time"

	"github.com/weftmpi/weft/internal/fifo"
)

const (
	firstTimeout  = 3 * time.Millisecond
	minTimeout    = 3 * ackDelay
	gentleBackoff = 4 * time.Millisecond
	maxTimeout    = 250 * time.Millisecond

	firstWindow = 48
	// A round trip that is longer than queueDelay has waited in a queue. The shortest one seen is no
	// measure of an empty path, since a sender may start behind the others' queue.
	queueDelay = 600 * time.Microsecond
	// A queue of standingQueue keeps the path busy, and a wider window could only make it overflow.
	standingQueue = 2 * time.Millisecond
	// The congestion window stays above these, with and without a queue on the path.
	minCongested = 1
	minClear     = 16

	// After a loss, this many frames go singly. The pause doubles while runs keep being lost.
	minPause turn = 1 << 5
	maxPause turn = 1 << 20
)

// turn numbers the transmissions on one lane, from 1.
type turn uint64

// transmission is one sending of a frame. It is void once the frame is answered or sent again.
type transmission struct {
	seq  Seq
	turn turn
}

// lane is one path to the peer. A path keeps its frames roughly in order, which different paths do
// not, so loss, delay and congestion are each judged by lane.
type lane struct {
	role     Role
	log      fifo.Queue[transmission]
	turn     turn    // of the last transmission
	stamped  turn    // of the last whose time is known
	answered turn    // of the latest transmission that was answered
	news     answers // from the acknowledgement that is being read
	flying   int
	unasked  int // transmissions since the last that asked for an answer; up to a third or half of the window

	smoothed, variance, shortest, latest time.Duration // round trips

	window    int  // congestion window, in frames
	threshold int  // the window doubles per round trip up to here
	credit    int  // answers that have not yet widened the window
	recovery  turn // losses up to here belong to congestion that has been acted on

	runsFrom turn // before this one, frames go singly
	pause    turn

	since   Time          // of the last answer, timeout, or transmission with no timeout before it
	lossAt  Time          // when the oldest overtaken frame will count as lost
	strikes int           // timeouts since the last answer
	backoff time.Duration // what they have added to the timeout
	snubs   int           // of the strikes, the ones before which the peer was heard from
	heard   bool          // the peer has been heard from since the last timeout
	down    bool
	probe   bool // the last frame is to be repeated
	ping    bool
}

// measure takes in a round trip, as in RFC 6298.
func (l *lane) measure(trip time.Duration) {
	trip = max(1, min(trip, maxTimeout))
	if l.latest = trip; l.smoothed == 0 {
		l.smoothed, l.variance, l.shortest = trip, trip/2, trip
		return
	}
	l.shortest = min(l.shortest, trip)
	l.variance += ((l.smoothed - trip).Abs() - l.variance) / 4
	l.smoothed += (trip - l.smoothed) / 8
}

// timeout returns how long to wait for an answer.
func (l *lane) timeout(p *Policy) time.Duration {
	if p.Timeout > 0 {
		return p.Timeout
	}
	timeout, limit := firstTimeout, maxTimeout
	if l.smoothed > 0 {
		timeout = max(minTimeout, l.smoothed+4*l.variance+ackDelay)
	}
	if p.Patience > 0 {
		limit = min(limit, max(minTimeout, p.Patience/16))
	}
	return min(timeout+p.Slack+l.backoff, limit)
}

// backOff doubles a short timeout, but adds only a little to a long one: a sender that has been
// squeezed out of a full queue must not sleep on for long once the others have finished.
func (l *lane) backOff(p *Policy) {
	timeout := l.timeout(p)
	l.backoff = min(l.backoff+min(timeout, max(gentleBackoff, timeout/8)), maxTimeout)
}

// widen grows the window for some answered frames, unless that would not make the sender faster.
func (l *lane) widen(answered, limit int) {
	switch {
	case l.window >= limit || 4*(l.flying+answered) < l.window || l.latest > l.shortest+standingQueue:
	case l.window < l.threshold:
		l.window = min(l.window+answered, l.threshold, limit)
	default:
		if l.credit += answered; !l.queued() {
			l.credit += answered
		}
		l.window, l.credit = min(l.window+l.credit/l.window, limit), l.credit%l.window
	}
}

func (l *lane) queued() bool { return l.latest > queueDelay }

// narrow shrinks the window for one lost frame. Loss behind a queue is congestion, and halves the
// window once per round trip. Other loss may be noise or a very short queue, and costs only the frame's
// own place: the window then settles where about two frames are lost per round trip. Going back
// repeats a window's worth of frames, and is charged for half of them.
func (l *lane) narrow(lost turn, recovery Recovery) {
	switch {
	case !l.queued() && recovery == GoBack:
		l.window = max(l.window/2, min(l.window, minClear))
	case !l.queued():
		l.window = max(l.window-1, min(l.window, minClear))
	case lost > l.recovery:
		l.window, l.recovery = max(l.window/2, minCongested), l.turn
	}
	l.threshold = l.window
}

// avoidRuns has frames go singly for a while, so that the next loss costs only one.
func (l *lane) avoidRuns(lost turn) {
	switch {
	case lost < l.runsFrom:
	case lost-l.runsFrom < l.pause:
		l.pause = min(2*l.pause, maxPause)
	default:
		l.pause = minPause
	}
	l.runsFrom = l.turn + l.pause
}

// record gives a transmission its turn.
func (l *lane) record(seq Seq) turn {
	l.turn++
	*l.log.Add() = transmission{seq, l.turn}
	return l.turn
}

// asks counts some transmissions, and reports whether the last should ask for an answer.
func (l *lane) asks(count int, repeat bool) bool {
	if l.unasked += count; repeat || l.window-l.unasked <= min(2*l.window/3, MaxWindow/2) {
		l.unasked = 0
	}
	return l.unasked == 0
}
