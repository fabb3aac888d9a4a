package transporttest_test

import (
	"errors"
	"math/rand/v2"
	"slices"
	"sync"
	"testing"

	"golang.org/x/sys/unix"

	"github.com/weftmpi/weft/transport"
	"github.com/weftmpi/weft/transport/transporttest"
)

func TestMemory(t *testing.T) {
	transporttest.Run(t, func(_ *testing.T, ranks int) transport.Opener {
		return (&fabric{ends: make([]*end, ranks)}).open
	})
}

// inboxSize is the number of messages that may wait for one rank.
const inboxSize = 64

// fabric joins ranks that live in one process. Its lock guards all their ends.
type fabric struct {
	sync.Mutex
	ends []*end
}

// end is one rank's transport.
type end struct {
	fabric    *fabric
	config    transport.Config
	addresses [][]byte
	regions   map[transport.Key]region
	counters  transport.Counters

	events  []func() // calls of the handler, kept for Poll
	waiting int      // messages among the events
	blocked []*end   // senders that found the inbox full
	bell    [2]int   // a pipe that ends this rank's sleep
	armed   bool
	rung    bool
	closed  bool
}

type region struct {
	buf    []byte
	access transport.Access
}

func (f *fabric) open(config transport.Config) (transport.Transport, error) {
	e := &end{fabric: f, config: config, regions: map[transport.Key]region{}}
	if err := unix.Pipe(e.bell[:]); err != nil {
		return nil, err
	}
	defer e.lock()()
	f.ends[config.Self] = e
	return e, nil
}

func (e *end) lock() (unlock func()) {
	e.fabric.Lock()
	return e.fabric.Unlock
}

// notify gives the rank's next Poll work, and wakes the rank if it sleeps.
func (e *end) notify(event func()) {
	e.events = append(e.events, event)
	if e.armed && !e.rung {
		e.rung = true
		_, _ = unix.Write(e.bell[1], []byte{0}) // an empty pipe always takes one byte
	}
}

func (e *end) Address() []byte { return []byte("memory") }

func (e *end) Connect(addresses [][]byte) error {
	e.addresses = addresses
	return nil
}

func (e *end) Reach(peer transport.Peer) error {
	if len(e.addresses[peer]) == 0 {
		return errors.New("the peer has no memory transport")
	}
	return nil
}

func (e *end) Send(to transport.Peer, header, payload []byte, _ transport.Urgency) bool {
	defer e.lock()()
	peer := e.fabric.ends[to]
	if peer.closed {
		return true
	}
	if peer.waiting == inboxSize {
		if !slices.Contains(peer.blocked, e) {
			peer.blocked = append(peer.blocked, e)
		}
		return false
	}
	message := slices.Concat(header, payload)
	e.counters.FramesSent++
	e.counters.BytesSent += uint64(len(message))
	peer.waiting++
	peer.notify(func() {
		peer.counters.FramesReceived++
		peer.counters.BytesReceived += uint64(len(message))
		peer.config.Handler.Receive(e.config.Self, message)
	})
	return true
}

func (e *end) Register(buf []byte, access transport.Access) transport.Key {
	defer e.lock()()
	key := transport.Key(rand.Uint64() | 1)
	e.regions[key] = region{buf, access}
	return key
}

func (e *end) Deregister(key transport.Key) {
	defer e.lock()()
	delete(e.regions, key)
}

func (e *end) Put(to transport.Peer, src []byte, dst transport.Remote, token transport.Token) {
	e.transfer(to, src, dst, transport.Write, token)
}

func (e *end) Get(from transport.Peer, dst []byte, src transport.Remote, token transport.Token) {
	e.transfer(from, dst, src, transport.Read, token)
}

func (e *end) transfer(peer transport.Peer, local []byte, at transport.Remote, access transport.Access, token transport.Token) {
	defer e.lock()()
	r := e.fabric.ends[peer].regions[at.Key]
	size := uint64(len(r.buf))
	var err error
	switch {
	case r.access&access == 0 || at.Offset > size || uint64(len(local)) > size-at.Offset:
		err = transport.ErrAccess
	case access == transport.Write:
		copy(r.buf[at.Offset:], local)
	default:
		copy(local, r.buf[at.Offset:])
	}
	e.notify(func() { e.config.Handler.Complete(token, err) })
}

func (e *end) Poll() bool {
	unlock := e.lock()
	events := e.events
	for _, sender := range e.blocked {
		sender.notify(func() {}) // the arrival of room counts as work
	}
	e.events, e.waiting, e.blocked = nil, 0, nil
	unlock()
	for _, event := range events {
		event()
	}
	return len(events) > 0
}

func (e *end) Arm(s *transport.Sleep) bool {
	defer e.lock()()
	e.armed = true
	s.Readable = append(s.Readable, e.bell[0])
	return len(e.events) == 0
}

func (e *end) Disarm() {
	defer e.lock()()
	if e.rung {
		_, _ = unix.Read(e.bell[0], make([]byte, 1)) // the byte is there, since notify wrote it under the lock
	}
	e.armed, e.rung = false, false
}

// Backlog is always Drained, because Send leaves the message with the peer.
func (e *end) Backlog() transport.Backlog { return transport.Drained }

func (e *end) Limits() transport.Limits { return transport.Limits{Message: 4096, Eager: 4096} }

func (e *end) Counters() transport.Counters { return e.counters }

func (e *end) Close() error {
	defer e.lock()()
	e.closed, e.regions, e.events = true, nil, nil
	return errors.Join(unix.Close(e.bell[0]), unix.Close(e.bell[1]))
}
