package engine

// This file holds what the C interface needs beyond package mpi.

// Detach spends the request and lets its operation finish unobserved.
func (r Request) Detach() {
	if r.engine == nil {
		return
	}
	r.engine.driver.Lock()
	defer r.engine.unlock()
	if r.live() {
		if r.op.detached = true; r.op.state == done {
			r.engine.complete(r.op, nil)
		}
	}
}

// Withdraw is [Request.Cancel] that also takes back a send, if the receiver has not matched it.
// The request's error tells whether it did.
func (r Request) Withdraw() {
	if r.engine == nil || r.engine.lock() != nil {
		return
	}
	defer r.engine.unlock()
	if r.live() {
		r.engine.withdraw(r.op, ErrCancelled)
	}
}

// SharesMemory reports whether the caller and a rank can map the same memory. Being on one host is not
// enough if the user has chosen other transports.
func (c *Comm) SharesMemory(rank int) bool {
	return rank == c.Rank() || c.core.engine.nearby(c.Peers()[rank])
}
