// Package reliable is the one reliability layer of Weft's fabrics: acknowledgements, recovery from
// loss, and flow and congestion control, for the frames that go one way between two ranks.
//
// It is a state machine that deals in sequence numbers. It holds no data, does no I/O and reads no
// clock: it is told what happened and when, and asked what to send and when to call again.
//
// This package imports only package fifo.
package reliable

import (
	"math"
	"time"
)

// Seq numbers the frames of one direction. It wraps, so only differences have meaning.
type Seq uint32

// Minus returns how far s is ahead of t.
func (s Seq) Minus(t Seq) int { return int(int32(s - t)) }

// First is the number of the first frame. It is close to the wrap, so that every run exercises that.
const First Seq = math.MaxUint32 - 99

// MaxWindow is the most frames by which a sender may be ahead of the first unacknowledged one.
const MaxWindow = 512

// MaxLanes is the most lanes that a sender may have.
const MaxLanes = 16

// Time is the time since any fixed moment.
type Time = time.Duration

// Never is the deadline of a machine that waits for nothing.
const Never Time = math.MaxInt64

// ackDelay is how long an acknowledgement waits for a frame to ride on, from the last arrival.
const ackDelay = 100 * time.Microsecond

// Recovery says what a sender does about a gap that the receiver reports.
type Recovery uint8

const (
	// Selective repeats the missing frames at once.
	Selective Recovery = iota
	// GoBack returns to the missing frame, and repeats all that is unanswered on its lane from there.
	GoBack
	// OnTimeout repeats a frame only when its timeout has passed.
	OnTimeout
)

// Policy is the part of a sender's behaviour that differs between fabrics.
type Policy struct {
	Recovery Recovery
	// Stripe spreads bulk over all its lanes. Otherwise the first carries it and the rest stand by.
	Stripe bool
	// Timeout, unless zero, replaces the measured time after which an unanswered frame is repeated.
	Timeout time.Duration
	// Slack is added to a measured timeout, for a peer that may have to wait for a core.
	Slack time.Duration
	// Retries, unless zero, is the number of repeats without an answer after which the peer is lost.
	Retries int
	// Patience, unless zero, is the time without an answer after which the peer is lost.
	Patience time.Duration
}

// Role says what a lane is best at. Any lane carries anything when no better one works.
type Role uint8

// The roles, which may be combined.
const (
	Short Role = 1 << iota // a lone frame
	Bulk                   // more frames at once
)
