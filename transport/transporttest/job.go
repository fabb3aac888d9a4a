package transporttest

import (
	"bytes"
	"crypto/rand"
	"errors"
	"runtime"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/weftmpi/weft/transport"
)

// job is the ranks of one subtest. No method of a transport blocks, so one goroutine can drive them all.
type job struct {
	*testing.T
	ranks    []*rank
	deadline time.Time
}

// rank is one end of the transport, with a record of its events.
type rank struct {
	transport.Transport
	job       *job
	self      transport.Peer
	inbox     [][][]byte // by sender
	completed map[transport.Token]error
	tokens    transport.Token
	polling   bool
	closed    bool
}

func (j *job) open(open transport.Opener, ranks int) {
	config := transport.Config{Hosts: make([]transport.Host, ranks), Link: transport.LinkAuto, PeerTimeout: patience}
	copy(config.Key[:], noise(len(config.Key)))
	for self := range transport.Peer(ranks) {
		j.ranks = append(j.ranks, &rank{
			job: j, self: self, inbox: make([][][]byte, ranks), completed: map[transport.Token]error{},
		})
	}
	concurrently(j, j.ranks, func(r *rank) (err error) {
		own := config
		own.Self, own.Handler = r.self, r
		r.Transport, err = open(own)
		r.closed = err != nil
		return err
	})
}

func (j *job) connect(absent int) {
	present := j.ranks[:len(j.ranks)-absent]
	for _, r := range j.ranks[len(present):] {
		r.close()
	}
	addresses := make([][]byte, len(j.ranks))
	for i, r := range present {
		addresses[i] = r.Address()
		require.NotEmpty(j, addresses[i], "an empty address stands for a rank without this transport")
	}
	var returned atomic.Int32
	concurrently(j, present, func(r *rank) error {
		err := r.Connect(addresses)
		for returned.Add(1); err == nil && int(returned.Load()) < len(present); runtime.Gosched() {
			r.poll()
		}
		return err
	})
}

func (j *job) close() {
	for _, r := range j.ranks {
		r.close()
	}
}

func concurrently(j *job, ranks []*rank, f func(*rank) error) {
	errs := make([]error, len(ranks))
	var wg sync.WaitGroup
	for i, r := range ranks {
		wg.Go(func() { errs[i] = f(r) })
	}
	wg.Wait()
	require.NoError(j, errors.Join(errs...))
}

// pollAll polls each open rank once.
func (j *job) pollAll() {
	worked := false
	for _, r := range j.ranks {
		if !r.closed && r.poll() {
			worked = true
		}
	}
	if !worked {
		runtime.Gosched()
	}
}

func (j *job) late() bool { return time.Now().After(j.deadline) }

// until polls all ranks until done returns true.
func (j *job) until(what string, done func() bool) {
	j.Helper()
	for !done() {
		if j.late() {
			j.Fatalf("gave up waiting for %s", what)
		}
		j.pollAll()
	}
}

func (r *rank) poll() bool {
	r.polling = true
	defer func() { r.polling = false }()
	return r.Poll()
}

func (r *rank) close() {
	if !r.closed {
		r.closed = true
		assert.NoError(r.job, r.Close())
	}
}

// send waits for room, and sends.
func (r *rank) send(to *rank, message []byte, urgency transport.Urgency) {
	r.job.until("room to send", func() bool { return r.Send(to.self, nil, message, urgency) })
}

// expect waits for exactly these messages from a rank, and takes them from the inbox.
func (r *rank) expect(from *rank, want ...[]byte) {
	r.job.Helper()
	r.job.until("messages", func() bool { return len(r.inbox[from.self]) >= len(want) })
	got := r.inbox[from.self]
	r.inbox[from.self] = nil
	require.Equal(r.job, len(want), len(got), "messages from rank %d to rank %d", from.self, r.self)
	for i := range want {
		if !bytes.Equal(got[i], want[i]) {
			r.job.Fatalf("message %d from rank %d to rank %d differs: sent %d bytes, received %d",
				i, from.self, r.self, len(want[i]), len(got[i]))
		}
	}
}

func (r *rank) event(name string) {
	if !r.polling {
		r.job.Errorf("rank %d: Handler.%s was called outside Poll", r.self, name)
	}
}

// Receive implements [transport.Handler].
func (r *rank) Receive(from transport.Peer, message []byte) {
	r.event("Receive")
	r.inbox[from] = append(r.inbox[from], bytes.Clone(message))
}

// Complete implements [transport.Handler].
func (r *rank) Complete(token transport.Token, err error) {
	r.event("Complete")
	if r.isComplete(token) || token < firstToken || token >= firstToken+r.tokens {
		r.job.Errorf("rank %d: Complete for token %#x, which is not outstanding", r.self, token)
	}
	r.completed[token] = err
}

// Lost implements [transport.Handler].
func (r *rank) Lost(peer transport.Peer, err error) {
	r.event("Lost")
	assert.ErrorIs(r.job, err, transport.ErrPeerLost)
	assert.True(r.job, r.job.ranks[peer].closed, "rank %d lost rank %d, which is alive: %v", r.self, peer, err)
}

func noise(n int) []byte {
	buf := make([]byte, n)
	_, _ = rand.Read(buf) // documented never to fail
	return buf
}
