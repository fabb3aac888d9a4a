package progress

import "time"

// yields learns whether this rank shares its core with something that computes far more than it does. A yield then
// costs a whole time slice, and a wait does better to sleep at once, since a thread that is woken goes first.
//
// Only another yield can tell whether that is still so. The spins between two tries double each time.
type yields struct {
	timed int           // yields that are still to be timed; timing all would show in a crowded barrier
	spare int           // spins that are still to do without any
	debt  time.Duration // what long yields have cost, beyond what ranks as busy as this one would explain
	used  time.Duration // the process's processor time when debt was last brought up to date
	calm  time.Duration // until then, a core that looks empty may be another program's
}

const (
	timedYields = 32
	// timeSlice is about what the kernel gives a thread at once. Each slice of debt doubles the spare spins.
	timeSlice = 2 * time.Millisecond
	maxDebt   = 12 * timeSlice
	calmTime  = 100 * time.Millisecond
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
	before := now()
	Yield()
	if t := now(); t-before > d.longYield() {
		used := processorTime()
		y.charge(t, timeSlice-time.Duration(2*d.crowding)*(used-y.used))
		y.used = used
	} else if y.timed--; y.timed == 0 {
		y.debt = min(y.debt, 0)
	}
	return true
}

func (y *yields) charge(t, loss time.Duration) {
	y.timed, y.debt = timedYields, min(max(y.debt+loss, -maxDebt/2), maxDebt)
	if y.debt > timeSlice {
		y.spare, y.calm = 4<<(y.debt/timeSlice), t+calmTime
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
