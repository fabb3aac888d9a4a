package slurpoe

import "context"

// waiter is the condition of one Wait.
type waiter struct {
	endpoint *Endpoint
	ctx      context.Context
	stop     func() bool // cancels the wake-up that Stall arranged
}

// await blocks, with the lock held, until Wait has something to return.
func (e *Endpoint) await(ctx context.Context) {
	if len(e.spare) == 0 {
		e.spare = append(e.spare, new(waiter))
	}
	w := e.spare[len(e.spare)-1]
	e.spare = e.spare[:len(e.spare)-1]
	*w = waiter{endpoint: e, ctx: ctx}
	e.driver.Wait(w)
	if w.stop != nil && w.stop() {
		e.waiters.Done()
	}
	*w = waiter{}
	e.spare = append(e.spare, w)
}

// Met reports whether the wait is over.
func (w *waiter) Met() bool {
	e := w.endpoint
	return e.queue.Len() > 0 || e.state != ready || w.ctx.Err() != nil
}

// Stall has the end of the context wake the endpoint, which taking its lock does.
func (w *waiter) Stall() {
	e := w.endpoint
	e.waiters.Add(1)
	w.stop = context.AfterFunc(w.ctx, func() {
		defer e.waiters.Done()
		e.lock()
		defer e.unlock()
	})
}
