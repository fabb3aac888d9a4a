package progress

import (
	"time"

	"golang.org/x/sys/unix"
)

// processorTime is what all the threads of this process have used. Reading that clock cannot fail.
func processorTime() time.Duration {
	var t unix.Timespec
	_ = unix.ClockGettime(unix.CLOCK_PROCESS_CPUTIME_ID, &t)
	return time.Duration(t.Nano())
}
