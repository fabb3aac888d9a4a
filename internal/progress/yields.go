package progress

import (
	"time"

	"github.com/weftmpi/weft/internal/clock"
)

// yields learns whether this rank shares its core with something that computes far more than it does. A yield then
// costs a whole time slice, and a wait does better to sleep at once, since a thread that is woken goes first.
//
// Only another yield can tell whether that is still so. The spins between two tries double each time.
type yields struct {
	timed int           // yields that are still to be timed; timing all would show in a crowded barrier
	spare int           // spins that are still to do without any
	debt  time.Duration // what long yields have cost, beyond what ranks as busy as this one would explain
	used  time.Duration // the process's processor time when debt was last brought up to date
}

const (
	timedYields   = 32
	passesPerLook = 12
	// timeSlice is about what the kernel gives a thread at once. Each slice of debt doubles the spare spins.
	timeSlice = 2 * time.Millisecond
	maxDebt   = 12 * timeSlice
)

// longYield is more than a round of ranks that wait.
func (d *Driver) longYield() time.Duration { return time.Duration(d.crowding) * timeSlice / 8 }

// yield offers the core to another thread, unless that has been costly. It reports whether it did.
func (d *Driver) yield() bool {
	y := &d.yields
	if y.spare > 0 {
		return false
	}
	if y.timed == 0 {
		Yield()
		return true
	}
	before := clock.Now()
	Yield()
	if clock.Now()-before > d.longYield() {
		used := processorTime()
		y.charge(timeSlice - time.Duration(2*d.crowding)*(used-y.used))
		if y.used = used; y.spare > 0 {
			d.seating.warn()
		}
	} else if y.timed--; y.timed == 0 {
		y.debt = min(y.debt, 0)
	}
	return true
}

// Pass offers the core to another rank, for a caller that does not hold the lock and can see for itself what it waits
// for. Once it reports false, the caller must use [Driver.Wait], which polls.
func (d *Driver) Pass() bool {
	if d.passes.Load() <= 0 {
		return false
	}
	d.passes.Add(-1)
	Yield()
	return true
}

func (y *yields) charge(loss time.Duration) {
	y.timed, y.debt = timedYields, min(max(y.debt+loss, -maxDebt/2), maxDebt)
	if y.debt > timeSlice {
		y.spare = 4 << (y.debt / timeSlice)
	}
}

// spin counts one off the spare spins.
func (y *yields) spin() {
	if y.spare > 0 {
		if y.spare--; y.spare == 0 {
			y.used = processorTime()
		}
	}
}
