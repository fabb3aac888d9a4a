package progress

import (
	"os"
	"runtime"
	"time"
	"unsafe"

	"golang.org/x/sys/unix"
)

// Yield offers the core to another thread. The call is raw: sched_yield(2) does not block, it only
// brings a preemption forward.
func Yield() { _, _ = unix.RawSyscallNoError(unix.SYS_SCHED_YIELD, 0, 0, 0) }

func currentCore() int {
	var core uint32
	_, _, _ = unix.RawSyscall(unix.SYS_GETCPU, uintptr(unsafe.Pointer(&core)), 0, 0)
	return int(core)
}

// AllowedCores lists the cores that the calling thread may run on.
func AllowedCores() (cores []int) {
	var allowed unix.CPUSet
	_ = unix.SchedGetaffinity(0, &allowed)
	for core := 0; len(cores) < allowed.Count(); core++ {
		if allowed.IsSet(core) {
			cores = append(cores, core)
		}
	}
	return cores
}

// moveThread pins the thread to a core for just long enough to be taken there.
func moveThread(core int) {
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	var allowed, only unix.CPUSet
	only.Set(core)
	if unix.SchedGetaffinity(0, &allowed) == nil && allowed.IsSet(core) && unix.SchedSetaffinity(0, &only) == nil {
		_ = unix.SchedSetaffinity(0, &allowed)
	}
}

func poll(set []unix.PollFd, timeout time.Duration) {
	var limit *unix.Timespec
	if timeout >= 0 {
		spec := unix.NsecToTimespec(int64(timeout))
		limit = &spec
	}
	_, _ = unix.Ppoll(set, limit, nil)
}

func bellDescriptors() (read, write int, err error) {
	fd, err := unix.Eventfd(0, unix.EFD_CLOEXEC|unix.EFD_NONBLOCK)
	return fd, fd, err
}

// alarm is a timerfd(2). Go's own timers round up to a millisecond when their thread is idle, and wake
// that thread at the old time even after a Reset.
type alarm struct {
	fd   int
	file *os.File
	rung [8]byte
}

func newAlarm() (*alarm, error) {
	fd, err := unix.TimerfdCreate(unix.CLOCK_MONOTONIC, unix.TFD_CLOEXEC|unix.TFD_NONBLOCK)
	if err != nil {
		return nil, err
	}
	return &alarm{fd: fd, file: os.NewFile(uintptr(fd), "alarm")}, nil
}

// set replaces the time at which the alarm rings; zero turns it off. With a valid descriptor the call
// neither blocks nor fails.
func (a *alarm) set(after time.Duration) {
	spec := unix.ItimerSpec{Value: unix.NsecToTimespec(int64(after))}
	_, _, _ = unix.RawSyscall6(unix.SYS_TIMERFD_SETTIME, uintptr(a.fd), 0, uintptr(unsafe.Pointer(&spec)), 0, 0, 0)
}

func (a *alarm) wait()           { _, _ = a.file.Read(a.rung[:]) }
func (a *alarm) descriptor() int { return a.fd }
func (a *alarm) close()          { a.file.Close() }
