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
	// Pieces let the receiver copy one out while the sender copies the next one in.
	minPieceBytes = 4 << 10
	maxPieceBytes = 32 << 10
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

func (g geometry) piece() int { return min(maxPieceBytes, g.ringBytes/8) }

// pieceOf is the size in which so many bytes cross the ring soonest. The first piece overlaps with nothing,
// and each has a fixed cost, so it grows with the root of the length.
func (g geometry) pieceOf(length int) int {
	return min(minPieceBytes<<(bits.Len(uint(length/(2*minPieceBytes)))/2), g.piece())
}

// Seats returns the memory in which the ranks of this host show which cores they are on.
func (t *Transport) Seats() progress.Seats {
	c := t.harbour.commons()
	return progress.Seats{Cores: c.seats[:t.ranks], Moving: &c.moving, Warnings: &c.warnings, Self: int(t.self)}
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
