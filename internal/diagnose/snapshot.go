// Package diagnose explains a job that does not move: it holds what a rank can say about its state, and
// turns the states of all ranks into a verdict and a report. It imports nothing else from Weft.
package diagnose

import "time"

// Snapshot is one rank's state. Ranks in it are numbered as in the world.
type Snapshot struct {
	Rank      int
	Absent    string // why there is nothing else here
	Waits     []Wait
	Locks     []Lock    // those that it holds
	Unmatched []Message // the oldest few
	Stored    int       // how many there are in all
	Finalized bool      // it waits in Finalize
	InFlight  bool      // a transfer is under way
	// Quiet is how long the rank has waited without a call or a message. It may be an underestimate.
	Quiet time.Duration
	Census
}

// Wait is a goroutine that is blocked in a call.
type Wait struct {
	Call, Place string
	Needs       []Need // any one of them would do
	Deadline    bool   // a context will end it
}

// Need is something that a rank waits for another to do.
type Need struct {
	Comm    string
	What    string // to be followed by the peer
	Peer    int
	Sending bool
	Locking bool // it wants the lock on the peer's part of the window that has the message's Context
	Message      // the one that would do
}

// AnyPeer and NoPeer stand for a Need's peer.
const (
	AnyPeer = -1
	NoPeer  = -2
)

// Message is a message that has arrived, and that no receive has matched.
type Message struct {
	Text       string
	From       int
	Context    uint64
	Collective bool
}

// Blocked reports whether the rank waits for another with nothing in flight.
func (s *Snapshot) Blocked() bool { return (s.Finalized || len(s.Waits) > 0) && !s.InFlight }

// Verdict is what the states of all ranks amount to.
type Verdict int

// The verdicts, from best to worst.
const (
	// Moving means that some rank or goroutine is at work.
	Moving Verdict = iota
	// Suspect means that all are blocked, but a timer or some input could wake a goroutine.
	Suspect
	// Deadlocked means that nothing can happen any more.
	Deadlocked
)

// Judge returns the verdict on ranks that must all have been quiet for patience.
func Judge(ranks []Snapshot, patience time.Duration) Verdict {
	verdict, waiting := Deadlocked, false
	for i := range ranks {
		s := &ranks[i]
		if !s.Blocked() || s.Quiet < patience || s.Working != "" {
			return Moving
		}
		if waiting = waiting || !s.Finalized; s.Dormant != "" || s.Timer != "" {
			verdict = Suspect
		}
		for _, w := range s.Waits {
			if w.Deadline {
				verdict = Suspect
			}
		}
	}
	if !waiting {
		return Moving
	}
	return verdict
}
