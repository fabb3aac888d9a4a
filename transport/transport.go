// Package transport defines what Weft needs from a way of moving bytes between ranks.
//
// A transport carries short ordered messages and one-sided transfers. Matching, rendezvous, credits
// and waiting live above it. Add one with [Register], and check it with package transporttest.
//
// This package imports nothing else from Weft.
package transport

import (
	"errors"
	"time"
)

// Peer is a rank's number in the job.
type Peer int32

// Key names a registered region. It is unpredictable, never zero and never reused.
type Key uint64

// Remote is a position in a region that a peer has registered.
type Remote struct {
	Key    Key
	Offset uint64
}

// Access says what peers may do with a region.
type Access uint8

// The rights to a region, which may be combined.
const (
	Read Access = 1 << iota
	Write
)

// Token is the caller's name for one Put or Get. It comes back in [Handler.Complete].
type Token uint64

// Urgency says whether a message may wait for company.
type Urgency bool

const (
	// Now sends the message, and any held before it, before Send returns if the path has room.
	Now Urgency = false
	// Soon lets the transport hold the message until the next Poll, to share a frame with later ones.
	Soon Urgency = true
)

var (
	// ErrAccess ends a Put or Get whose key is unknown, or whose bounds or rights do not fit the region.
	ErrAccess = errors.New("remote access refused")
	// ErrPeerLost reports a peer that has died, or has not answered within [Config.PeerTimeout].
	ErrPeerLost = errors.New("peer lost")
)

// Transport is one rank's end of a fabric.
//
// It is used by one goroutine at a time and makes progress only inside its methods. Apart from
// Connect and Close, no method blocks. A rank never addresses itself.
type Transport interface {
	// Address returns what peers need in order to reach this rank.
	Address() []byte

	// Connect supplies every rank's address, indexed by Peer; the entry of a rank that could not open
	// this transport is empty. It is called once, at about the same time on all ranks, and may block
	// for a handshake. A rank whose Connect has returned is polled from then on.
	Connect(addresses [][]byte) error

	// Reach returns nil if this transport serves the peer, or else the reason why not.
	// Both ends of a pair must come to the same answer.
	Reach(peer Peer) error

	// Send copies header and payload, together at most [Limits.Message] bytes and at least one, into
	// one message. Messages to a peer arrive once, whole and in order. Send returns false, having taken
	// nothing, if there is no room; the arrival of room then counts as work for Poll and Arm.
	Send(to Peer, header, payload []byte, urgency Urgency) bool

	// Register lets peers use buf, and keeps it referenced. It is cheap enough to call per message.
	Register(buf []byte, access Access) Key

	// Deregister withdraws a region. Once it returns, the transport no longer touches the memory.
	Deregister(key Key)

	// Put starts to copy src to a peer's region. It completes when the data is in place there.
	// Any number of transfers of any size may be outstanding; src need not be registered. They are
	// ordered neither with each other nor with messages, and need not start before the next Poll.
	Put(to Peer, src []byte, dst Remote, token Token)

	// Get starts to copy from a peer's region, under the same rules as Put.
	Get(from Peer, dst []byte, src Remote, token Token)

	// Poll does a bounded amount of work and reports whether there was any. Only Poll calls the Handler.
	Poll() bool

	// Arm prepares for sleep: it adds to s all that could give Poll work. It returns false if there is
	// work already. Whatever it returns, the next call, Backlog aside, is Disarm.
	Arm(s *Sleep) bool

	// Disarm undoes Arm.
	Disarm()

	// Backlog reports what has been accepted for sending and is not yet safe with its peer.
	Backlog() Backlog

	// Limits is constant once Connect has returned.
	Limits() Limits

	// Counters returns the totals since the transport was opened.
	Counters() Counters

	// Close releases everything, without waiting for peers.
	Close() error
}

// Handler receives a transport's events. Its methods must not call the transport.
type Handler interface {
	// Receive delivers a message, which is valid only during the call and need not be aligned.
	Receive(from Peer, message []byte)
	// Complete ends a Put or Get.
	Complete(token Token, err error)
	// Lost reports, once, that a peer is beyond reach; err wraps ErrPeerLost and says why. Transfers with
	// that peer, present and future, complete with the same error, and messages to it are discarded.
	Lost(peer Peer, err error)
}

// Backlog is the state of a transport's outgoing traffic.
type Backlog uint8

const (
	// Drained means that every message would be delivered even if this rank closed now.
	Drained Backlog = iota
	// InFlight means that something may still have to be sent, or sent again.
	InFlight
	// Held means that a message sent [Soon], or a Put, waits for the next Poll.
	Held
)

// Sleep collects the events that end a rank's sleep.
type Sleep struct {
	Readable []int     // file descriptors
	Deadline time.Time // zero for none
}

// Until makes t the deadline, unless an earlier one is set or t is zero.
func (s *Sleep) Until(t time.Time) {
	if !t.IsZero() && (s.Deadline.IsZero() || t.Before(s.Deadline)) {
		s.Deadline = t
	}
}

// MinMessage is the least [Limits.Message] that a transport may have.
const MinMessage = 256

// Limits tells the layer above how to cut its traffic.
type Limits struct {
	// Message is the size of the largest message that Send takes.
	Message int
	// Eager is the size up to which a run of messages beats a handshake and a Get.
	Eager int
}

// Counters are a transport's running totals. One without frames counts its messages.
type Counters struct {
	FramesSent, FramesReceived uint64
	BytesSent, BytesReceived   uint64
	Retransmitted              uint64 // frames sent again
	Rejected                   uint64 // frames that failed a check
}
