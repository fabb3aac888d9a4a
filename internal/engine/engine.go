// Package engine is MPI on bytes: matching, eager and rendezvous messages with credits, communicators and
// windows, over any transports. Package mpi adds the element types. It imports the collectives and the
// transports, and nothing above them.
//
// One lock, the progress driver's, guards all of a rank's state. Exported methods take it; unexported
// ones expect it to be held unless they say otherwise.
package engine

import (
	"fmt"
	"slices"
	"sync/atomic"
	"time"

	"github.com/weftmpi/weft/internal/match"
	"github.com/weftmpi/weft/internal/progress"
	"github.com/weftmpi/weft/transport"
	"github.com/weftmpi/weft/transport/ships"
)

// Launcher is the engine's hold on the job as a whole.
type Launcher interface {
	// Barrier returns when all ranks have called it, and uses no transport.
	Barrier() error
	// Finalize says that this rank has finished.
	Finalize() error
	// Abort ends the job, and does not return.
	Abort(code int, reason string)
}

// Carrier is a connected transport.
type Carrier struct {
	Name string
	transport.Transport
}

// Config is what start-up has found out.
type Config struct {
	Launcher     Launcher
	Self         transport.Peer
	Hosts        []transport.Host // of every rank
	Carriers     []Carrier        // the same names on every rank, in order of preference
	Pace         progress.Pace
	RanksPerCore int  // on this machine
	Crowded      bool // some machine of the job has more ranks than cores
	Synchronous  bool
	PeerTimeout  time.Duration
}

// Engine is one rank's state.
type Engine struct {
	driver *progress.Driver
	// stopped is set with fault or halt, so that the fast path has one thing to look at.
	stopped atomic.Bool
	fault   atomic.Pointer[error] // returned once, and so far unanswered
	loss    error                 // of the peer that was lost last
	halt    error                 // makes every wait and every later call fail

	Config
	polled []transport.Transport
	routes []uint8          // by peer, an index of Carriers
	shared *ships.Transport // nil without one
	peers  []*peer          // made on first use
	window int              // of credit

	posted     match.Receives[op]
	unexpected match.Messages[message]
	ops        opPool
	messages   messagePool
	windows    map[contextID]*Window

	due       []*peer // with something in their outboxes
	chores    []chore
	polls     uint64
	express   uint // counts the receives that have tried the short cut
	scratch   []byte
	unstarted []*runner // with tasks, and no goroutine
	out       header    // scratch: a header passed to a transport has to be on the heap

	waits
	world      *Comm
	boards     []*communicator // those that have one
	selves     atomic.Uint64
	abandoned  map[contextID]bool // spoiled communicators, whose stray messages are dropped
	claimed    map[*message]bool  // taken out of matching, and not yet received
	lately     [64]sentCall
	recording  *Recording
	finalizing bool
	publishing bool // all ranks have finalized, and exchange their records
	closed     bool
}

// New returns an engine that can be a transport's handler; see [Engine.Handler].
func New() *Engine {
	return &Engine{windows: map[contextID]*Window{}, abandoned: map[contextID]bool{}, claimed: map[*message]bool{}}
}

// Handler is what the engine's transports must be opened with.
func (e *Engine) Handler() transport.Handler { return (*handler)(e) }

// Start chooses a transport for each peer, and returns the communicator of all ranks.
func (e *Engine) Start(config Config) (world *Comm, err error) {
	if len(config.Carriers) > maxCarriers || len(config.Hosts) > MaxRanks {
		return nil, fmt.Errorf("a job can have at most %d transports and %d ranks", maxCarriers, MaxRanks)
	}
	e.Config = config
	size := len(config.Hosts)
	e.peers, e.routes = make([]*peer, size), make([]uint8, size)
	e.window = min(max(creditBudget/size, minCredit), maxCredit)
	everyone := make([]transport.Peer, size)
	for i := range everyone {
		everyone[i] = transport.Peer(i)
		if e.routes[i], err = e.route(everyone[i]); err != nil {
			return nil, err
		}
	}
	for _, c := range config.Carriers {
		e.polled = append(e.polled, c.Transport)
		if s, ok := c.Transport.(*ships.Transport); ok {
			e.shared = s
		}
	}
	e.world = new(Comm).onto(e.newCommunicator(worldContext, e.newGroup(everyone), ""))
	if core := e.world.core; core.members.sharesMemory {
		core.openBoard(slices.Repeat([]ships.BoardSlot{e.shared.ReserveBoard()}, size))
	}
	if e.driver, err = progress.Start((*source)(e), config.Pace); err != nil {
		return nil, err
	}
	e.driver.Lock()
	defer e.driver.Unlock()
	if config.Pace != progress.Alone {
		e.driver.SetCrowding(config.RanksPerCore)
	}
	if e.shared != nil && config.Pace != progress.InProcess {
		e.driver.UseSeats(e.shared.Seats())
	}
	return e.world, nil
}

func (e *Engine) route(to transport.Peer) (uint8, error) {
	if to == e.Self {
		return 0, nil
	}
	reasons := ""
	for i, c := range e.Carriers {
		err := c.Reach(to)
		if err == nil {
			return uint8(i), nil
		}
		reasons += fmt.Sprintf("; %s: %v", c.Name, err)
	}
	return 0, fmt.Errorf("no transport reaches rank %d from rank %d%s", to, e.Self, reasons)
}

// nearby reports whether this rank shares memory with a peer.
func (e *Engine) nearby(p transport.Peer) bool {
	return e.shared != nil && (p == e.Self || e.Carriers[e.routes[p]].Transport == e.shared)
}

// maxCarriers bounds the transports of one job.
const maxCarriers = 8
