package contest

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/weftmpi/weft/bench"
	"github.com/weftmpi/weft/bench/record"
)

const (
	batchesPerTurn = 3
	// batchesOfWarmUp is about how many batches' time a turn spends on a case beside those that count.
	batchesOfWarmUp = 3
	shortestBatch   = 200 * time.Microsecond
	longestBatch    = 10 * time.Millisecond
	// reserve is the part of a stage's time that is kept for the cases whose batches met different moods.
	reserve = 0.2
	// maxFailures of one contender end its part in a stage.
	maxFailures = 4
)

var startup = record.Case{Test: bench.Startup}

// measure runs the planned rounds, and then, while the time lasts, as many more of the cases that cannot yet
// be compared fairly.
func (c *contest) measure(ctx context.Context, s *stage, share time.Duration, progress func(done float64, doing string)) {
	deadline := time.Now().Add(share)
	measuring := time.Duration(float64(share) * (1 - reserve))
	for _, e := range s.entrants {
		measuring -= time.Duration(c.Rounds) * e.launch
		if slices.Contains(s.cases, startup) {
			measuring -= time.Duration(c.Rounds) * e.launch
		}
		s.Contenders = append(s.Contenders, e.Contender)
	}
	batch := measuring / time.Duration(c.Rounds*int(s.weight())*(batchesPerTurn+batchesOfWarmUp))
	turn := bench.Turn{Batch: min(max(batch, shortestBatch), longestBatch), Batches: batchesPerTurn, Cases: s.cases}
	if !s.cluster.Real() && !s.crowded() {
		turn.Probe = filepath.Join(c.folder, "probe")
	}
	for round := 0; len(turn.Cases) > 0 && ctx.Err() == nil; round++ {
		for i := range s.entrants {
			e := s.entrants[(i+round)%len(s.entrants)] // nobody always follows the same one
			progress(min(1, (float64(round)+float64(i)/float64(len(s.entrants)))/float64(c.Rounds)), fmt.Sprintf("%v: %s", &s.Stage, e.Name))
			c.takeTurn(ctx, s, e, turn)
		}
		s.collect()
		if round+1 >= c.Rounds {
			turn.Cases = nil
			for _, line := range s.Lines() {
				if !line.Fair && round+1 < 3*c.Rounds && time.Now().Before(deadline) {
					turn.Cases = append(turn.Cases, line.Case)
				}
			}
		}
	}
}

// takeTurn gives the entrant a job, and another for the remaining cases if one fails.
func (c *contest) takeTurn(ctx context.Context, s *stage, e *entrant, turn bench.Turn) {
	turn.Cases = slices.DeleteFunc(slices.Clone(turn.Cases), func(k record.Case) bool { return !slices.Contains(e.cases, k) })
	if i := slices.Index(turn.Cases, startup); i >= 0 {
		turn.Cases = slices.Delete(turn.Cases, i, i+1)
		began := time.Now()
		if _, err := take(ctx, e.command, bench.Turn{}, c.Silence); err == nil {
			e.batches[startup] = append(e.batches[startup], record.Batch{Seconds: time.Since(began).Seconds()})
		} else if ctx.Err() == nil {
			c.fail(s, e, startup, err)
		}
	}
	for len(turn.Cases) > 0 && e.failed < maxFailures && ctx.Err() == nil {
		var got batches
		err := resetProbe(turn.Probe)
		if err == nil {
			got, err = take(ctx, e.command, turn, c.Silence)
		}
		// The last case is to blame if the job failed after it.
		for len(turn.Cases) > 0 && len(got[turn.Cases[0]]) == turn.Batches && (err == nil || len(turn.Cases) > 1) {
			k := turn.Cases[0]
			e.batches[k], turn.Cases = append(e.batches[k], got[k]...), turn.Cases[1:]
		}
		if len(turn.Cases) > 0 && ctx.Err() == nil {
			c.fail(s, e, turn.Cases[0], err)
			turn.Cases = turn.Cases[1:]
		}
	}
}

func resetProbe(path string) error {
	if path == "" {
		return nil
	}
	return os.WriteFile(path, make([]byte, bench.ProbeFileSize), 0o600)
}

// fail withdraws the entrant from a case. What it measured there before cannot be trusted.
func (c *contest) fail(s *stage, e *entrant, k record.Case, why error) {
	delete(e.batches, k)
	e.cases = slices.DeleteFunc(e.cases, func(other record.Case) bool { return other == k })
	what := fmt.Errorf("%v: %s failed at %v", &s.Stage, e.Name, k)
	c.note("%v: %v", what, why)
	if !e.Peer {
		c.failed = append(c.failed, what)
	}
	if e.failed++; e.failed == maxFailures {
		c.note("%v: %s takes no more turns, after %d failures", &s.Stage, e.Name, maxFailures)
	}
}

// collect makes the stage's rows from what its entrants have measured.
func (s *stage) collect() {
	s.Rows = nil
	for _, k := range s.cases {
		row := record.Row{Case: k, Batches: map[string][]record.Batch{}}
		for _, e := range s.entrants {
			if len(e.batches[k]) > 0 {
				row.Batches[e.Name] = e.batches[k]
			}
		}
		if len(row.Batches) > 0 {
			s.Rows = append(s.Rows, row)
		}
	}
}
