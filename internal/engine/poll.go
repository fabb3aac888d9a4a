package engine

import (
	"slices"

	"github.com/weftmpi/weft/transport"
)

// source is the engine as its driver sees it.
type source Engine

func (s *source) Poll() bool {
	e, worked := (*Engine)(s), false
	if e.polls++; len(e.unstarted) > 0 {
		e.startRunners()
	}
	for _, t := range e.polled {
		if t.Poll() {
			worked = true
		}
	}
	return len(e.due)+len(e.chores) > 0 && e.dispatch() || worked
}

func (s *source) Arm(sleep *transport.Sleep) bool {
	idle := !(*Engine)(s).keepAlive(sleep)
	for _, t := range s.polled {
		idle = t.Arm(sleep) && idle
	}
	return idle
}

func (s *source) Disarm() {
	for _, t := range s.polled {
		t.Disarm()
	}
}

// chore is a call of a transport that a handler has had to put off.
type chore interface{ doChore() }

// dispatch does what handlers may not: it calls the transports.
func (e *Engine) dispatch() (worked bool) {
	for i, c := range e.chores {
		c.doChore()
		e.chores[i], worked = nil, true
	}
	e.chores = e.chores[:0]
	e.due = slices.DeleteFunc(e.due, func(p *peer) bool {
		worked = e.drain(p) || worked
		p.due = p.outbox.Len() > 0
		return !p.due
	})
	return worked
}

// lock takes the lock, unless the engine has been halted.
func (e *Engine) lock() error {
	e.driver.Lock()
	e.activity++
	if e.halt != nil {
		e.driver.Unlock()
		return e.halt
	}
	return nil
}

// unlock starts whatever the call has queued, and lets go of the lock.
func (e *Engine) unlock() {
	if len(e.due)+len(e.chores) > 0 && e.halt == nil {
		e.dispatch()
	}
	e.driver.Unlock()
}

// catchUp handles what has arrived, for a call that will not wait.
func (e *Engine) catchUp() {
	for range 16 {
		if !(*source)(e).Poll() {
			return
		}
	}
}
