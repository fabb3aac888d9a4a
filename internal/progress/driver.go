// Package progress decides who polls a transport, and when.
//
// The goroutine that waits does the polling, so a message reaches it without a hand-off. It spins
// briefly and then sleeps. A background goroutine takes over only when nobody has polled for a while.
// Of Weft it imports only package transport and the clock.
package progress

import (
	"fmt"
	"runtime"
	"sync"
	"sync/atomic"
	"time"

	"github.com/weftmpi/weft/internal/clock"
	"github.com/weftmpi/weft/transport"
)

// Source is what a Driver polls. Its methods, which mean what those of [transport.Transport] mean,
// are called with the driver's lock held.
type Source interface {
	Poll() bool
	Arm(s *transport.Sleep) bool
	Disarm()
}

// Pace says with whom a waiting goroutine competes for its core.
type Pace uint8

const (
	// Alone is for a rank with a core of its own.
	Alone Pace = iota
	// Crowded is for ranks that outnumber the cores.
	Crowded
	// InProcess is for ranks that are goroutines of one process. They give way only to each other: a
	// thread that gave up its core would take its rank along, for as long as another program likes.
	InProcess
)

// Driver is the lock around a Source, and the means to wait for it.
type Driver struct {
	mu     sync.Mutex
	wanted atomic.Int32 // goroutines that queue for mu

	source   Source
	pace     Pace
	crowding int     // ranks for each core
	active   bool    // the program has called since the background last looked
	armed    sleeper // who sleeps on the source's descriptors

	leading   bool   // a waiting goroutine polls
	deposable bool   // it has let go of the lock, and would let a newcomer take over
	term      uint64 // counts those occasions
	followers followers
	credit    int           // polls left until the next look at the clock
	looked    time.Duration // when the last one was
	passes    atomic.Int32  // left until then
	yields    yields
	bell      *Bell
	leaderBed bed
	seating   seating

	alarm    *alarm        // wakes the background; pushed back while the program polls
	patience atomic.Int64  // by how much
	pushed   time.Duration // when that was last done
	hurried  atomic.Bool   // the alarm is set for held messages
	stopping bool
	stopped  chan struct{}
}

type sleeper uint8

const (
	nobody sleeper = iota
	leader
	background
)

// Start returns a driver whose background goroutine runs until [Driver.Stop].
func Start(source Source, pace Pace) (*Driver, error) {
	bell, err := NewBell()
	if err != nil {
		return nil, err
	}
	alarm, err := newAlarm()
	if err != nil {
		bell.Close()
		return nil, fmt.Errorf("making a timer: %w", err)
	}
	if runtime.GOMAXPROCS(0) == 1 && pace == Alone {
		pace = InProcess // other goroutines run only if the poller lets them
	}
	d := &Driver{source: source, pace: pace, crowding: leastCrowding, bell: bell, alarm: alarm, stopped: make(chan struct{})}
	if d.patience.Store(int64(watchTime)); pace != Alone {
		d.SetCrowding(1)
	}
	d.pushAlarm(clock.Now())
	go d.runBackground()
	return d, nil
}

// Stop ends the background goroutine. The caller does not hold the lock, and nobody waits any more.
func (d *Driver) Stop() {
	d.Lock()
	d.stopping = true
	d.hurried.Store(true)
	d.alarm.set(time.Nanosecond)
	d.Unlock()
	<-d.stopped
	d.alarm.close()
	d.bell.Close()
}

// Lock gives the caller the use of the source.
func (d *Driver) Lock() {
	if !d.mu.TryLock() {
		d.queue()
	}
	d.active = true
	if d.armed != nobody {
		d.rouse()
	}
}

// LockQuietly is Lock for a caller that only looks, and so wakes nobody.
func (d *Driver) LockQuietly() { d.queue() }

// Unlock ends the use of the source.
func (d *Driver) Unlock() { d.mu.Unlock() }

// Poll polls once, for a caller that holds the lock and will not wait.
func (d *Driver) Poll() {
	switch {
	case d.source.Poll():
	case d.pace == InProcess:
		d.share()
	case d.pace == Crowded:
		Yield()
	}
}

// Solitary reports whether the caller, which holds the lock, may spin for some microseconds without
// keeping anybody from the lock or from a core.
func (d *Driver) Solitary() bool { return d.pace == Alone && !d.leading && d.wanted.Load() == 0 }

// Wanted reports whether a goroutine queues for the lock.
func (d *Driver) Wanted() bool { return d.wanted.Load() > 0 }

// Hurry makes sure that the source is polled within 100 µs. The caller holds the lock.
func (d *Driver) Hurry() {
	if !d.hurried.Load() {
		d.hurried.Store(true)
		d.alarm.set(holdTime)
	}
}

func (d *Driver) queue() {
	d.wanted.Add(1)
	d.mu.Lock()
	d.wanted.Add(-1)
}

// rouse takes the source away from whoever sleeps on it, since the caller may change what there is to
// wait for. The background is not woken, only told when to look again.
func (d *Driver) rouse() {
	d.source.Disarm()
	if d.armed == leader {
		d.bell.Ring()
	} else {
		d.pushAlarm(clock.Now())
	}
	d.armed = nobody
}
