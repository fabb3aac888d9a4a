package reliable_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/weftmpi/weft/internal/reliable"
)

const µs = time.Microsecond

var recoveries = map[string]reliable.Recovery{
	"Selective": reliable.Selective, "GoBack": reliable.GoBack, "OnTimeout": reliable.OnTimeout,
}

func eachPolicy(t *testing.T, test func(*testing.T, reliable.Policy)) {
	for name, recovery := range recoveries {
		t.Run(name, func(t *testing.T) { test(t, reliable.Policy{Recovery: recovery, Stripe: true, Patience: time.Minute}) })
	}
}

// gigabits is about 5 Gbit/s, as raw frames of 1,500 bytes are between two hosts.
func gigabits() *wire { return &wire{perFrame: 2500, delay: 5 * µs, buffer: 600} }

// slowPort is 100 Mbit/s with a buffer of 64 KiB.
func slowPort() *wire { return &wire{perFrame: 120 * µs, delay: 5 * µs, buffer: 43} }

func TestEveryFrameArrivesOnceAndInOrderAcrossTheWrap(t *testing.T) {
	eachPolicy(t, func(t *testing.T, policy reliable.Policy) {
		rapid.Check(t, func(t *rapid.T) {
			w := newWorld(t, rapid.Uint64().Draw(t, "seed"))
			policy.Stripe = rapid.Bool().Draw(t, "stripe")
			lanes := make([]*wire, rapid.IntRange(1, 3).Draw(t, "lanes"))
			for i := range lanes {
				lanes[i] = &wire{
					perFrame: time.Duration(rapid.IntRange(1, 100).Draw(t, "perFrame")) * µs, delay: 10 * µs,
					jitter: time.Duration(rapid.IntRange(0, 500).Draw(t, "jitter")) * µs, buffer: rapid.IntRange(1, 100).Draw(t, "buffer"),
					loss: rapid.Float64Range(0, 0.3).Draw(t, "loss"), duplication: 0.1,
					downUntil: time.Duration(rapid.IntRange(0, 50).Draw(t, "down")) * time.Millisecond,
				}
			}
			f := w.start(policy, rapid.IntRange(101, 700).Draw(t, "frames"), lanes...)
			w.run()
			f.succeeded()
			require.Less(t, f.sender.Base(), reliable.First, "the numbers did not wrap")
		})
	})
}

func TestSixteenSendersKeepASlowPortBusy(t *testing.T) {
	const senders, frames = 16, 500
	eachPolicy(t, func(t *testing.T, policy reliable.Policy) {
		w, port := newWorld(t, 1), slowPort()
		var flows []*flow
		for range senders {
			flows = append(flows, w.start(policy, frames, port))
		}
		w.run()
		var end reliable.Time
		for _, f := range flows {
			f.succeeded()
			end = max(end, f.endedAt)
		}
		assert.Greater(t, float64(senders*frames*port.perFrame)/float64(end), 0.8)
	})
}

func TestOnePercentLossKeepsHalfTheSpeed(t *testing.T) {
	eachPolicy(t, func(t *testing.T, policy reliable.Policy) {
		took := func(loss float64) reliable.Time {
			w, path := newWorld(t, 1), gigabits()
			path.loss = loss
			f := w.start(policy, 10_000, path)
			w.run()
			f.succeeded()
			assert.Equal(t, loss == 0, f.repeats == 0)
			return f.endedAt
		}
		assert.Less(t, took(0.01), 2*took(0))
	})
}

func TestALinkDownForFiveSecondsLosesNothing(t *testing.T) {
	eachPolicy(t, func(t *testing.T, policy reliable.Policy) {
		w, path := newWorld(t, 1), gigabits()
		path.downFrom, path.downUntil = time.Millisecond, 5*time.Second
		f := w.start(policy, 2000, path)
		w.run()
		f.succeeded()
		assert.Less(t, f.endedAt, path.downUntil+time.Second)
	})
}

