package startup

import (
	"fmt"
	"os"
	"time"

	"github.com/weftmpi/weft/internal/control"
	"github.com/weftmpi/weft/internal/diagnose"
	"github.com/weftmpi/weft/internal/engine"
	"github.com/weftmpi/weft/internal/job"
	"github.com/weftmpi/weft/internal/settings"
)

// StartProcess is Start for a rank that is a process: it also sets up recording and the watch for hangs.
func StartProcess(j *job.Job) (*engine.Comm, error) {
	s, err := settings.Read(os.Getenv)
	if err != nil {
		return nil, err
	}
	var recording engine.Recording
	if s.Profile {
		recording.Profile = os.Stderr
	}
	if s.Trace != "" && j.Rank() == 0 {
		if recording.Timeline, err = j.CreateTrace(s.Trace); err != nil {
			return nil, fmt.Errorf("%s: %w", settings.Trace, err)
		}
	}
	world, err := Start(j, s, Options{})
	if err != nil {
		return nil, err
	}
	e := world.Engine()
	if s.Profile || s.Trace != "" {
		e.Record(recording, s.Trace != "")
	}
	j.Handle(control.Survey, func(request control.Message) []byte {
		s := snapshot(e, diagnose.Depth(request.Code&1))
		return s.Encode()
	})
	go watch(j, e, s)
	engine.Process.Store(world)
	return world, nil
}

func snapshot(e *engine.Engine, depth diagnose.Depth) diagnose.Snapshot {
	if depth == diagnose.Glance {
		return e.Snapshot(depth)
	}
	// The census comes first: whatever a goroutine does before it ends then shows in the snapshot.
	census := diagnose.TakeCensus(diagnose.Goroutines())
	s := e.Snapshot(depth)
	s.Census = census
	return s
}

// watch times the rank's waits. Under gorun, which can see all ranks, rank 0 asks for a survey when it
// has been blocked for long. Under other launchers each rank reports for itself, once.
func watch(j *job.Job, e *engine.Engine, s settings.Settings) {
	monitor := diagnose.Monitor{Patience: s.DeadlockAfter, Survey: func(depth diagnose.Depth) []diagnose.Snapshot {
		return []diagnose.Snapshot{snapshot(e, depth)}
	}}
	for range time.Tick(max(s.DeadlockAfter/20, time.Millisecond)) {
		if !e.Stalled() {
			continue
		}
		switch own := e.Snapshot(diagnose.Glance); {
		case own.Absent != "":
			return
		case !own.Blocked() || own.Quiet < s.DeadlockAfter:
		case j.Supervised():
			if j.Rank() == 0 {
				j.Notify(control.Stalled)
			}
		case j.Size() > 1:
			if own.Finalized {
				return
			}
			fmt.Fprintf(os.Stderr, "weft: rank %d has waited for %v; under gorun a report would cover all ranks\n%s",
				j.Rank(), s.DeadlockAfter, diagnose.Report([]diagnose.Snapshot{own}, j.Size()))
			return
		default:
			verdict, report := monitor.Check()
			if verdict == diagnose.Deadlocked && s.AbortOnDeadlock {
				j.Abort(1, report)
			}
			if report != "" {
				fmt.Fprint(os.Stderr, "weft: ", report)
			}
		}
	}
}
