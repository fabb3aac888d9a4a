package progress

import (
	"slices"
	"sync/atomic"
	"time"
)

// Seats is memory, shared by the ranks of a host, in which each shows the core that it is on.
//
// Linux leaves threads that spin or yield where they are for a long time, even seven on one core and one
// on the next, and the fullest core sets the pace of a job. So a waiting rank that finds itself on a
// crowded core moves to the emptiest. It is not pinned there.
type Seats struct {
	Cores    []atomic.Int32 // by rank: one more than its core, or zero while it sleeps
	Moving   *atomic.Bool   // somebody is choosing a core
	Warnings *atomic.Uint32 // counts the times that a rank has found another program on its core
	Self     int
}

// The time between two looks at the seats grows while the kernel keeps undoing the moves, as it
// rightly does when other programs occupy the cores that look empty.
const (
	minSeatTime = 250 * time.Microsecond
	maxSeatTime = 250 * time.Millisecond
)

// calmTime is how long nobody moves after a warning.
const calmTime = 100 * time.Millisecond

type seating struct {
	Seats
	next     time.Duration
	backOff  time.Duration
	calm     time.Duration
	warnings uint32 // that have been heeded
	allowed  []int
	counts   []int // by core
}

// UseSeats makes waiting goroutines spread over the cores. The caller holds the lock.
func (d *Driver) UseSeats(s Seats) { d.seating = seating{Seats: s} }

func (s *seating) leave() {
	if s.Cores != nil {
		s.Cores[s.Self].Store(0)
		s.next = 0
	}
}

// warn tells the host's ranks that a core which looks empty may not be.
func (s *seating) warn() {
	if s.Cores != nil {
		s.Warnings.Add(1)
	}
}

func (s *seating) review(t time.Duration) {
	if s.Cores == nil || t < s.next {
		return
	}
	core := currentCore()
	if own := &s.Cores[s.Self]; int(own.Load()) != core+1 {
		own.Store(int32(core + 1))
	}
	if n := s.Warnings.Load(); n != s.warnings {
		s.warnings, s.calm = n, t+calmTime
	}
	s.backOff -= s.backOff / 4
	if t >= s.calm && s.better(core) != core && s.Moving.CompareAndSwap(false, true) {
		to := s.better(core)
		s.Cores[s.Self].Store(int32(to + 1))
		s.Moving.Store(false)
		if to != core {
			moveThread(to)
			s.backOff = min(4*s.backOff+minSeatTime, maxSeatTime)
		}
	}
	s.next = t + max(minSeatTime*time.Duration(1+len(s.Cores)/16), s.backOff)
}

// better returns a core with at least two ranks fewer than the given one, or else that one.
func (s *seating) better(core int) int {
	if s.counts == nil {
		s.allowed = AllowedCores()
		s.counts = make([]int, slices.Max(append(s.allowed, core))+1)
	}
	clear(s.counts)
	for i := range s.Cores {
		if c := uint(s.Cores[i].Load() - 1); c < uint(len(s.counts)) {
			s.counts[c]++
		}
	}
	if core >= len(s.counts) {
		return core
	}
	best, fewest := core, s.counts[core]-1
	for _, c := range s.allowed {
		if s.counts[c] < fewest {
			best, fewest = c, s.counts[c]
		}
	}
	return best
}
