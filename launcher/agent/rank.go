package agent

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"sync"
	"sync/atomic"
	"syscall"
	"time"

	"github.com/weftmpi/weft/internal/control"
	"github.com/weftmpi/weft/launcher/internal/child"
)

const (
	// linger is how long the processes that a rank leaves behind may go on writing.
	linger = 250 * time.Millisecond
	// maxRequests bounds the launcher's messages that wait for a rank; a rank that reads none loses the rest.
	maxRequests = 16
)

// Exit statuses for a program that could not be started, as a shell gives them.
const (
	StatusCannotRun = 126
	StatusNotFound  = 127
)

type rank struct {
	Rank
	agent *agent
	local int // its number on this host

	stdin, stdout, stderr, pmi, control *os.File // this side of each
	requests                            chan control.Message

	joined, finalized atomic.Bool
	killed            atomic.Bool // by the agent, while it was alive

	mu      sync.Mutex
	process *child.Process // nil when there is nothing to signal
}

func (r *rank) start() (err error) {
	far := make([]*os.File, 5)
	defer child.CloseAll(far...)
	var errs [5]error
	if r.Number == 0 {
		far[0], r.stdin, errs[0] = os.Pipe()
	} else {
		far[0], errs[0] = os.Open(os.DevNull)
	}
	r.stdout, far[1], errs[1] = os.Pipe()
	r.stderr, far[2], errs[2] = os.Pipe()
	r.pmi, far[3], errs[3] = child.Socketpair()
	r.control, far[4], errs[4] = child.Socketpair()
	for _, err := range errs {
		if err != nil {
			return err
		}
	}
	r.requests = make(chan control.Message, maxRequests)

	spec := &r.agent.spec
	app := spec.Apps[r.App]
	command := child.Command{Path: app.Path, Args: app.Args, Env: r.environment(), Dir: app.Dir, Files: far}
	lendRawSockets(&command.Sys)
	if spec.Bind {
		r.process, err = startOnCore(command, spec.MachineOffset+r.local)
	} else {
		r.process, err = child.Start(command)
	}
	return err
}

// watch serves the rank until it has ended and its output is sent. err is the result of start.
func (r *rank) watch(ctx context.Context, err error) {
	defer child.CloseAll(r.stdin, r.stdout, r.stderr, r.pmi, r.control)
	if err != nil {
		status := StatusCannotRun
		if errors.Is(err, fs.ErrNotExist) {
			status = StatusNotFound
		}
		r.report(Failed, status, "could not start: "+err.Error())
		return
	}
	if r.stdin != nil {
		go r.feed()
	}
	go r.servePMI(ctx)
	go r.relayControl(ctx)
	var output sync.WaitGroup
	output.Go(func() { r.relayOutput(Stdout, r.stdout) })
	output.Go(func() { r.relayOutput(Stderr, r.stderr) })

	exit := r.process.Wait()
	cutOff := time.AfterFunc(linger, r.end)
	r.reportExit(exit)
	output.Wait()
	cutOff.Stop()
	r.end()
}

// end kills what is left of the rank, and stops waiting for output that is not yet written.
func (r *rank) end() {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.process != nil {
		r.process.Close()
		r.process = nil
		_ = r.stdout.SetReadDeadline(time.Now()) // a pipe always takes a deadline
		_ = r.stderr.SetReadDeadline(time.Now())
	}
}

func (r *rank) signal(sig syscall.Signal) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.process == nil {
		return
	}
	if sig == syscall.SIGKILL && !r.process.Dying() {
		r.killed.Store(true)
	}
	r.process.Signal(sig)
}

func (r *rank) reportExit(exit child.Exit) {
	switch {
	case r.killed.Load():
	case r.finalized.Load():
		r.report(Finished, exit.Status(), exit.String())
	case exit.Status() != 0:
		r.report(Failed, exit.Status(), exit.String())
	case r.joined.Load():
		r.report(Failed, 1, "exited without calling Finalize")
	default:
		r.report(NeverJoined, 0, "")
	}
}

func (r *rank) report(kind control.Kind, status int, text string) {
	r.agent.send(control.Message{Kind: kind, Rank: r.Number, Code: status, Body: []byte(text)})
}

func (r *rank) servePMI(ctx context.Context) {
	if err := r.agent.pmi.Serve(ctx, r.pmi, r.App, r); err != nil {
		r.report(Failed, 1, "cannot be served: "+err.Error())
	}
}

// Joined implements pmi.Observer.
func (r *rank) Joined() {
	r.joined.Store(true)
	r.finalized.Store(false) // a script may run one program after another
	r.agent.joined.Do(func() { r.report(Joined, 0, "") })
}

// Finalized implements pmi.Observer.
func (r *rank) Finalized() { r.finalized.Store(true) }

// Aborted implements pmi.Observer.
func (r *rank) Aborted(code int) {
	r.report(Failed, control.ExitStatus(code), fmt.Sprint("aborted with code ", code))
}
