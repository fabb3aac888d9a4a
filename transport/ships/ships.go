// Package ships moves data between the processes of one host, from memory to memory.
//
// It follows the Ships1 driver of Matsubara, Wada and Ohtani: a writer shows a descriptor of its buffer,
// and the data moves straight from there to the reader's. Cross-memory attach or a shared mapping stands
// in for the DMA engine, and a ring in shared memory is the bounce buffer. Where the kernel refuses
// cross-memory attach, everything goes through the ring.
//
// [Port] is the driver's Write and Read, for programs without MPI. [Transport] is the same machinery as
// Weft's transport "ships". docs/ships.md describes both.
package ships

import (
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"fmt"
	"math/bits"
	"slices"
	"sync/atomic"

	"github.com/weftmpi/weft/internal/progress"
	"github.com/weftmpi/weft/internal/region"
	"github.com/weftmpi/weft/transport"
)

// Name is the name under which the transport is registered.
const Name = "ships"

func init() { transport.Register(Name, Open) }

const (
	// pieceBytes lets the receiver copy one piece out while the sender copies the next one in.
	pieceBytes = 4 << 10
	// headerRoom keeps a message of a round size, with its envelope, in one record.
	headerRoom = line - recordHeadBytes
	eagerBytes = 64 << 10
	// maxRun bounds the records that one Poll takes from a ring.
	maxRun = 64
)

// Transport is a [transport.Transport] between the ranks of one host. Beyond that contract it offers
// memory that they share: see [Transport.Allocate] and [Transport.OpenBoard].
type Transport struct {
	harbour harbour
	geometry
	config transport.Config
	secret uint64

	self       local
	peers      []transport.Peer // by local
	absent     []bool           // by local: could not open this transport
	neighbours []*neighbour     // by peer, made on first use
	own        *berth

	senders  []*neighbour // those whose rings are polled
	arrivals uint32
	fence    atomic.Uint32 // changed only for the ordering that this brings
	busy     []*neighbour  // those with work besides their rings

	regions  region.Table
	shown    int // the directory has been used up to here
	blocks   blocks
	boards   [boardsPerRank]boardUse
	counters transport.Counters
}

// neighbour is the state of the exchanges with one other rank.
type neighbour struct {
	in  ringReader // its next is nil until the neighbour has sent something
	out ringWriter

	transport *Transport
	peer      transport.Peer
	local     local
	berth     *berth

	greeted   bool // it polls our ring
	blocked   bool
	blockedAt uint64 // the ring's limit then; a later write may learn of room before Poll does
	listed    bool   // in Transport.busy
	relay     relay
	direct    direct
}

// Open opens one rank's end. The ranks that share a host according to config must share a kernel,
// a network namespace and a user.
func Open(config transport.Config) (transport.Transport, error) {
	return open(config, func(self local, g geometry) (harbour, error) { return newHarbour(config.Key, self, g) })
}

func open(config transport.Config, newHarbour func(local, geometry) (harbour, error)) (transport.Transport, error) {
	sum := sha256.Sum256(append([]byte("weft ships stamp"), config.Key[:]...))
	t := &Transport{
		config:     config,
		secret:     binary.LittleEndian.Uint64(sum[:]) | 1<<63, // so that zeroed memory holds no stamp
		neighbours: make([]*neighbour, len(config.Hosts)),
	}
	for peer, host := range config.Hosts {
		if host == config.Hosts[config.Self] {
			t.peers = append(t.peers, transport.Peer(peer))
		}
	}
	if len(t.peers) > maxLocal {
		return nil, fmt.Errorf("%d ranks on one host: the limit is %d", len(t.peers), maxLocal)
	}
	t.self, _ = t.localOf(config.Self)
	t.geometry = newGeometry(len(t.peers))
	var err error
	if t.harbour, err = newHarbour(t.self, t.geometry); err != nil {
		return nil, err
	}
	return t, nil
}

func (t *Transport) localOf(peer transport.Peer) (local, bool) {
	i, found := slices.BinarySearch(t.peers, peer)
	return local(i), found
}

