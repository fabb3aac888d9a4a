// Package fabrictest holds what the tests of the fabrics share: jobs whose ranks are in one process,
// hosts on private switches, and the checks of faults and strangers that every fabric must pass.
// Only tests import it.
package fabrictest

import (
	"bytes"
	"crypto/rand"
	"errors"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/weftmpi/weft/transport"
)

// patience is how long a job waits for anything.
const patience = 20 * time.Second

// Rank is one end of a transport, with a record of its events.
type Rank struct {
	transport.Transport
	Messages  [][]byte
	Completed []error
	Losses    []error
	Stopped   bool // the job does not poll it
}

// Receive implements [transport.Handler].
func (r *Rank) Receive(_ transport.Peer, message []byte) {
	r.Messages = append(r.Messages, bytes.Clone(message))
}

// Complete implements [transport.Handler].
func (r *Rank) Complete(_ transport.Token, err error) { r.Completed = append(r.Completed, err) }

// Lost implements [transport.Handler].
func (r *Rank) Lost(_ transport.Peer, err error) { r.Losses = append(r.Losses, err) }

// Job is ranks that one goroutine drives.
type Job struct {
	t     testing.TB
	Ranks []*Rank
}

// Adjusted returns an opener that changes the configuration first.
func Adjusted(open transport.Opener, adjust func(*transport.Config)) transport.Opener {
	return func(cfg transport.Config) (transport.Transport, error) {
		adjust(&cfg)
		return open(cfg)
	}
}

// Open opens a rank on each of the given hosts, under a new key. They are closed when the test ends.
func Open(t testing.TB, open transport.Opener, hosts ...transport.Host) *Job {
	t.Helper()
	j := &Job{t: t}
	key := transport.JobKey(Noise(len(transport.JobKey{})))
	for self := range transport.Peer(len(hosts)) {
		r := new(Rank)
		var err error
		r.Transport, err = open(transport.Config{
			Self: self, Hosts: hosts, Key: key, Handler: r, Link: transport.LinkAuto, PeerTimeout: patience,
		})
		require.NoError(t, err)
		t.Cleanup(func() { r.Close() })
		j.Ranks = append(j.Ranks, r)
	}
	return j
}

// addresses returns those of all ranks.
func (j *Job) addresses() (addresses [][]byte) {
	for _, r := range j.Ranks {
		addresses = append(addresses, r.Address())
	}
	return addresses
}

// Connect connects all ranks at once, and returns the job.
func (j *Job) Connect() *Job {
	j.t.Helper()
	addresses, errs := j.addresses(), make([]error, len(j.Ranks))
	var returned atomic.Int32
	var wg sync.WaitGroup
	for i, r := range j.Ranks {
		wg.Go(func() {
			errs[i] = r.Connect(addresses)
			for returned.Add(1); errs[i] == nil && int(returned.Load()) < len(j.Ranks); runtime.Gosched() {
				r.Poll()
			}
		})
	}
	wg.Wait()
	require.NoError(j.t, errors.Join(errs...))
	return j
}

// Until polls the ranks that are not stopped until done returns true.
func (j *Job) Until(what string, done func() bool) {
	j.t.Helper()
	for start := time.Now(); !done(); {
		if time.Since(start) > patience {
			j.t.Fatalf("gave up waiting for %s", what)
		}
		for _, r := range j.Ranks {
			if !r.Stopped {
				r.Poll()
			}
		}
	}
}

// idle polls for a while.
func (j *Job) idle(d time.Duration) {
	start := time.Now()
	j.Until("time to pass", func() bool { return time.Since(start) > d })
}

// Transfer starts a Put of random bytes and a message beside it. The function that it returns waits
// for both, and checks them. A rank has one transfer at a time.
func (j *Job) Transfer(from, to transport.Peer, size int) (finish func()) {
	j.t.Helper()
	origin, target := j.Ranks[from], j.Ranks[to]
	require.NoError(j.t, origin.Reach(to))
	src, dst, message := Noise(size), make([]byte, size), Noise(transport.MinMessage)
	key := target.Register(dst, transport.Write)
	j.Until("room to send", func() bool { return origin.Send(to, nil, message, transport.Now) })
	origin.Put(to, src, transport.Remote{Key: key}, 0)
	return func() {
		j.t.Helper()
		j.Until("a Put and a message", func() bool { return len(origin.Completed) > 0 && len(target.Messages) > 0 })
		require.Equal(j.t, []error{nil}, origin.Completed)
		require.Equal(j.t, [][]byte{message}, target.Messages)
		require.True(j.t, bytes.Equal(src, dst), "the data of a Put differs")
		origin.Completed, target.Messages = nil, nil
		target.Deregister(key)
	}
}

// settle polls until no rank has work, an acknowledgement to send or a timer running.
func (j *Job) settle() {
	j.t.Helper()
	j.Until("the ranks to fall silent", func() bool {
		return !slices.ContainsFunc(j.Ranks, func(r *Rank) bool {
			var s transport.Sleep
			defer r.Disarm()
			return !r.Arm(&s) || !s.Deadline.IsZero()
		})
	})
}

// Noise returns n random bytes.
func Noise(n int) []byte {
	buf := make([]byte, n)
	_, _ = rand.Read(buf) // documented never to fail
	return buf
}
