package transporttest

import (
	"bytes"
	"errors"
	"fmt"
	"sync/atomic"
	"time"

	"github.com/stretchr/testify/require"
	"golang.org/x/sys/unix"

	"github.com/weftmpi/weft/transport"
)

// wait blocks until one of the events of s, or until limit. It reports whether an event came.
func wait(s transport.Sleep, limit time.Time) bool {
	fds := make([]unix.PollFd, len(s.Readable))
	for i, fd := range s.Readable {
		fds[i] = unix.PollFd{Fd: int32(fd), Events: unix.POLLIN}
	}
	own := s.Deadline
	s.Until(limit)
	for {
		milliseconds := max(0, (time.Until(s.Deadline)+time.Millisecond-1)/time.Millisecond)
		if n, err := unix.Poll(fds, int(milliseconds)); !errors.Is(err, unix.EINTR) {
			return n > 0 || !own.IsZero() && !own.After(time.Now())
		}
	}
}

// sleepUntil is like until, but a rank that has armed stays untouched until an event of its own wakes it.
// The condition may use only the transport of the rank that it is given, which is awake.
func (j *job) sleepUntil(what string, done func(awake *rank) bool) {
	j.Helper()
	asleep := map[*rank]transport.Sleep{}
	defer func() {
		for r := range asleep {
			r.Disarm()
		}
	}()
	for !j.late() {
		var all transport.Sleep
		for _, r := range j.ranks {
			if s, ok := asleep[r]; !ok || wait(s, time.Now()) {
				if ok {
					r.Disarm()
					delete(asleep, r)
				}
				r.poll()
				if done(r) {
					return
				}
				r.doze(asleep)
			}
			all.Readable = append(all.Readable, asleep[r].Readable...)
			all.Until(asleep[r].Deadline)
		}
		if len(asleep) == len(j.ranks) {
			wait(all, j.deadline)
		}
	}
	j.Fatalf("gave up waiting for %s with %d ranks asleep: a wake-up was lost", what, len(asleep))
}

// doze arms the rank and adds it to asleep, unless it has work.
func (r *rank) doze(asleep map[*rank]transport.Sleep) {
	var s transport.Sleep
	if r.Arm(&s) {
		asleep[r] = s
	} else {
		r.Disarm()
	}
}

func testWakeForMessage(j *job) {
	for i := range 8 {
		from, to := j.ranks[i%2], j.ranks[1-i%2]
		var s transport.Sleep
		j.until("Arm to let an idle rank sleep", func() bool {
			s = transport.Sleep{}
			defer to.Disarm()
			return to.Arm(&s) && !wait(s, time.Now())
		})
		message, sent := noise(8), false
		j.sleepUntil("a message", func(r *rank) bool {
			if r == from && !sent {
				sent = from.Send(to.self, nil, message, i%4 < 2)
			}
			return len(to.inbox[from.self]) > 0
		})
		to.expect(from, message)
	}
}

func testWakeForRoom(j *job) {
	a, b := j.ranks[0], j.ranks[1]
	sent := a.fill(b)
	last := noise(a.Limits().Message)
	j.sleepUntil("room to send", func(r *rank) bool { return r == a && a.Send(b.self, nil, last, transport.Now) })
	j.sleepUntil("the backlog to drain", func(r *rank) bool { return r == a && a.Backlog() == transport.Drained })
	b.expect(a, append(sent, last)...)
}

func testWakeForTransfer(j *job) {
	a, b := j.ranks[0], j.ranks[1]
	for _, d := range []direction{put, get} {
		for _, n := range []int{8, 200_000} {
			local, region := noise(n), noise(n)
			token := d.start(a, b, local, transport.Remote{Key: b.Register(region, d.needs)})
			j.sleepUntil("a transfer", func(*rank) bool { return a.isComplete(token) })
			require.NoError(j, a.completed[token])
			require.True(j, bytes.Equal(local, region))
		}
	}
}

// testWakeRace plays ping-pong between two goroutines that sleep at every chance, so that Send races with Arm.
func testWakeRace(j *job) {
	const (
		rounds = 2000
		budget = 100 * time.Millisecond // ends the game early on a slow or lossy path
		goOn   = 0
		stop   = 1
	)
	start := time.Now()
	var finished atomic.Int32
	concurrently(j, j.ranks, func(r *rank) error {
		peer := 1 - r.self
		for sent, over := 0, false; !over; {
			inbox := r.inbox[peer]
			over = len(inbox) > 0 && inbox[len(inbox)-1][0] == stop
			if !over && sent == len(inbox)-int(r.self) {
				word := byte(goOn)
				if sent >= rounds || time.Since(start) > budget {
					word = stop
				}
				if r.Send(peer, nil, []byte{word}, transport.Now) {
					sent++
					over = word == stop
				}
			}
			if !over && !r.step() {
				finished.Add(1)
				return fmt.Errorf("rank %d was not woken after sending %d messages", r.self, sent)
			}
		}
		for finished.Add(1); finished.Load() < 2 && !j.late(); time.Sleep(50 * time.Microsecond) {
			r.poll() // the last message may have to be sent again
		}
		return nil
	})
}

// step polls, or sleeps if there is no work. It returns false if the job's time ran out.
func (r *rank) step() bool {
	if !r.poll() {
		var s transport.Sleep
		if r.Arm(&s) {
			wait(s, r.job.deadline)
		}
		r.Disarm()
	}
	return !r.job.late()
}