func TestAPeerStoppedForTwentySecondsCausesNoStorm(t *testing.T) {
	eachPolicy(t, func(t *testing.T, policy reliable.Policy) {
		w := newWorld(t, 1)
		f := w.start(policy, 2000, gigabits(), gigabits())
		f.deafTill = 20 * time.Second
		w.run()
		f.succeeded()
		assert.Less(t, f.repeats, 300, "two lanes, with four probes a second each")
	})
}

func TestStripesFillBothRailsAndLeaveADeadOne(t *testing.T) {
	const frames = 4000
	eachPolicy(t, func(t *testing.T, policy reliable.Policy) {
		w, a, b := newWorld(t, 1), slowPort(), slowPort()
		f := w.start(policy, frames, a, b)
		w.run()
		f.succeeded()
		assert.Greater(t, float64(frames*a.perFrame)/float64(f.endedAt), 1.9)

		w, a, b = newWorld(t, 1), slowPort(), slowPort()
		a.downFrom, a.downUntil = 20*time.Millisecond, time.Hour
		f = w.start(policy, frames, a, b)
		w.run()
		f.succeeded()
		assert.Less(t, f.endedAt, 2*frames*a.perFrame)
	})
}

func TestWithoutStripesTheSecondLaneStandsBy(t *testing.T) {
	w, a, b := newWorld(t, 1), gigabits(), gigabits()
	f := w.start(reliable.Policy{}, 1000, a, b)
	w.run()
	f.succeeded()
	assert.Zero(t, b.carried)
}

func TestPoliciesDifferInWhatFollowsAGap(t *testing.T) {
	for name, want := range map[string]int{"Selective": 1, "GoBack": 6, "OnTimeout": 0} {
		s := reliable.NewSender(&reliable.Policy{Recovery: recoveries[name]}, []reliable.Role{reliable.Bulk}, 100)
		for range 10 {
			s.Take(0)
			s.Sent(0, 0)
		}
		s.Acknowledge(reliable.First, []byte{0b11110}, 10*µs)
		_, count := s.Plan(0)
		assert.Equal(t, want, count, name)
		require.True(t, s.Expire(s.Deadline()))
		if _, count = s.Plan(0); name == "OnTimeout" {
			seq, repeat, _ := s.Take(0)
			s.Sent(0, time.Millisecond)
			assert.True(t, count == 1 && seq == reliable.First && repeat)
		}
	}
}

func TestAPeerIsLostByPatienceOrByRetries(t *testing.T) {
	dead := func(policy reliable.Policy) *flow {
		w := newWorld(t, 1)
		f := w.start(policy, 1, &wire{loss: 1})
		w.run()
		require.True(t, f.lost)
		return f
	}
	assert.InDelta(t, 60.15, dead(reliable.Policy{Patience: time.Minute}).endedAt.Seconds(), 0.15)
	f := dead(reliable.Policy{Recovery: reliable.OnTimeout, Timeout: 10 * time.Millisecond, Retries: 3})
	assert.Equal(t, 3, f.repeats)
	assert.Equal(t, 40*time.Millisecond, f.endedAt)
}

func TestASenderThatWasStoppedDoesNotBlameItsPeer(t *testing.T) {
	s := reliable.NewSender(&reliable.Policy{Patience: time.Minute}, []reliable.Role{reliable.Bulk}, 100)
	s.Take(0)
	s.Sent(0, 0)
	assert.True(t, s.Expire(time.Hour))
}

func TestAnAcknowledgementOfWhatWasNeverSentIsIgnored(t *testing.T) {
	s := reliable.NewSender(new(reliable.Policy), []reliable.Role{reliable.Bulk}, 100)
	s.Take(0)
	s.Sent(0, 0)
	s.Acknowledge(reliable.First+2, nil, µs)
	s.Acknowledge(reliable.First, []byte{0xfe, 0xff}, µs)
	assert.Equal(t, 1, s.Outstanding())
}
