package engine

// Request is a handle on a non-blocking operation. The zero value is complete.
type Request struct {
	engine     *Engine
	op         *op
	generation uint32
}

// hand returns a request for an op, and lets go of the lock.
func (e *Engine) hand(o *op, f Finisher) Request {
	if f != nil {
		o.finisher = f
	}
	r := Request{e, o, o.generation}
	e.unlock()
	return r
}

// Failed returns a request that ends with err.
func (c *Comm) Failed(err error) Request { return c.settled(nothing, err, nil) }

// settled returns a request whose outcome is known. The lock is not held.
func (c *Comm) settled(status Status, err error, f Finisher) Request {
	if err != nil {
		err = c.Recoverable().fail(err) // the source line is that of this call, but Wait returns it
	}
	if c == nil {
		if c = Process.Load(); c == nil {
			return Request{op: &op{err: err}}
		}
	}
	e := c.engine
	e.driver.Lock()
	o := e.newOp(c, sending, done)
	o.status, o.err = status, err
	return e.hand(o, f)
}

func (r Request) live() bool { return r.engine != nil && r.op.generation == r.generation }

// Wait returns when the operation is complete, and spends the request.
func (r Request) Wait() (Status, error) {
	if recorder != nil {
		defer recorder.Record(begun("Wait", 0, Undefined))
	}
	if r.engine == nil {
		return r.spent()
	}
	r.engine.enterWait()
	return r.redeem()
}

func (r Request) spent() (Status, error) {
	if r.engine == nil && r.op != nil {
		return nothing, r.op.err
	}
	return NoStatus, nil
}

// enterWait takes the lock even on a halted engine, where what has completed can still be collected.
func (e *Engine) enterWait() {
	if e.stopped.Load() {
		_ = e.answerFault() // the wait itself returns the reason for a halt
	}
	e.driver.Lock()
}

// redeem waits for the request and lets go of the lock.
func (r Request) redeem() (Status, error) {
	e, o := r.engine, r.op
	if !r.live() {
		e.unlock()
		return r.spent()
	}
	c, f := o.comm, o.finisher
	if o.awaited {
		f = nil
	}
	status, err := e.finish(o)
	e.unlock()
	if f != nil {
		status, err = f.Finish(status, err)
	}
	return status, c.Fail(err)
}

// Test is Wait if that would return at once.
func (r Request) Test() (complete bool, status Status, err error) {
	if recorder != nil {
		defer recorder.Record(begun("Test", 0, Undefined))
	}
	if r.engine != nil {
		r.engine.enterWait()
		if !r.peek() {
			r.engine.unlock()
			return false, NoStatus, nil
		}
		status, err = r.redeem()
	} else {
		status, err = r.spent()
	}
	return true, status, err
}

// Complete reports whether Wait would return at once, and leaves the request unspent.
func (r Request) Complete() bool {
	if r.engine == nil {
		return true
	}
	r.engine.enterWait()
	defer r.engine.unlock()
	return r.peek()
}

func (r Request) peek() bool {
	e, o := r.engine, r.op
	if r.live() && o.state != done && e.halt == nil {
		e.expire(o)
		e.glance(o)
	}
	return !r.live() || o.state == done || e.halt != nil
}

// Cancel withdraws a receive that has not been matched, which then ends with [ErrCancelled].
// It reports whether it did.
func (r Request) Cancel() bool {
	if r.engine == nil || r.engine.lock() != nil {
		return false
	}
	defer r.engine.unlock()
	if !r.live() || r.op.state != posted {
		return false
	}
	r.engine.withdraw(r.op, ErrCancelled)
	return true
}
