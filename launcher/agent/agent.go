package agent

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"runtime"
	"sync"
	"sync/atomic"
	"syscall"
	"time"

	"github.com/weftmpi/weft/internal/control"
	"github.com/weftmpi/weft/internal/pmi"
	"github.com/weftmpi/weft/transport/elbrus/switching"
)

type agent struct {
	conn  *control.Conn
	spec  Spec
	pmi   *pmi.Server
	ranks map[int]*rank
	stdin chan []byte

	elbrus *switching.Switch // nil unless the job has switches

	observer  Observer
	suspended atomic.Bool

	joined  sync.Once
	running sync.WaitGroup
}

// An Observer is told what becomes of a job.
type Observer interface {
	// Began comes when the job's description has arrived.
	Began(spec Spec)
	// Suspended says whether the launcher has stopped on purpose, and so will be silent.
	Suspended(suspended bool)
}

// Serve runs the job that arrives on the stream. It returns when the launcher has closed the stream and
// no rank is left. What goes wrong is told to the launcher.
func Serve(stream io.ReadWriter) { ServeObserved(stream, nil) }

// ServeObserved is Serve with an observer.
func ServeObserved(stream io.ReadWriter, observer Observer) {
	a := &agent{conn: control.NewConn(stream), observer: observer, ranks: map[int]*rank{}, stdin: make(chan []byte, StdinWindow)}
	defer a.stopSwitch()
	ctx, cancel := context.WithCancel(context.Background())
	defer cancel()
	if err := a.prepare(ctx); err != nil {
		a.send(control.Message{Kind: Broken, Body: []byte(err.Error())})
		_, _ = io.Copy(io.Discard, stream) // the launcher may be in the middle of a write
		return
	}
	a.pmi = pmi.NewServer(a.spec.Size, len(a.spec.Ranks), func(b pmi.Batch) {
		a.send(control.Message{Kind: Arrived, Body: b})
	})
	if a.spec.Mapping != "" {
		a.pmi.Release(pmi.Batch{}.Add(pmi.Pair{Key: "PMI_process_mapping", Value: a.spec.Mapping}))
	}
	if a.startRanks(ctx); a.suspended.Load() {
		a.signal(syscall.SIGSTOP)
	}
	go func() {
		a.running.Wait()
		a.send(control.Message{Kind: Done})
	}()
	a.obey()
	a.signal(syscall.SIGKILL)
	close(a.stdin)
	a.running.Wait()
}

// send ignores a broken stream, since obey finds it too.
func (a *agent) send(m control.Message) { _ = a.conn.Send(m) }

func (a *agent) beat(ctx context.Context) {
	for {
		select {
		case <-time.After(HeartbeatTime):
			if !a.suspended.Load() {
				a.send(control.Message{Kind: Alive})
			}
		case <-ctx.Done():
			return
		}
	}
}

// prepare reads the spec, starts the switch, and finds this host's folder and copy of each program that it runs.
func (a *agent) prepare(ctx context.Context) error {
	m, err := a.conn.Receive()
	if err != nil {
		return err
	}
	if a.spec, err = parseSpec(m); err != nil {
		return err
	}
	if a.observer != nil {
		a.observer.Began(a.spec)
	}
	if a.spec.Heartbeat {
		go a.beat(ctx)
	}
	if err := a.startSwitch(); err != nil {
		return err
	}
	prepared := make([]bool, len(a.spec.Apps))
	for _, r := range a.spec.Ranks {
		if prepared[r.App] {
			continue
		}
		prepared[r.App] = true
		app := &a.spec.Apps[r.App]
		if err := checkDir(app); err != nil {
			return err
		}
		if app.Path, err = a.fetch(2*r.App, app.Path, app.Digest); err != nil {
			return err
		}
		if app.Library, err = a.fetch(2*r.App+1, app.Library, app.LibraryDigest); err != nil {
			return err
		}
		app.Env = a.environment(app)
	}
	return nil
}

func checkDir(app *App) error {
	switch _, err := os.Stat(app.Dir + "/."); {
	case err != nil && app.AnyDir:
		app.Dir = ""
	case err != nil:
		return fmt.Errorf("cannot work in %s: %w", app.Dir, errors.Unwrap(err))
	}
	return nil
}

// startRanks starts them from every core at once, and returns when each runs or has failed to.
func (a *agent) startRanks(ctx context.Context) {
	go reserveDescriptors(len(a.spec.Ranks))
	queue := make(chan *rank, len(a.spec.Ranks))
	for local, spec := range a.spec.Ranks {
		r := &rank{agent: a, Rank: spec, local: local}
		a.ranks[spec.Number] = r
		queue <- r
	}
	close(queue)
	var starters sync.WaitGroup
	for range min(len(a.ranks), runtime.GOMAXPROCS(0)) {
		starters.Go(func() {
			for r := range queue {
				err := r.start()
				a.running.Go(func() { r.watch(ctx, err) })
			}
		})
	}
	starters.Wait()
}

// obey follows the launcher until the stream ends. It never writes to the stream, so a signal gets
// through even while the launcher takes no output.
func (a *agent) obey() {
	for {
		m, err := a.conn.Receive()
		if err != nil {
			return
		}
		switch m.Kind {
		case Release:
			a.pmi.Release(m.Body)
		case Stdin:
			a.stdin <- m.Body
		case Signal:
			a.signal(syscall.Signal(m.Code))
		case Suspend, Resume:
			a.suspend(m.Kind == Suspend)
		default:
			if r := a.ranks[m.Rank]; r != nil && m.Kind < control.FirstAgentKind {
				r.request(m)
			}
		}
	}
}

// suspend uses the signal that no rank can catch: one that ran on would lose its peers.
func (a *agent) suspend(on bool) {
	if a.suspended.Store(on); a.observer != nil {
		a.observer.Suspended(on)
	}
	if !on {
		a.signal(syscall.SIGCONT)
		return
	}
	a.signal(syscall.SIGSTOP)
	go a.send(control.Message{Kind: Suspended})
}

func (a *agent) signal(sig syscall.Signal) {
	for _, r := range a.ranks {
		r.signal(sig)
	}
}
