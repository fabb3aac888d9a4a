// Package profile records the calls that a rank makes, and writes the profile and the timeline of a job.
// It imports only packages transport and diagnose.
package profile

import (
	"sync"
	"time"

	"github.com/weftmpi/weft/transport"
)

// Total is the sum over the calls of one name.
type Total struct {
	Calls, Bytes int
	Time         time.Duration
}

// Event is one call in a timeline. Times count from the start of the rank's recording.
type Event struct {
	Name       string
	Start, End time.Duration
	Bytes      int
	Peer       int // negative for none
}

// Rank is what one rank has recorded.
type Rank struct {
	Elapsed  time.Duration
	Inside   time.Duration // with at least one goroutine in a call
	Totals   map[string]Total
	Events   []Event
	Dropped  int
	Routes   map[string][]int // the peers that each transport serves
	Counters map[string]transport.Counters
}

// maxEvents is the length of the longest timeline of a job. Viewers slow down beyond it.
const maxEvents = 4 << 20

// Recorder collects a Rank. Any goroutine may use it.
type Recorder struct {
	mu      sync.Mutex
	rank    Rank
	origin  time.Time
	room    int           // for events
	covered time.Duration // the end of the last call
}

// NewRecorder starts to record one of the given number of ranks, with or without a timeline.
func NewRecorder(ranks int, timeline bool) *Recorder {
	r := &Recorder{rank: Rank{Totals: map[string]Total{}}, origin: time.Now()}
	if timeline {
		r.room = maxEvents / ranks
	}
	return r
}

// Now reads the recorder's clock.
func (r *Recorder) Now() time.Duration { return time.Since(r.origin) }

// Record adds a call that has just ended.
func (r *Recorder) Record(e Event) {
	r.mu.Lock()
	defer r.mu.Unlock()
	e.End = r.Now()
	t := r.rank.Totals[e.Name]
	r.rank.Totals[e.Name] = Total{t.Calls + 1, t.Bytes + e.Bytes, t.Time + e.End - e.Start}
	r.rank.Inside += e.End - max(e.Start, r.covered)
	r.covered = e.End
	if len(r.rank.Events) < r.room {
		r.rank.Events = append(r.rank.Events, e)
	} else if r.room > 0 {
		r.rank.Dropped++
	}
}

// Stop returns what has been recorded so far.
func (r *Recorder) Stop() Rank {
	r.mu.Lock()
	defer r.mu.Unlock()
	rank := r.rank
	rank.Elapsed = r.Now()
	r.rank, r.room = Rank{Totals: map[string]Total{}}, 0
	return rank
}
