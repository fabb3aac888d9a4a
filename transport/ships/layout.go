package ships

import (
	"math/bits"
	"sync/atomic"
	"unsafe"
)

// This file fixes what lies where in shared memory. The structures hold no pointers, and every piece of
// memory that they are laid over is aligned to a cache line and at least as large as they are.

const (
	line = 64
	page = 64 << 10 // the largest page size of the supported machines

	// maxLocal bounds the ranks on one host; the segment is sparse, but its address range grows with their square.
	maxLocal      = 4096
	directorySize = 1024
	boardsPerRank = 8
)

// local numbers the ranks of one host from zero.
type local int

// geometry sizes the rings and boards so that a rank's share of memory does not grow with their number.
type geometry struct {
	ranks     int
	ringBytes int // a power of two
	postBytes int // the capacity of a board
}

func newGeometry(ranks int) geometry {
	share := 2 << 20 >> bits.Len(uint(ranks-1))
	return geometry{ranks: ranks, ringBytes: min(max(share, 8<<10), 256<<10), postBytes: min(max(share, 16<<10), 128<<10)}
}

func (g geometry) ringSpan() int { return int(unsafe.Sizeof(ringHead{})) + g.ringBytes }
func (g geometry) boardSpan() int {
	return int(unsafe.Sizeof(boardHead{})) + (boardDepth+1)*g.postBytes
}

// commons is what belongs to no one rank.
type commons struct {
	allocated atomic.Uint64 // bytes given out as blocks
	moving    atomic.Bool
	warnings  atomic.Uint32
	_         [2*line - 16]byte
	seats     [maxLocal]atomic.Int32
}

// berth is what a rank shows to its neighbours.
type berth struct {
	asleep   atomic.Uint32 // 1 from Arm until somebody rings the bell
	arrivals atomic.Uint32 // counts the bits set in senders
	_        [2*line - 8]byte

	identity
	_ [2*line - unsafe.Sizeof(identity{})]byte

	senders   [maxLocal / 64]atomic.Uint64 // who has begun to use a ring to this rank
	directory [directorySize]descriptor
}

// identity is written once, before its rank sends anything or shows a key.
type identity struct {
	pid     atomic.Int64 // as the kernel told the rank that made the segment
	nonceAt atomic.Uint64
	nonce   atomic.Uint64
}

// descriptor shows a registered region, so that neighbours can copy without its owner's help.
type descriptor struct {
	key     atomic.Uint64 // written last; zero when the entry is free
	users   atomic.Int64  // neighbours that are copying; the owner waits for them after clearing key
	address uint64
	length  uint64
	access  uint64
	block   Block // the shared block that holds the region, if any
	within  uint64
}

// ringHead precedes a ring's records.
type ringHead struct {
	consumed atomic.Uint64 // bytes; written by the receiver now and then
	blocked  atomic.Uint32 // the sender waits for room
	_        [2*line - 12]byte

	claims atomic.Uint64 // of the transfer that the sender shares with the receiver: see claim
	helped atomic.Uint64 // pieces that the receiver has finished, plus helpFailed for each that it could not
	_      [2*line - 16]byte
}

// recordHead begins a record, at the start of a line.
type recordHead struct {
	stamp  atomic.Uint64 // written last
	length uint32
	kind   recordKind
	more   bool // another record is about to follow
}

// boardHead precedes a board's ring of data.
type boardHead struct {
	awaiting atomic.Int32 // while the owner sleeps on this board: one more than the member it waits for
	sleepers atomic.Int32 // on the first member's board: how many members do
	_        [2*line - 8]byte
	released atomic.Int32 // members that will not read this board again
	_        uint32
	finished atomic.Uint64 // the board's secret, once its owner has made its last post
	_        [2*line - 16]byte
	shuttle  post // on a board of two
	_        [line]byte
	posts    [boardSteps]post
}

// post is one step of a board, in one cache line.
type post struct {
	stamp   atomic.Uint64 // written last
	length  uint32
	history uint32
	label   Label
	inline  [inlineBytes]byte // the data or, if it is longer, its offset
}

// overlay lays a T over the start of b.
func overlay[T any](b []byte) *T {
	var zero *T
	return (*T)(unsafe.Pointer(unsafe.SliceData(b[:unsafe.Sizeof(*zero)])))
}

// bytesOf is the memory of a T without pointers.
func bytesOf[T any](p *T) []byte { return unsafe.Slice((*byte)(unsafe.Pointer(p)), unsafe.Sizeof(*p)) }

// addressOf is for another process's use. It stays valid while b is referenced, as b is on the heap or mapped.
func addressOf(b []byte) uint64 { return uint64(uintptr(unsafe.Pointer(unsafe.SliceData(b)))) }

func roundUp(n, unit int) int { return (n + unit - 1) &^ (unit - 1) }
