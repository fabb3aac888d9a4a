//go:build !linux

package progress

import (
	"errors"
	"runtime"
	"sync"
	"syscall"
	"time"

	"golang.org/x/sys/unix"
)

// Yield offers the core to another goroutine.
func Yield() { runtime.Gosched() }

// AllowedCores is empty: only Linux tells.
func AllowedCores() []int { return nil }

func currentCore() int { return 0 }
func moveThread(int)   {}

func poll(set []unix.PollFd, timeout time.Duration) {
	milliseconds := -1
	if timeout >= 0 {
		milliseconds = int((timeout + time.Millisecond - 1) / time.Millisecond)
	}
	_, _ = unix.Poll(set, milliseconds)
}

func bellDescriptors() (read, write int, err error) {
	syscall.ForkLock.RLock()
	defer syscall.ForkLock.RUnlock()
	var ends [2]int
	if err := unix.Pipe(ends[:]); err != nil {
		return 0, 0, err
	}
	unix.CloseOnExec(ends[0])
	unix.CloseOnExec(ends[1])
	return ends[0], ends[1], errors.Join(unix.SetNonblock(ends[0], true), unix.SetNonblock(ends[1], true))
}

// alarm is a timer that rings a bell.
type alarm struct {
	mu    sync.Mutex
	bell  *Bell
	timer *time.Timer // nil once closed
}

func newAlarm() (*alarm, error) {
	bell, err := NewBell()
	if err != nil {
		return nil, err
	}
	a := &alarm{bell: bell}
	a.timer = time.AfterFunc(time.Hour, func() {
		a.mu.Lock()
		defer a.mu.Unlock()
		if a.timer != nil {
			bell.Ring()
		}
	})
	return a, nil
}

func (a *alarm) set(after time.Duration) {
	a.mu.Lock()
	defer a.mu.Unlock()
	a.timer.Stop()
	a.bell.Clear()
	if after > 0 {
		a.timer.Reset(after)
	}
}

func (a *alarm) wait() {
	poll([]unix.PollFd{{Fd: int32(a.descriptor()), Events: unix.POLLIN}}, -1)
	a.bell.Clear()
}

func (a *alarm) descriptor() int { return a.bell.Descriptor() }

func (a *alarm) close() {
	a.mu.Lock()
	defer a.mu.Unlock()
	a.timer.Stop()
	a.timer = nil
	a.bell.Close()
}
