package progress

import (
	"runtime"
	"slices"
	"time"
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

type follower struct {
	condition Condition
	wake      chan struct{}
}

// Wait returns when c is met. The caller holds the lock, which others may take in the meantime.
func (d *Driver) Wait(c Condition) {
	for stalled := false; !c.Met(); {
		if !d.leading && d.spin(c, stalled) {
			break
		}
		if !stalled {
			stalled = true
			if s, ok := c.(Staller); ok {
				s.Stall()
				continue
			}
		}
		if d.leading {
			d.follow(c)
		} else {
			d.sleep(c)
		}
	}
	if len(d.followers) > 0 && !d.leading {
		d.release(0) // somebody has to poll
	}
}

// spin polls until c is met, or for spinTime. Once a wait has stalled, only time without work counts.
func (d *Driver) spin(c Condition, stalled bool) bool {
	d.leading = true
	var start, idleSince, scheduled time.Duration
	looks := 0
	for {
		worked := d.source.Poll()
		if d.hurried.Load() {
			d.pushAlarm(now())
		}
		released := len(d.followers) > 0 && d.releaseSatisfied()
		if c.Met() {
			d.leading = false
			return true
		}
		d.credit--
		if worked {
			idleSince = 0
			d.credit -= slowPoll
		}
		switch {
		case released || d.wanted.Load() > 0:
			d.share()
		case !worked && d.pace != Alone:
			d.giveWay()
			d.credit -= slowPoll
			if c.Met() {
				d.leading = false
				return true
			}
		}
		if d.credit > 0 {
			continue
		}
		d.credit = pollsPerClock
		t := now()
		if t-d.pushed > d.watchTime()*2/3 {
			d.pushAlarm(t)
		}
		d.seating.review(t)
		if idleSince == 0 {
			idleSince, scheduled, looks = t, t, 0
		}
		if start == 0 || stalled {
			start = idleSince
		}
		switch looks++; {
		case stalled && looks < minLooks:
		case t-start > spinTime:
			d.leading = false
			return false
		case t-scheduled > scheduleTime && looks >= minLooks:
			scheduled = t
			d.share()
		case t-idleSince > courtesyTime:
			Yield()
		}
	}
}

// giveWay lets another rank have the core.
func (d *Driver) giveWay() {
	if d.pace == InProcess {
		d.share()
	}
	Yield()
}

// share lets other goroutines have the lock and the thread.
func (d *Driver) share() {
	d.mu.Unlock()
	runtime.Gosched()
	d.Lock()
}

// sleep blocks the polling goroutine until the source may have work, or another goroutine calls.
func (d *Driver) sleep(c Condition) {
	d.leaderBed.reset(d.bell.Descriptor())
	if !d.source.Arm(&d.leaderBed.Sleep) || c.Met() || d.releaseSatisfied() {
		d.source.Disarm()
		return
	}
	d.leading, d.armed = true, leader
	d.alarm.set(0)
	d.seating.leave()
	d.mu.Unlock()
	d.leaderBed.sleep()
	d.queue()
	if d.armed == leader {
		d.armed = nobody
		d.source.Disarm()
	} else {
		d.bell.Clear()
	}
	d.leading = false
	d.pushAlarm(now())
}

// follow parks a goroutine while another polls, until its condition is met or it has to poll itself.
func (d *Driver) follow(c Condition) {
	if len(d.spare) == 0 {
		d.spare = append(d.spare, &follower{wake: make(chan struct{}, 1)})
	}
	f := d.spare[len(d.spare)-1]
	d.spare = d.spare[:len(d.spare)-1]
	f.condition = c
	d.followers = append(d.followers, f)
	d.mu.Unlock()
	<-f.wake
	d.Lock()
	f.condition = nil
	d.spare = append(d.spare, f)
}

func (d *Driver) releaseSatisfied() bool {
	before := len(d.followers)
	for i := before - 1; i >= 0; i-- {
		if d.followers[i].condition.Met() {
			d.release(i)
		}
	}
	return len(d.followers) < before
}

func (d *Driver) release(i int) {
	d.followers[i].wake <- struct{}{}
	d.followers = slices.Delete(d.followers, i, i+1)
}
