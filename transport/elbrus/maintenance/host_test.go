package maintenance

import (
	"fmt"
	"math/rand/v2"
	"net/netip"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// world is hosts and elements of two cores on a network that loses, repeats and delays.
type world struct {
	*testing.T
	random   *rand.Rand
	loss     float64
	now      Time
	elements []*Responder
	hosts    []*Host
	due      map[Time][]func()
	requests []Request // all that were sent
}

func newWorld(t *testing.T, seed uint64, elements int, loss float64) *world {
	w := &world{T: t, random: rand.New(rand.NewPCG(seed, 0)), loss: loss, due: map[Time][]func(){}}
	for i := range elements {
		w.elements = append(w.elements, NewResponder(NewElement(Space{Name: fmt.Sprint("node", i), Cores: 2}, nil), Serial(i+1)))
	}
	return w
}

func (w *world) join() *Host {
	w.hosts = append(w.hosts, NewHost(HostID(w.random.Uint64()|1)))
	return w.hosts[len(w.hosts)-1]
}

func (w *world) carry(deliver func()) {
	for copies := 1 + w.random.IntN(10)/9; copies > 0; copies-- {
		if at := w.now + Time(1+w.random.IntN(20))*time.Millisecond; w.random.Float64() >= w.loss {
			w.due[at] = append(w.due[at], deliver)
		}
	}
}

// tick passes a millisecond, and checks that whoever counts on an element has it.
func (w *world) tick() {
	w.now += time.Millisecond
	for _, deliver := range w.due[w.now] {
		deliver()
	}
	delete(w.due, w.now)
	for _, h := range w.hosts {
		for _, q := range h.Step(w.now) {
			w.requests = append(w.requests, q)
			for _, e := range w.elements {
				if q.Serial != Everyone && q.Serial != e.serial {
					continue
				}
				w.carry(func() {
					if reply, ok := e.Respond(q, w.now); ok {
						w.carry(func() { h.Hear(reply) })
					}
				})
			}
		}
		if h.Phase() != Holding {
			continue
		}
		for i, f := range h.chosen {
			if got := w.elements[f.Serial-1].Space(w.now); h.Owns(f.Serial, w.now) && (got.Owner != h.id || got.ID != DeviceID(i+1)) {
				w.Fatalf("at %v, host %v counts on %+v", w.now, h.id, got)
			}
		}
	}
}

func (w *world) until(limit Time, done func() bool) {
	w.Helper()
	for end := w.now + limit; !done(); w.tick() {
		if w.now >= end {
			w.Fatalf("not done within %v", limit)
		}
	}
}

func (w *world) pass(d Time) {
	for end := w.now + d; w.now < end; {
		w.tick()
	}
}

func (w *world) free() (count int) {
	for _, e := range w.elements {
		if e.Space(w.now).Owner == 0 {
			count++
		}
	}
	return count
}

func (w *world) hold(d Demand) *Host {
	h := w.join()
	w.until(time.Second, func() bool { return h.Phase() == Surveyed })
	h.Acquire(d)
	w.until(time.Second, func() bool { return h.Phase() == Holding })
	return h
}

func TestRacingHostsAllGetTheirTurnAndShareNothing(t *testing.T) {
	for seed := range uint64(200) {
		w := newWorld(t, seed, 1+int(seed%7), 0.1)
		for range 2 + seed%3 {
			w.join()
		}
		w.until(10*time.Second, func() bool {
			for _, h := range w.hosts {
				if h.Phase() == Surveyed {
					h.Acquire(Demand{Ranks: w.random.IntN(16)})
				} else if h.Phase() == Holding && w.random.IntN(200) == 0 {
					require.NotEmpty(t, h.Held(), "seed %d", seed)
					h.Release()
				}
			}
			return !slices.ContainsFunc(w.hosts, func(h *Host) bool { return h.Phase() != Released })
		})
		w.pass(100 * time.Millisecond)
		require.Equal(t, len(w.elements), w.free(), "seed %d", seed)
	}
}

func TestAHostFindsAllAndClaimsWhatItNeedsUnderLoss(t *testing.T) {
	for seed := range uint64(20) {
		w := newWorld(t, seed, 32, 0.1)
		h := w.hold(Demand{Ranks: 23})
		require.Len(t, h.Found(), 32)
		require.Len(t, h.Held(), 12)
		assert.Equal(t, "node11", h.Held()[11].Name)
		assert.Len(t, w.hold(Demand{Ranks: 1000}).Held(), 20)
	}
}

func TestALeaseSurvivesAnOutageButNotItsHost(t *testing.T) {
	w := newWorld(t, 1, 4, 0.1)
	h := w.hold(Demand{})
	w.pass(3 * LeaseTime)
	w.loss = 1
	w.pass(5 * time.Second)
	w.loss = 0.1
	w.pass(LeaseTime)
	assert.Zero(t, w.free())
	assert.True(t, h.Owns(1, w.now))

	w.loss = 1
	w.until(10*time.Second, func() bool { return w.free() == 4 })
	w.loss = 0
	w.pass(time.Second)
	assert.False(t, h.Owns(1, w.now))
	assert.Equal(t, 4, w.free(), "a renewal is no claim")
}

func TestReplayedRequestsChangeNothing(t *testing.T) {
	w := newWorld(t, 1, 1, 0)
	w.hold(Demand{}).Release()
	w.pass(time.Second)
	e := w.elements[0]
	for _, q := range w.requests {
		_, answered := e.Respond(q, w.now)
		assert.False(t, answered)
	}
	clear(e.latest) // as after many other hosts
	for _, target := range []*Responder{e, NewResponder(e.Element, 99)} {
		for _, q := range w.requests {
			target.Respond(q, w.now)
			require.Equal(t, 1, w.free())
		}
	}
}

func TestOtherArchitecturesAreLeftAlone(t *testing.T) {
	found := []Found{{1, Space{Cores: 8, Architecture: "linux/arm64"}}, {2, Space{Cores: 1, Architecture: "linux/amd64"}}}
	chosen, complete := Demand{Ranks: 4, Architecture: "linux/amd64"}.Choose(1, found)
	assert.True(t, complete)
	assert.Equal(t, found[1:], chosen)
}

var fullReply = Reply{Envelope{1, 2, 3, 4}, Space{
	Type: Agent, Abilities: RunsPrograms, ID: 5, Owner: 6, Lease: time.Second, Cores: 7, Memory: 8,
	Control: netip.MustParseAddrPort("10.0.0.1:9"), Architecture: "linux/amd64", Name: "node1.cluster",
}}

func TestFramesOpenOnlyWholeAndWithTheKey(t *testing.T) {
	seal, _ := NewSeal([]byte("right"))
	other, _ := NewSeal([]byte("wrong"))
	reply, ok := seal.OpenReply(seal.Reply(fullReply))
	assert.True(t, ok)
	assert.Equal(t, fullReply, reply)
	assert.NotContains(t, string(seal.Reply(fullReply)), "node1")
	want := Request{fullReply.Envelope, Write(BaseDeviceID, 3)}
	request, _ := seal.OpenRequest(seal.Request(want))
	assert.Equal(t, want, request)
	bad := [][]byte{other.Request(want), seal.Reply(fullReply)}
	for i := range seal.Request(want) {
		frame := seal.Request(want)
		frame[i] ^= 1
		bad = append(bad, frame)
	}
	for _, frame := range bad {
		_, ok := seal.OpenRequest(frame)
		assert.False(t, ok)
	}
}

func FuzzOperationsAndAnswers(f *testing.F) {
	f.Add(Read(Name, 8).Append(nil))
	f.Add(Write(HostBaseDeviceID, 1).Append(nil))
	f.Add(Answer{Values: []uint64{1, 2}}.Append(nil))
	f.Fuzz(func(t *testing.T, buf []byte) {
		if op, ok := ParseOperation(buf); ok {
			assert.Equal(t, buf, op.Append(nil))
			assert.LessOrEqual(t, len(NewElement(fullReply.Space, nil).Serve(1, op, 0).Values), MaxCount)
		}
		if answer, ok := ParseAnswer(buf); ok {
			assert.Equal(t, buf, answer.Append(nil))
		}
	})
}