// Address implements [transport.Transport].
func (t *Transport) Address() []byte { return t.harbour.address() }

// Connect implements [transport.Transport].
func (t *Transport) Connect(addresses [][]byte) error {
	near := make([][]byte, len(t.peers))
	t.absent = make([]bool, len(t.peers))
	for i, peer := range t.peers {
		near[i], t.absent[i] = addresses[peer], len(addresses[peer]) == 0
	}
	if err := t.harbour.join(near, t.config.PeerTimeout); err != nil {
		return err
	}
	t.own = t.harbour.berth(t.self)
	return nil
}

// Reach implements [transport.Transport].
func (t *Transport) Reach(peer transport.Peer) error {
	switch l, near := t.localOf(peer); {
	case !near:
		return errors.New("it is on another host")
	case t.absent[l]:
		return errors.New("it has no shared memory")
	}
	return nil
}

func (t *Transport) neighbour(peer transport.Peer) *neighbour {
	if n := t.neighbours[peer]; n != nil {
		return n
	}
	return t.meet(peer)
}

func (t *Transport) meet(peer transport.Peer) *neighbour {
	l, _ := t.localOf(peer)
	n := &neighbour{transport: t, peer: peer, local: l, berth: t.harbour.berth(l)}
	n.out.ringEnd = newRingEnd(t.harbour.ring(t.self, l), t.secret)
	t.neighbours[peer] = n
	return n
}

// Send implements [transport.Transport]. It never holds a message.
func (t *Transport) Send(to transport.Peer, header, payload []byte, urgency transport.Urgency) bool {
	return t.neighbour(to).write(messageRecord, header, payload, urgency)
}

func (n *neighbour) write(kind recordKind, header, payload []byte, urgency transport.Urgency) bool {
	length := len(header) + len(payload)
	record := n.out.reserve(length)
	if record == nil {
		if !n.blocked {
			n.blocked, n.blockedAt = true, n.out.limit
			n.out.head.blocked.Store(1)
			n.transport.list(n)
		}
		return false
	}
	// The receiver polls the first line and takes it back after every store, so that line comes last.
	if first := headerRoom - len(header); len(record) > line && first >= 0 {
		copy(record[line:], payload[first:])
		payload = payload[:first]
	}
	body := record[recordHeadBytes:]
	copy(body[copy(body, header):], payload)
	n.commit(record, kind, length, urgency)
	return true
}

func (n *neighbour) commit(record []byte, kind recordKind, length int, urgency transport.Urgency) {
	t := n.transport
	n.out.publish(record, kind, length, urgency == transport.Soon)
	if !n.out.warm {
		if !n.greeted {
			n.greeted = true
			n.berth.senders[t.self/64].Or(1 << (t.self % 64))
			n.berth.arrivals.Add(1)
		}
		n.out.warmUp(t.harbour)
	}
	t.counters.FramesSent++
	t.counters.BytesSent += uint64(length)
	t.fence.Add(1)
	t.rouse(n.berth, n.local)
}

// rouse follows a fenced store. The sleeper sets its flag and then looks for work, so one of the two
// sees what the other did.
func (t *Transport) rouse(b *berth, rank local) {
	if b.asleep.Load() != 0 && b.asleep.CompareAndSwap(1, 0) {
		t.harbour.wake(rank)
	}
}

func (t *Transport) list(n *neighbour) {
	if !n.listed {
		n.listed = true
		t.busy = append(t.busy, n)
	}
}

// Poll implements [transport.Transport]. It looks beyond a record only if the sender has said that more
// is coming: otherwise that would be a cache miss between a message and the program that waits for it.
func (t *Transport) Poll() bool {
	worked := false
	for _, n := range t.senders {
		if n.in.ready() {
			t.consume(n)
			worked = true
		}
	}
	if t.own.arrivals.Load() != t.arrivals {
		t.welcome()
		worked = true
	}
	return len(t.busy) > 0 && t.attend() || worked
}

