package transporttest

import (
	"bytes"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/weftmpi/weft/transport"
)

// hoardLimit is more than any transport should accept for a peer that does not poll.
const hoardLimit = 64 << 20

// pairs yields every ordered pair of different ranks.
func (j *job) pairs(yield func(from, to *rank) bool) {
	for _, from := range j.ranks {
		for _, to := range j.ranks {
			if from != to && !yield(from, to) {
				return
			}
		}
	}
}

func testLimitsAndReach(j *job) {
	for _, r := range j.ranks {
		limits := r.Limits()
		assert.GreaterOrEqual(j, limits.Message, transport.MinMessage)
		assert.GreaterOrEqual(j, limits.Eager, 0)
		r.poll()
		assert.Equal(j, limits, r.Limits())
	}
	for from, to := range j.pairs {
		assert.NoError(j, from.Reach(to.self))
	}
}

func testAbsentRank(j *job) {
	a, b, absent := j.ranks[0], j.ranks[1], j.ranks[2]
	assert.Error(j, a.Reach(absent.self))
	assert.Error(j, b.Reach(absent.self))
	require.NoError(j, a.Reach(b.self))
	message := noise(8)
	a.send(b, message, transport.Now)
	b.expect(a, message)
}

func testOrder(j *job) {
	sent := map[[2]*rank][][]byte{}
	for i := range 300 {
		for from, to := range j.pairs {
			message := noise(1 + i*37%transport.MinMessage)
			from.send(to, message, i%7 < 4)
			sent[[2]*rank{from, to}] = append(sent[[2]*rank{from, to}], message)
		}
	}
	for from, to := range j.pairs {
		to.expect(from, sent[[2]*rank{from, to}]...)
	}
}

// testSizes also moves the split between header and payload, and reuses both as soon as Send returns.
func testSizes(j *job) {
	a, b := j.ranks[0], j.ranks[1]
	limit := a.Limits().Message
	var sizes []int
	for n := 1; n < limit-2; n += 1 + n/128*n/8 {
		sizes = append(sizes, n)
	}
	var sent [][]byte
	for i, n := range append(sizes, limit-2, limit-1, limit, limit, limit) {
		message := noise(n)
		sent = append(sent, bytes.Clone(message))
		split := [...]int{0, min(n, 24), n}[i%3]
		j.until("room to send", func() bool { return a.Send(b.self, message[:split], message[split:], transport.Now) })
		clear(message)
	}
	b.expect(a, sent...)
}

// fill sends the largest messages until there is no room, and returns those that were taken.
func (r *rank) fill(to *rank) (sent [][]byte) {
	for size := r.Limits().Message; ; {
		message := noise(size)
		if !r.Send(to.self, message[:8], message[8:], transport.Now) {
			return sent
		}
		sent = append(sent, message)
		require.Less(r.job, len(sent)*size, hoardLimit, "Send never refuses, though the receiver does not poll")
	}
}

func testBackPressure(j *job) {
	a, b := j.ranks[0], j.ranks[1]
	forth, back := a.fill(b), b.fill(a)
	last := noise(a.Limits().Message)
	a.send(b, last, transport.Now)
	b.expect(a, append(forth, last)...)
	a.expect(b, back...)
}

func testSoon(j *job) {
	a, b := j.ranks[0], j.ranks[1]
	first, second := noise(8), noise(9)
	a.send(b, first, transport.Soon)
	b.expect(a, first)

	a.drain()
	a.send(b, first, transport.Soon)
	a.poll()
	assert.NotEqual(j, transport.Held, a.Backlog(), "Poll must release a held message")
	b.expect(a, first)

	a.drain()
	a.send(b, first, transport.Soon)
	a.send(b, second, transport.Now)
	assert.NotEqual(j, transport.Held, a.Backlog(), "a message sent Now must release those held before it")
	b.expect(a, first, second)
}

func (r *rank) drain() {
	r.job.until("the backlog to drain", func() bool { return r.Backlog() == transport.Drained })
}

func testBacklog(j *job) {
	a, b := j.ranks[0], j.ranks[1]
	a.drain()
	var sent [][]byte
	for i := range 50 {
		sent = append(sent, noise(transport.MinMessage))
		a.send(b, sent[i], i%2 == 1)
	}
	a.drain()
	a.close()
	b.expect(a, sent...)
}

func testCounters(j *job) {
	const messages, size = 10, 200
	a, b := j.ranks[0], j.ranks[1]
	senderBefore, receiverBefore := a.Counters(), b.Counters()
	for range messages {
		message := noise(size)
		a.send(b, message, transport.Now)
		b.expect(a, message)
	}
	sender, receiver := a.Counters(), b.Counters()
	assert.GreaterOrEqual(j, sender.FramesSent, senderBefore.FramesSent+messages)
	assert.GreaterOrEqual(j, sender.BytesSent, senderBefore.BytesSent+messages*size)
	assert.GreaterOrEqual(j, receiver.FramesReceived, receiverBefore.FramesReceived+messages)
	assert.GreaterOrEqual(j, receiver.BytesReceived, receiverBefore.BytesReceived+messages*size)
}

// testClose closes a rank with work under way, while its peer neither polls nor answers.
func testClose(j *job) {
	a, b := j.ranks[0], j.ranks[1]
	message := noise(8)
	a.send(b, message, transport.Now)
	b.expect(a, message)
	at := transport.Remote{Key: b.Register(make([]byte, 100_000), transport.Read|transport.Write)}
	put.start(a, b, noise(100_000), at)
	landing := make([]byte, 100_000)
	get.start(a, b, landing, at)
	a.Send(b.self, nil, message, transport.Soon)
	a.close()

	copy(landing, noise(len(landing)))
	want := bytes.Clone(landing)
	for range 100 {
		b.Send(a.self, nil, message, transport.Now)
		b.poll()
	}
	assert.True(j, bytes.Equal(want, landing), "a Get wrote to its buffer after Close")
}
