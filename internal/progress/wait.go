package progress

import (
	"runtime"
	"time"

	"github.com/weftmpi/weft/internal/clock"
)

// Condition is something to wait for. Met is called with the driver's lock held, by any goroutine.
type Condition interface {
	Met() bool
}

// Staller is a Condition that wants to know when its wait turns out to be a long one.
type Staller interface {
	Condition
	// Stall is called at most once in a Wait, by the waiting goroutine with the lock held, when it
	// has spun in vain or is about to leave the polling to another.
	Stall()
}

const (
	// spinTime outlasts the pauses within a transfer of some megabytes, where waking up would cost a tenth.
	spinTime = 600 * time.Microsecond
	// courtesyTime is how long a rank that has its own core spins before it offers that core to other threads.
	courtesyTime = 30 * time.Microsecond
	// scheduleTime is the same for other goroutines. It is long because the offer wakes a thread,
	// which takes time from the very rank that this one waits for.
	scheduleTime = 400 * time.Microsecond

	// minLooks at the clock come before any sleep. A rank that shares its core with busy ones spends
	// little of spinTime running, and loses more by sleeping than by yielding a few more times.
	minLooks      = 8
	pollsPerClock = 64
	slowPoll      = 8 // the weight of a poll that did work or gave way
)

// wait is the state of one call of Wait.
type wait struct {
	Condition
	stalled bool
	patient bool // it has polled in vain for spinTime
	dozing  bool // its last sleep ended at a deadline, which is no sign of more to come
}

type outcome uint8

const (
	met outcome = iota
	inVain
	deposed
)

// Wait returns when c is met. The caller holds the lock, which others may take in the meantime.
//
// A wait that has lasted, such as a listener's, leaves the polling to any newcomer and does not ask for it
// back: the program's other calls then run as if it were not there, and the background looks after it.
func (d *Driver) Wait(c Condition) {
	w := wait{Condition: c}
	for !c.Met() {
		result := deposed
		if !d.leading || d.deposable && !w.patient {
			result = d.spin(&w)
			d.leading = d.leading && result == deposed
			if result == met {
				break
			}
			w.patient = true
		}
		switch s, staller := c.(Staller); {
		case !w.stalled:
			if w.stalled = true; staller {
				s.Stall()
			}
		case c.Met():
		case result == inVain:
			w.dozing = d.sleep(c)
		default:
			d.follow(c, w.patient)
		}
	}
	if d.followers.queue.Len() > 0 && !d.leading {
		d.promote(false)
	}
}

// spin polls until the wait is over, or for spinTime. Once it has stalled, only time without work counts.
func (d *Driver) spin(w *wait) outcome {
	d.leading, d.deposable = true, false
	d.yields.spin()
	if d.credit <= 0 || d.pace == Crowded && d.passes.Load() <= 0 { // earlier waits were all too short to reach the look below
		d.look()
	}
	var start, idleSince, scheduled time.Duration
	for looks := 0; ; {
		worked := d.source.Poll()
		if d.hurried.Load() {
			d.pushAlarm(clock.Now())
		}
		woken := (d.followers.woken || d.followers.scanned.Len() > 0) && d.wakeSatisfied()
		if w.Met() {
			return met
		}
		if d.credit--; worked {
			idleSince, w.dozing = 0, false
			d.credit -= slowPoll
		} else if w.dozing {
			return inVain
		}
		if (woken || d.wanted.Load() > 0 || !worked && d.pace == InProcess) && !d.shareLead(w) {
			return deposed
		}
		if !worked && d.pace != Alone {
			if d.pace == Crowded && !d.yield() {
				return inVain
			}
			if d.credit -= slowPoll; w.Met() {
				return met
			}
		}
		if d.credit > 0 {
			continue
		}
		t := d.look()
		if idleSince == 0 {
			idleSince, scheduled, looks = t, t, 0
		}
		if start == 0 || w.stalled {
			start = idleSince
		}
		switch looks++; {
		case w.stalled && looks < minLooks:
		case t-start > spinTime:
			return inVain
		case t-scheduled > scheduleTime && looks >= minLooks:
			if scheduled = t; !d.shareLead(w) {
				return deposed
			}
		case t-idleSince > courtesyTime && d.pace == Alone && !d.yield():
			return inVain
		}
	}
}

// look reads the clock, and does the upkeep that depends on it.
func (d *Driver) look() time.Duration {
	d.credit = pollsPerClock
	t := clock.Now()
	if t-d.looked > d.longYield() {
		d.yields.timed = timedYields
	}
	if d.looked = t; d.pace == Crowded && d.yields.timed == 0 {
		d.passes.Store(passesPerLook)
	}
	if t-d.pushed > d.watchTime()*2/3 {
		d.pushAlarm(t)
	}
	d.seating.review(t)
	return t
}

// share lets other goroutines have the lock and the thread.
func (d *Driver) share() {
	d.mu.Unlock()
	runtime.Gosched()
	d.Lock()
}

// shareLead is share for the polling goroutine. It reports whether that is still the one to poll.
func (d *Driver) shareLead(w *wait) bool {
	if !w.patient {
		d.share()
		return true
	}
	d.term++
	term := d.term
	d.deposable = true
	d.share()
	kept := d.deposable && d.term == term
	d.deposable = d.deposable && !kept
	return kept
}

// sleep blocks the polling goroutine until the source may have work, or another goroutine calls.
// It reports whether a deadline was all that ended it.
func (d *Driver) sleep(c Condition) (expired bool) {
	d.leaderBed.reset(d.bell.Descriptor())
	if !d.source.Arm(&d.leaderBed.Sleep) || c.Met() || d.wakeSatisfied() {
		d.source.Disarm()
		return false
	}
	d.leading, d.armed = true, leader
	d.alarm.set(0)
	d.seating.leave()
	d.mu.Unlock()
	expired = d.leaderBed.sleep()
	d.queue()
	if d.armed == leader {
		d.armed = nobody
		d.source.Disarm()
	} else {
		d.bell.Clear()
		expired = false
	}
	d.leading = false
	d.pushAlarm(clock.Now())
	return expired
}
