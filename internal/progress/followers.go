package progress

import "container/list"

// Follower is a goroutine that waits while another polls.
type Follower struct {
	condition Condition
	patient   bool
	wake      chan struct{}
	queued    *list.Element
	scanned   *list.Element // nil if its condition calls Wake
}

// Notifier is a Condition that can spare the polling goroutine from checking it.
type Notifier interface {
	Condition
	// Notify reports whether the condition will call [Driver.Wake] with f when it is met. It is called
	// with nil when f has been woken.
	Notify(f *Follower) bool
}

type followers struct {
	queue   list.List // all, those that have not waited long first
	scanned list.List
	woken   bool // since the polling goroutine last gave way
}

// follow parks a goroutine until its condition is met, or it has to poll.
func (d *Driver) follow(c Condition, patient bool) {
	f := &Follower{condition: c, patient: patient, wake: make(chan struct{})}
	if patient {
		f.queued = d.followers.queue.PushBack(f)
	} else {
		f.queued = d.followers.queue.PushFront(f)
	}
	if n, ok := c.(Notifier); ok && n.Notify(f) {
		defer n.Notify(nil)
	} else {
		f.scanned = d.followers.scanned.PushBack(f)
	}
	d.mu.Unlock()
	<-f.wake
	d.Lock()
}

// Wake has a follower look at its condition. The caller holds the lock.
func (d *Driver) Wake(f *Follower) {
	if f == nil || f.queued == nil {
		return
	}
	d.followers.queue.Remove(f.queued)
	if f.scanned != nil {
		d.followers.scanned.Remove(f.scanned)
	}
	f.queued, d.followers.woken = nil, true
	close(f.wake)
}

// WakeAll is Wake for every follower.
func (d *Driver) WakeAll() {
	for d.promote(true) {
	}
}

// promote wakes a follower to do the polling, and reports whether there was one.
func (d *Driver) promote(evenPatient bool) bool {
	first := d.followers.queue.Front()
	if first == nil || first.Value.(*Follower).patient && !evenPatient {
		return false
	}
	d.Wake(first.Value.(*Follower))
	return true
}

// wakeSatisfied reports whether any follower has been woken since it was last called.
func (d *Driver) wakeSatisfied() bool {
	for e := d.followers.scanned.Front(); e != nil; {
		f := e.Value.(*Follower)
		if e = e.Next(); f.condition.Met() {
			d.Wake(f)
		}
	}
	woken := d.followers.woken
	d.followers.woken = false
	return woken
}
