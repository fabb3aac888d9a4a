package progress

import (
	"time"

	"github.com/weftmpi/weft/internal/clock"
)

const (
	// watchTime is the longest that a computing program leaves the source unpolled.
	watchTime = 600 * time.Microsecond
	// crowdedWatchTime is longer, because there a rank is often off its core without computing.
	crowdedWatchTime = 4 * time.Millisecond
	// leastCrowding is the ranks for each core that a driver reckons with in any case.
	leastCrowding = 4
	// holdTime leaves room to wake the background within the 100 µs that Hurry promises.
	holdTime = 60 * time.Microsecond
	// lingerTime is how long the background polls after work, since more tends to follow.
	lingerTime = 50 * time.Microsecond
)

// SetCrowding says how many ranks there are for each core. The background waits longer with each,
// or its alarms would take the time that the ranks queue for. The caller holds the lock.
func (d *Driver) SetCrowding(ranksPerCore int) {
	d.crowding = max(ranksPerCore, leastCrowding)
	d.patience.Store(int64(crowdedWatchTime * time.Duration(d.crowding/leastCrowding)))
}

func (d *Driver) watchTime() time.Duration { return time.Duration(d.patience.Load()) }

// pushAlarm postpones the background's next look. While the program keeps polling, the alarm never
// rings and the background costs nothing.
func (d *Driver) pushAlarm(t time.Duration) {
	d.pushed = t
	d.hurried.Store(false)
	d.alarm.set(d.watchTime())
}

func (d *Driver) runBackground() {
	defer close(d.stopped)
	var bed bed
	for {
		d.alarm.wait()
		if !d.mu.TryLock() {
			d.alarm.set(d.watchTime())
			if d.hurried.Load() {
				d.alarm.set(holdTime)
			}
			continue
		}
		if !d.leading {
			d.serve(&bed)
		} else if d.armed != leader {
			d.alarm.set(d.watchTime())
		}
		stop := d.stopping
		d.mu.Unlock()
		if stop {
			return
		}
	}
}

// serve polls and sleeps in the program's stead, until the program calls again.
func (d *Driver) serve(bed *bed) {
	for !d.stopping {
		d.drain()
		if d.wakeSatisfied() || d.active || d.wanted.Load() > 0 || d.promote(true) {
			d.active = false
			d.hurried.Store(false)
			d.alarm.set(d.watchTime() / 2)
			return
		}
		bed.reset(d.alarm.descriptor())
		if !d.source.Arm(&bed.Sleep) {
			d.source.Disarm()
			continue
		}
		d.armed = background
		d.alarm.set(0)
		d.mu.Unlock()
		bed.sleep()
		d.queue()
		if d.armed != background {
			return // rouse has set the alarm
		}
		d.armed = nobody
		d.source.Disarm()
	}
}

// drain polls while there is work and nobody else wants to.
func (d *Driver) drain() {
	if !d.source.Poll() {
		return
	}
	for last := clock.Now(); d.wanted.Load() == 0; {
		switch t := clock.Now(); {
		case d.source.Poll():
			last = clock.Now()
		case d.active || d.pace != Alone || t-last > lingerTime:
			return
		default:
			Yield()
		}
	}
}
