package progress

import (
	"time"

	"golang.org/x/sys/unix"

	"github.com/weftmpi/weft/transport"
)

// bed is where one goroutine sleeps. It blocks its thread in poll(2) and stays out of Go's network
// poller, which would be woken by every frame for as long as a socket is registered with it.
type bed struct {
	transport.Sleep
	set []unix.PollFd
}

func (b *bed) reset(own int) {
	b.Readable, b.Deadline = append(b.Readable[:0], own), time.Time{}
}

// sleep may return early; its callers look again in any case.
// It reports whether the deadline has passed.
func (b *bed) sleep() bool {
	b.set = b.set[:0]
	for _, fd := range b.Readable {
		b.set = append(b.set, unix.PollFd{Fd: int32(fd), Events: unix.POLLIN})
	}
	timeout := time.Duration(-1)
	if !b.Deadline.IsZero() {
		timeout = max(0, time.Until(b.Deadline))
	}
	poll(b.set, timeout)
	return timeout >= 0 && !time.Now().Before(b.Deadline)
}
