package launcher

import (
	"context"
	"fmt"
	"os"
	"os/signal"
	"sync"
	"syscall"
	"time"

	"github.com/weftmpi/weft/internal/control"
	"github.com/weftmpi/weft/internal/diagnose"
	"github.com/weftmpi/weft/launcher/agent"
	"github.com/weftmpi/weft/launcher/internal/child"
)

const (
	// settle is how long the other ranks outlive the first failure. They can finish a message of their
	// own meanwhile, and the death that made a rank abort can come to light.
	settle = 100 * time.Millisecond
	// killPatience is how long agents have to confirm a kill, while no output is on its way.
	killPatience = 5 * time.Second
	// signalPatience is how long they have after a signal, output or not.
	signalPatience = 750 * time.Millisecond
)

// A phase is how far a job is from its end.
type phase int

const (
	running  phase = iota
	settling       // a rank has failed
	graceful       // the ranks have been asked to stop
	killed
	abandoned // some agents have not answered the kill
)

// A supervisor follows a job. Its state belongs to the goroutine in loop.
type supervisor struct {
	job    *Job
	links  []*link
	hostOf []int
	output *output
	events chan event
	input  chan struct{} // holds a token for each unanswered Stdin message

	detective   *detective
	overdue     bool // the timeout has passed, and the ranks are being surveyed
	cancelDials context.CancelFunc
	phase       phase
	deadline    <-chan time.Time // of the phase
	interrupted bool
	suspension  suspension
	verdict     verdict
	pending     int // agents that are not done

	barrier struct {
		hosts, arrived int
		batch          []byte
	}
}

// Run runs the job to its end, and passes on the signals that this process gets meanwhile. If the job
// fails once it has begun, the error is a *Failure.
func (j *Job) Run() error {
	s := &supervisor{
		job: j, hostOf: j.placement(), pending: len(j.Hosts),
		events: make(chan event, 64), input: make(chan struct{}, agent.StdinWindow),
	}
	specs, err := j.specs(s.hostOf)
	if err != nil {
		return err
	}
	if s.output, err = newOutput(j, len(s.hostOf)); err != nil {
		return err
	}
	ctx, cancel := context.WithCancel(context.Background())
	defer cancel()
	dialCtx, cancelDials := context.WithCancel(ctx)
	s.cancelDials = cancelDials
	signals := catchSignals() // before any rank exists that could prompt one
	var served sync.WaitGroup
	for i, host := range j.Hosts {
		l := newLink(ctx, s, host)
		s.links = append(s.links, l)
		served.Go(func() { l.serve(dialCtx, specs[i]) })
		if len(host.Ranks) > 0 {
			s.barrier.hosts++
		}
	}
	s.detective = newDetective(s)
	go s.detective.run(ctx)
	go s.forwardInput(ctx)
	s.loop(signals)
	cancel()
	if s.phase == abandoned && s.interrupted {
		return s.verdict.result() // whoever reads the output may never take the rest
	}
	served.Wait()
	if err := s.output.close(); err != nil {
		s.verdict.blame(1, err.Error())
	}
	return s.verdict.result()
}

func (s *supervisor) loop(signals chan os.Signal) {
	defer func() { go signal.Stop(signals) }() // which is slow enough to show in a short job
	if s.job.Timeout > 0 {
		s.deadline = time.After(s.job.Timeout)
	}
	for s.pending > 0 && s.phase != abandoned {
		select {
		case e := <-s.events:
			s.handle(e)
		case sig := <-signals:
			s.interrupt(sig.(syscall.Signal))
		case <-s.deadline:
			s.expire()
		case <-s.suspension.deadline:
			s.stopSelf()
		case verdict := <-s.detective.findings:
			s.conclude(verdict)
		}
	}
}

func (s *supervisor) handle(e event) {
	switch e.Kind {
	case agent.Arrived:
		s.arrive(e.Body)
	case agent.Suspended:
		s.suspended()
	case control.Stalled:
		offer(s.detective.stalled, struct{}{})
	case control.Survey:
		offer(s.detective.answers, e.Message)
	case agent.Done, agent.Broken:
		if e.Kind == agent.Broken {
			s.verdict.blame(1, string(e.Body))
		}
		if !e.link.done {
			e.link.done = true
			s.pending--
		}
	default:
		// The news of a death by a signal may come after the kill that its consequences have prompted.
		if s.phase <= settling || e.Kind == agent.Failed && e.Code > child.SignalStatus(0) {
			s.verdict.hear(e.Message, fmt.Sprintf("rank %d on %s", e.Rank, e.link.host.Name))
		}
	}
	if s.phase == running && s.verdict.fatal != nil {
		s.enter(settling, settle)
	}
	if s.phase == settling && s.verdict.ended >= len(s.hostOf) {
		s.kill()
	}
}

// arrive counts a host into the barrier. The last one releases all.
func (s *supervisor) arrive(batch []byte) {
	b := &s.barrier
	b.batch = append(b.batch, batch...)
	if b.arrived++; b.arrived == b.hosts {
		s.broadcast(control.Message{Kind: agent.Release, Body: b.batch})
		b.arrived, b.batch = 0, nil
	}
}

// expire moves on from a phase whose time is up.
func (s *supervisor) expire() {
	switch {
	case s.phase == running && s.verdict.joined && !s.overdue:
		s.overdue = true
		offer(s.detective.overdue, struct{}{})
		s.enter(running, 5*surveyPatience)
	case s.phase == running:
		s.stop(syscall.SIGTERM, statusTimeout, fmt.Sprintf("the job ran past its timeout of %v", s.job.Timeout))
	case s.phase != killed:
		s.kill()
	case !s.interrupted && s.output.active():
		s.enter(killed, killPatience)
	default:
		s.phase = abandoned
	}
}

// conclude ends a job that the detective has reported on.
func (s *supervisor) conclude(verdict diagnose.Verdict) {
	switch {
	case s.phase != running:
	case verdict == diagnose.Deadlocked:
		s.stop(syscall.SIGTERM, 1, "the job was ended because of a deadlock")
	default:
		s.expire()
	}
}

// stop asks the ranks to end, for a reason that is none of theirs.
func (s *supervisor) stop(sig syscall.Signal, status int, reason string) {
	s.verdict.blame(status, reason)
	s.cancelDials()
	s.signal(sig)
	s.enter(graceful, s.job.Grace)
}

func (s *supervisor) kill() {
	s.cancelDials()
	s.signal(syscall.SIGKILL)
	if s.interrupted {
		s.enter(killed, signalPatience)
	} else {
		s.enter(killed, killPatience)
	}
}

func (s *supervisor) enter(p phase, limit time.Duration) {
	s.phase, s.deadline = p, time.After(limit)
}

func (s *supervisor) signal(sig syscall.Signal) {
	s.broadcast(control.Message{Kind: agent.Signal, Code: int(sig)})
}

func (s *supervisor) broadcast(m control.Message) {
	for _, l := range s.links {
		l.post(m)
	}
}
