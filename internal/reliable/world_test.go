package reliable_test

import (
	"cmp"
	"container/heap"
	"math/rand/v2"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/weftmpi/weft/internal/reliable"
)

// world runs senders and receivers in virtual time.
type world struct {
	t      require.TestingT
	now    reliable.Time
	events events
	count  int
	random *rand.Rand
}

type event struct {
	at     reliable.Time
	number int // orders the events of one moment
	run    func()
}

type events []event

func (e events) Len() int { return len(e) }
func (e events) Less(i, j int) bool {
	return cmp.Or(cmp.Compare(e[i].at, e[j].at), e[i].number-e[j].number) < 0
}
func (e events) Swap(i, j int) { e[i], e[j] = e[j], e[i] }
func (e *events) Push(x any)   { *e = append(*e, x.(event)) }

func (e *events) Pop() any {
	last := (*e)[len(*e)-1]
	*e = (*e)[:len(*e)-1]
	return last
}

func newWorld(t require.TestingT, seed uint64) *world {
	return &world{t: t, random: rand.New(rand.NewPCG(seed, 0))}
}

func (w *world) at(t reliable.Time, run func()) {
	w.count++
	heap.Push(&w.events, event{max(t, w.now), w.count, run})
}

// run returns when nothing is left to happen.
func (w *world) run() {
	for len(w.events) > 0 {
		e := heap.Pop(&w.events).(event)
		require.True(w.t, e.at < time.Hour, "no end in sight")
		w.now = e.at
		e.run()
	}
}

// wire is a path with a bottleneck, which several flows may share. Answers do not queue.
type wire struct {
	perFrame, delay, jitter time.Duration
	buffer                  int // frames
	loss, duplication       float64
	downFrom, downUntil     reliable.Time

	freeAt  reliable.Time
	carried int
}

func (w *world) cross(c *wire, queues bool, arrive func()) {
	if w.now >= c.downFrom && w.now < c.downUntil || w.random.Float64() < c.loss {
		return
	}
	at := w.now
	if queues {
		if c.freeAt-w.now > time.Duration(c.buffer)*c.perFrame {
			return
		}
		c.freeAt = max(c.freeAt, w.now) + c.perFrame
		at = c.freeAt
		c.carried++
	}
	w.at(at+c.delay+time.Duration(w.random.Int64N(int64(c.jitter)+1)), arrive)
	if w.random.Float64() < c.duplication {
		w.at(at+2*c.delay, arrive)
	}
}

// flow sends a number of frames over some lanes.
type flow struct {
	*world
	sender   reliable.Sender
	receiver reliable.Receiver
	lanes    []*wire
	total    int
	deafTill reliable.Time // the receiver is stopped until then

	fresh, repeats, inOrder int
	seen                    map[reliable.Seq]bool
	endedAt                 reliable.Time
	lost                    bool
	back                    *wire
	senderAt, receiverAt    reliable.Time
}

func (w *world) start(policy reliable.Policy, frames int, lanes ...*wire) *flow {
	roles := make([]reliable.Role, len(lanes))
	for i := range roles {
		roles[i] = reliable.Short | reliable.Bulk
	}
	f := &flow{
		world: w, sender: reliable.NewSender(&policy, roles, reliable.MaxWindow), receiver: reliable.NewReceiver(),
		lanes: lanes, total: frames, fresh: frames, seen: map[reliable.Seq]bool{},
		senderAt: reliable.Never, receiverAt: reliable.Never,
	}
	w.at(0, f.send)
	return f
}

// timer keeps one event pending for a deadline.
func (f *flow) timer(pending *reliable.Time, deadline reliable.Time, run func()) {
	if deadline < *pending {
		*pending = deadline
		f.at(deadline, func() {
			if *pending == deadline {
				*pending = reliable.Never
				run()
			}
		})
	}
}

func (f *flow) whenAwake(run func()) func() { return func() { f.at(f.deafTill, run) } }

func (f *flow) send() {
	if f.lost {
		return
	}
	if f.now >= f.sender.Deadline() && !f.sender.Expire(f.now) {
		f.lost, f.endedAt = true, f.now
		return
	}
	for lane, ok := f.sender.Ping(); ok; lane, ok = f.sender.Ping() {
		f.cross(f.lanes[lane], false, f.whenAwake(func() { f.answer(f.lanes[lane], nil, func() { f.sender.Pong(lane) }) }))
	}
	for lane, count := f.sender.Plan(f.fresh); count > 0; lane, count = f.sender.Plan(f.fresh) {
		for range count {
			seq, repeat, urgent := f.sender.Take(lane)
			if repeat {
				f.repeats++
			} else {
				f.fresh--
			}
			f.cross(f.lanes[lane], true, f.whenAwake(func() { f.receive(f.lanes[lane], seq, urgent) }))
		}
		f.sender.Sent(lane, f.now)
	}
	f.timer(&f.senderAt, f.sender.Deadline(), f.send)
}

func (f *flow) receive(by *wire, seq reliable.Seq, urgent bool) {
	haste := reliable.OnGap
	if urgent {
		haste = reliable.Urgent
	} else if by != f.back {
		haste = reliable.Detour
	}
	f.back = by
	arrival := f.receiver.Accept(seq, 1, haste, f.now)
	require.True(f.t, f.seen[seq] == (arrival == reliable.Stale), "a frame is stale if and only if it came before")
	f.seen[seq] = true
	for ok := arrival == reliable.InOrder; ok; seq, ok = f.receiver.Advance() {
		require.True(f.t, seq.Minus(reliable.First) == f.inOrder && f.seen[seq], "frames are released in order")
		if f.inOrder++; f.inOrder == f.total {
			f.endedAt = f.now
		}
	}
	f.report()
}

func (f *flow) report() {
	if f.now >= f.receiver.Deadline() {
		f.answer(f.back, f.receiver.Report(nil), func() {})
	}
	f.timer(&f.receiverAt, f.receiver.Deadline(), f.report)
}

func (f *flow) answer(by *wire, report []byte, also func()) {
	next := f.receiver.Piggyback()
	f.cross(by, false, func() {
		f.sender.Acknowledge(next, report, f.now)
		also()
		f.send()
	})
}

// succeeded checks that all frames came, and that the sender knows it.
func (f *flow) succeeded() {
	require.False(f.t, f.lost)
	require.Equal(f.t, f.total, f.inOrder)
	require.Equal(f.t, f.total, f.sender.Base().Minus(reliable.First))
}
