package child

import (
	"fmt"
	"syscall"
)

// An Exit is how a process ended.
type Exit syscall.WaitStatus

// Status returns the exit status as a shell reports it.
func (e Exit) Status() int {
	status := syscall.WaitStatus(e)
	if status.Signaled() {
		return SignalStatus(status.Signal())
	}
	return status.ExitStatus()
}

// String completes a sentence that begins with the process.
func (e Exit) String() string {
	if status := syscall.WaitStatus(e); status.Signaled() {
		return fmt.Sprintf("died of signal %d (%v)", int(status.Signal()), status.Signal())
	}
	return fmt.Sprint("exited with status ", e.Status())
}

// SignalStatus returns the exit status that stands for death by a signal.
func SignalStatus(sig syscall.Signal) int { return 128 + int(sig) }
