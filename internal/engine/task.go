package engine

import (
	"time"

	"github.com/weftmpi/weft/internal/clock"
	"github.com/weftmpi/weft/internal/fifo"
)

// task is a function that makes collective calls while its starter goes on.
type task struct {
	op     *op
	view   *Comm
	f      func(*Comm) error
	runner *runner
	parent *communicator
	began  time.Duration
	uses   [2][]byte // buffers that must not be freed meanwhile
}

// runner runs tasks in order on a communicator of their own, on whichever goroutine comes first.
type runner struct {
	view    *Comm
	tasks   fifo.Queue[*task]
	running bool
	last    bool // no more tasks will come, so the communicator is to be freed
}

// Go runs f with a communicator of its own, which takes this call's place in the order of c's collectives.
func (c *Comm) Go(f func(*Comm) error, finisher Finisher) Request {
	return c.start(f, finisher, false, nil)
}

// Queue is Go for an f that waits for nothing but collective calls. All such functions of a communicator
// can run one after the other on the same second one, which costs nothing to make and can have a board.
// Errors of f's calls are remembered only when they come out of the request. Up to two buffers that f
// uses are kept from being freed.
func (c *Comm) Queue(f func(*Comm) error, finisher Finisher, uses ...[]byte) Request {
	return c.start(f, finisher, true, uses)
}

// promptWait is about what it costs to start a goroutine on another thread.
const promptWait = 10 * time.Microsecond

func (c *Comm) start(f func(*Comm) error, finisher Finisher, queued bool, uses [][]byte) Request {
	if err := c.enter(); err != nil {
		return c.settled(NoStatus, err, finisher)
	}
	core, e := c.core, c.engine
	t := &task{f: f, runner: core.queue, parent: core, began: clock.Now()}
	copy(t.uses[:], uses)
	if !queued || t.runner == nil {
		t.runner = &runner{view: c.derive(core.members, core.name), last: !queued}
		if t.runner.view.core.grid = core.grid; queued {
			t.runner.view.recoverable, core.queue = true, t.runner
		}
	}
	if t.view = t.runner.view; t.view.ctx != c.ctx {
		t.view = t.view.WithContext(c.ctx)
	}
	err := e.lock()
	core.busy.Store(false)
	if err != nil {
		return c.settled(NoStatus, err, finisher)
	}
	t.op = e.newOp(c, running, moving)
	t.op.task = t
	t.runner.tasks.Push(t)
	// A program that waited at once last time will likely do so again, and can then run the task itself.
	// If it does not, the next poll starts a goroutine.
	if e.unstarted = append(e.unstarted, t.runner); !core.waitsAtOnce {
		e.startRunners()
	}
	core.waitsAtOnce = false
	return e.hand(t.op, finisher)
}

func (e *Engine) startRunners() {
	for i, r := range e.unstarted {
		if e.unstarted[i] = nil; !r.running && r.tasks.Len() > 0 {
			go func() {
				e.driver.Lock()
				r.run(nil)
				e.unlock()
			}()
		}
	}
	e.unstarted = e.unstarted[:0]
}

// await is called by the goroutine that is about to wait for the task.
func (t *task) await() {
	t.parent.waitsAtOnce = clock.Now()-t.began < promptWait
	t.runner.run(t)
}

// run runs the tasks up to a given one, or all, unless another goroutine does. It lets go of the lock meanwhile.
func (r *runner) run(until *task) {
	if r.running {
		return
	}
	e := r.view.engine
	if n := len(e.unstarted) - 1; n >= 0 && e.unstarted[n] == r {
		e.unstarted = e.unstarted[:n]
	}
	r.running = true
	for r.tasks.Len() > 0 && (until == nil || until.op.state != done) {
		t := r.tasks.Pop()
		e.unlock()
		err := t.f(t.view)
		e.driver.Lock()
		if r.last && r.tasks.Len() == 0 {
			if mismatch := r.view.core.retire(); err == nil {
				err = mismatch
			}
		}
		e.complete(t.op, err)
	}
	if r.running = false; r.tasks.Len() > 0 {
		e.unstarted = append(e.unstarted, r)
		e.startRunners()
	}
}

// close frees the runner's communicator once its tasks are done.
func (r *runner) close() error {
	if r.last = true; r.running || r.tasks.Len() > 0 {
		return nil
	}
	return r.view.core.retire()
}
