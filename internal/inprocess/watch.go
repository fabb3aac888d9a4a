package inprocess

import (
	"errors"
	"fmt"
	"time"

	"github.com/weftmpi/weft/internal/diagnose"
)

const (
	tick = 50 * time.Millisecond
	// certainAfter is how long all ranks must be blocked before their goroutines are examined.
	certainAfter = 4 * tick
	// suspectTicks is how long a hang is borne that a timer or some input could still end. It counts
	// ticks, not time, so that a stop in a debugger does not use it up.
	suspectTicks = int(30 * time.Second / tick)
	// releaseTicks is how long ranks have to end after a failure.
	releaseTicks = int(5 * time.Second / tick)
)

// watch fails the job if it hangs. It returns when the ranks have ended, or are given up.
func (r *run) watch(ended <-chan struct{}, deadline time.Time) {
	ticker := time.NewTicker(tick)
	defer ticker.Stop()
	monitor := diagnose.Monitor{Patience: certainAfter, Survey: r.survey}
	for suspect, failed := 0, 0; failed < releaseTicks; {
		select {
		case <-ended:
			return
		case <-ticker.C:
		}
		if r.failed() != nil {
			failed++
			continue
		}
		verdict, report := monitor.Check()
		if suspect > 0 || verdict == diagnose.Suspect {
			if suspect++; diagnose.Judge(r.survey(diagnose.Glance), certainAfter) == diagnose.Moving {
				suspect = 0
			}
		}
		switch {
		case verdict == diagnose.Deadlocked:
			r.fail(errors.New(report))
		case suspect > suspectTicks && verdict == diagnose.Suspect:
			r.fail(r.stuck("every rank has been blocked for 30s"))
		case !deadline.IsZero() && time.Now().After(deadline):
			r.fail(r.stuck("the test's time is running out"))
		}
	}
}

func (r *run) stuck(why string) error {
	return fmt.Errorf("%s\n%s", why, diagnose.Report(r.survey(diagnose.Thorough), r.size))
}

func (r *run) survey(depth diagnose.Depth) []diagnose.Snapshot {
	var census []diagnose.Census
	if depth == diagnose.Thorough {
		census = r.census()
	}
	ranks := make([]diagnose.Snapshot, r.size)
	for rank, e := range r.started() {
		ranks[rank] = diagnose.Snapshot{Rank: rank, Absent: "is still starting"}
		if e != nil {
			ranks[rank] = e.Snapshot(depth)
		}
		if census != nil {
			ranks[rank].Census = census[rank]
		}
	}
	return ranks
}

// census gives each rank the goroutines that descend from it. Those of other tests descend from older
// goroutines. One whose ancestors have ended may be anybody's, and counts as rank 0's.
func (r *run) census() []diagnose.Census {
	all := diagnose.Goroutines()
	parents := map[diagnose.GoroutineID]diagnose.GoroutineID{}
	for _, g := range all {
		parents[g.ID] = g.Parent
	}
	owned := make([][]diagnose.Goroutine, r.size)
	r.mu.Lock()
	for _, g := range all {
		for id := g.ID; !r.older[id]; id = parents[id] {
			if rank, found := r.goroutines[id]; found || id == 0 {
				owned[rank] = append(owned[rank], g)
				break
			}
		}
	}
	r.mu.Unlock()
	census := make([]diagnose.Census, r.size)
	for rank := range census {
		census[rank] = diagnose.TakeCensus(owned[rank])
	}
	return census
}
