package launcher

import (
	"context"
	"fmt"
	"time"

	"github.com/weftmpi/weft/internal/control"
	"github.com/weftmpi/weft/internal/diagnose"
)

// surveyPatience is how long a survey waits for the next rank's answer.
const surveyPatience = time.Second

// A detective surveys the ranks when rank 0 has been blocked for long, and when the job's time is up.
// Its state belongs to the goroutine in run.
type detective struct {
	job    *Job
	hostOf []int
	links  []*link
	round  int

	stalled, overdue chan struct{}
	answers          chan control.Message
	// findings tells the supervisor that a report has been printed and the job should end.
	findings chan diagnose.Verdict
}

func newDetective(s *supervisor) *detective {
	return &detective{
		job: s.job, hostOf: s.hostOf, links: s.links,
		stalled: make(chan struct{}, 1), overdue: make(chan struct{}, 1),
		answers: make(chan control.Message, 2*len(s.hostOf)), findings: make(chan diagnose.Verdict, 1),
	}
}

// offer never waits: the detective does not need to be told twice.
func offer[T any](to chan<- T, v T) {
	select {
	case to <- v:
	default:
	}
}

func (d *detective) run(ctx context.Context) {
	monitor := diagnose.Monitor{Patience: d.job.DeadlockAfter, Survey: d.survey}
	for {
		select {
		case <-ctx.Done():
			return
		case <-d.overdue:
			fmt.Fprintf(d.job.Stderr, "gorun: the state of the ranks after %v:\n%s", d.job.Timeout, diagnose.Report(d.survey(diagnose.Thorough), len(d.hostOf)))
			d.findings <- diagnose.Moving
			return
		case <-d.stalled:
		}
		verdict, report := monitor.Check()
		if report == "" {
			continue
		}
		fmt.Fprint(d.job.Stderr, "gorun: ", report)
		if verdict != diagnose.Deadlocked {
			continue
		}
		if d.job.AbortOnDeadlock {
			d.findings <- verdict
			return
		}
		fmt.Fprintln(d.job.Stderr, "  The job is left as it is, for a debugger. With --on-deadlock abort it would end here.")
	}
}

func (d *detective) survey(depth diagnose.Depth) []diagnose.Snapshot {
	d.round++
	code := d.round<<1 | int(depth)
	ranks := make([]diagnose.Snapshot, len(d.hostOf))
	for rank, host := range d.hostOf {
		ranks[rank] = diagnose.Snapshot{Rank: rank, Absent: "does not answer: it has ended, is stopped, or is no Weft program"}
		d.links[host].post(control.Message{Kind: control.Survey, Rank: rank, Code: code})
	}
	for missing := len(ranks); missing > 0; {
		select {
		case m := <-d.answers:
			if m.Code == code {
				ranks[m.Rank] = diagnose.Decode(m.Rank, m.Body)
				missing--
			}
		case <-time.After(surveyPatience):
			return ranks
		}
	}
	return ranks
}