func (t *Transport) consume(n *neighbour) {
	for range maxRun {
		more := n.in.next.more
		if more {
			n.in.lookAhead()
		}
		switch kind, body := n.in.record(); kind {
		case messageRecord:
			t.config.Handler.Receive(n.peer, body)
		case helpRecord:
			t.hearPlea(n, body)
		default:
			t.relayed(n, kind, body)
		}
		if n.pass(); !more || !n.in.ready() {
			return
		}
	}
}

// pass goes on to the next record.
func (n *neighbour) pass() {
	t := n.transport
	if n.in.next.kind != skipRecord {
		t.counters.FramesReceived++
		t.counters.BytesReceived += uint64(n.in.next.length)
	}
	if !n.in.warm {
		n.in.warmUp(t.harbour)
	}
	if n.in.advance() {
		t.rouse(n.berth, n.local)
	}
}

// welcome starts to poll the rings that have come into use.
func (t *Transport) welcome() {
	t.arrivals = t.own.arrivals.Load()
	for word := range (t.ranks + 63) / 64 {
		for set := t.own.senders[word].Swap(0); set != 0; set &= set - 1 {
			n := t.neighbour(t.peers[word*64+bits.TrailingZeros64(set)])
			n.in.ringEnd = newRingEnd(t.harbour.ring(n.local, t.self), t.secret)
			n.in.next = overlay[recordHead](n.in.data)
			t.senders = append(t.senders, n)
		}
	}
}

// attend advances the transfers, and notices room in full rings.
func (t *Transport) attend() (worked bool) {
	t.busy = slices.DeleteFunc(t.busy, func(n *neighbour) bool {
		if n.blocked && n.hasRoom() {
			n.blocked, worked = false, true
			n.out.head.blocked.Store(0)
		}
		worked = t.advanceDirect(n) || worked
		worked = t.advanceRelay(n) || worked
		n.listed = n.blocked || n.direct.pending() || n.relay.pending()
		return !n.listed
	})
	return worked
}

// Arm implements [transport.Transport].
func (t *Transport) Arm(s *transport.Sleep) bool {
	s.Readable = append(s.Readable, t.harbour.bell())
	t.own.asleep.Store(1)
	t.armBoards()
	return t.own.arrivals.Load() == t.arrivals &&
		!slices.ContainsFunc(t.senders, func(n *neighbour) bool { return n.in.ready() }) &&
		!slices.ContainsFunc(t.busy, (*neighbour).hasWork)
}

func (n *neighbour) hasRoom() bool { return n.out.currentLimit() != n.blockedAt }

func (n *neighbour) hasWork() bool {
	if n.blocked {
		return n.hasRoom() || n.canCopy()
	}
	return n.relay.pending() || n.canCopy()
}

// Disarm implements [transport.Transport].
func (t *Transport) Disarm() {
	t.own.asleep.Store(0)
	t.disarmBoards()
	t.harbour.hush()
}

// Backlog implements [transport.Transport]. What is in a ring outlives its sender.
func (t *Transport) Backlog() transport.Backlog {
	if len(t.busy) > 0 {
		return transport.InFlight
	}
	return transport.Drained
}

// Limits implements [transport.Transport].
func (t *Transport) Limits() transport.Limits {
	return transport.Limits{Message: t.piece() + headerRoom, Eager: min(eagerBytes, t.ringBytes/2)}
}

func (g geometry) piece() int { return min(pieceBytes, g.ringBytes/8) }

// Seats returns the memory in which the ranks of this host show which cores they are on.
func (t *Transport) Seats() progress.Seats {
	c := t.harbour.commons()
	return progress.Seats{Cores: c.seats[:t.ranks], Moving: &c.moving, Self: int(t.self)}
}

// Counters implements [transport.Transport].
func (t *Transport) Counters() transport.Counters { return t.counters }

// Close implements [transport.Transport]. Blocks that are still mapped stay so until the process ends.
func (t *Transport) Close() error {
	if t.own != nil {
		t.withdrawAll()
	}
	t.blocks.forget(t.harbour)
	t.harbour.close()
	return nil
}
