package engine

// task is a function that makes collective calls while its starter goes on.
type task struct {
	op      *op
	comm    *Comm
	f       func(*Comm) error
	started bool
}

// Go runs f with a communicator of its own, which takes this call's place in the order of c's collectives.
func (c *Comm) Go(f func(*Comm) error, finisher Finisher) Request {
	own, err := c.Dup()
	if err == nil {
		err = c.engine.lock()
	}
	if err != nil {
		return c.settled(nothing, err, finisher)
	}
	e := c.engine
	own.core.name = c.core.name
	t := &task{op: e.newOp(c, running, moving), comm: own, f: f}
	t.op.task = t
	r := e.hand(t.op, finisher)
	go func() {
		e.driver.Lock()
		t.runHere()
		e.unlock()
	}()
	return r
}

// runHere runs the task unless another goroutine does. One that waits for the task at once is spared
// two hand-offs between threads that way. The lock is let go meanwhile.
func (t *task) runHere() {
	if t.started {
		return
	}
	t.started = true
	e := t.comm.engine
	e.unlock()
	err := t.f(t.comm)
	if _, mismatch := t.comm.core.free(); err == nil {
		err = mismatch
	}
	e.driver.Lock()
	e.complete(t.op, err)
}
