// Package slurpoe is one-sided RDMA over Ethernet, after N. Nikoleris's SLURPoE; see docs/slurpoe.md.
//
// An [Endpoint] reads and writes the registered memory of others, whose programs take no part, and
// needs no MPI. Importing the package also registers the MPI transport "slurpoe".
//
// This package imports packages transport and link, and the internal ones that the fabrics share.
package slurpoe

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/weftmpi/weft/internal/fabric"
	"github.com/weftmpi/weft/internal/fifo"
	"github.com/weftmpi/weft/transport"
	"github.com/weftmpi/weft/transport/link"
)

// Errors of an endpoint, for errors.Is. Transfers also end with those of package transport.
var (
	ErrAlreadyOpen  = link.ErrInUse
	ErrNotReady     = errors.New("slurpoe: the endpoint is not connected, or is closed")
	ErrUnregistered = errors.New("slurpoe: the local buffer is not within a registered region")
)

// Config describes one endpoint of a group.
type Config = link.Config

// Event is the kind of a [Completion].
type Event uint8

// The events.
const (
	Written  Event = iota + 1 // a Write has ended
	Read                      // a Read has ended
	Notified                  // a peer's Write with Notify has landed here
	Lost                      // a peer has stopped answering
)

// Completion is an entry of an endpoint's completion queue.
type Completion struct {
	Event Event
	Peer  transport.Peer
	Token transport.Token // of a Write or Read
	Data  []byte          // the local memory that was read or written
	Err   error
}

// Transfer describes an RDMA write or read. Both its ends lie in registered regions.
type Transfer struct {
	Peer          transport.Peer
	Local, Remote transport.Remote
	Length        int
	Token         transport.Token // comes back in the completion
	Notify        bool            // a write also puts a completion in the peer's queue
}

// Endpoint is one end of RDMA transfers. Once it is connected, it is safe for concurrent use, and
// serves its peers in the background.
type Endpoint struct {
	station fabric.Station
	nic     nic
	queue   completions
}

// Open opens an endpoint. Exchange its Address with the rest of the group, and then Connect.
func Open(cfg Config) (*Endpoint, error) {
	e := new(Endpoint)
	err := e.station.Open(protocol.Name, cfg, &e.nic, func(cfg transport.Config, links link.Source) error {
		return e.nic.open(cfg, links, &e.queue)
	})
	if err != nil {
		return nil, err
	}
	return e, nil
}

// Address returns what the other endpoints need in order to reach this one.
func (e *Endpoint) Address() []byte { return e.station.Address() }

// Connect takes the addresses of the whole group, by ID, and tests the ways to them. All endpoints
// call it at about the same time. If one is out of reach or speaks another wire version, it fails and
// closes the endpoint.
func (e *Endpoint) Connect(addresses [][]byte) error { return e.station.Connect(addresses) }

// Register makes buf a region, which peers may use as access says. With no rights, it can still be
// the local end of transfers.
func (e *Endpoint) Register(buf []byte, access transport.Access) transport.Key {
	e.station.Lock()
	defer e.station.Unlock()
	return e.nic.Register(buf, access)
}

// Allocate returns a new buffer that is already registered. Deregister frees it.
func (e *Endpoint) Allocate(size int, access transport.Access) ([]byte, transport.Key) {
	buf := make([]byte, size)
	return buf, e.Register(buf, access)
}

// Deregister withdraws a region. Its memory is not touched again, and the transfers that still need
// it end with [transport.ErrAccess].
func (e *Endpoint) Deregister(key transport.Key) {
	e.station.Lock()
	defer e.station.Unlock()
	e.nic.Deregister(key)
}

// Write starts to copy local memory to a peer. Its completion means that the data is in place.
func (e *Endpoint) Write(t Transfer) error { return e.start(Written, t) }

// Read starts to copy a peer's memory to this endpoint's.
func (e *Endpoint) Read(t Transfer) error { return e.start(Read, t) }

func (e *Endpoint) start(event Event, t Transfer) error {
	e.station.Lock()
	defer e.station.Unlock()
	if !e.station.Ready() {
		return ErrNotReady
	}
	if err := e.nic.Reach(t.Peer); err != nil {
		return err
	}
	local, ok := e.nic.Regions.Resolve(t.Local, uint64(t.Length), 0)
	if !ok {
		return fmt.Errorf("%w: %d bytes at offset %d", ErrUnregistered, t.Length, t.Local.Offset)
	}
	e.nic.start(operation{event: event, peer: t.Peer, token: t.Token, local: local, region: t.Local.Key}, t.Remote, t.Notify)
	e.nic.Flush(t.Peer)
	return nil
}

// Poll returns the next completion, if there is one.
func (e *Endpoint) Poll() (Completion, bool) {
	e.station.Lock()
	defer e.station.Unlock()
	if e.queue.Len() == 0 {
		e.station.Poll()
	}
	if e.queue.Len() == 0 {
		return Completion{}, false
	}
	return e.queue.Pop(), true
}

// Wait returns the next completion. It spins briefly and then sleeps, until there is one, the
// context ends or the endpoint is closed.
func (e *Endpoint) Wait(ctx context.Context) (Completion, error) {
	e.station.Lock()
	defer e.station.Unlock()
	e.station.Await(ctx, &e.queue)
	if e.queue.Len() == 0 {
		return Completion{}, cmp.Or(ctx.Err(), ErrNotReady)
	}
	return e.queue.Pop(), nil
}

// Close ends the endpoint, without waiting for its transfers. Packets for it are dropped from then on.
func (e *Endpoint) Close() error { return e.station.Close() }

// completions is the completion queue.
type completions struct{ fifo.Queue[Completion] }

// Met reports whether Wait has something to return.
func (q *completions) Met() bool { return q.Len() > 0 }

func (q *completions) completed(op *operation, err error) {
	q.Push(Completion{Event: op.event, Peer: op.peer, Token: op.token, Data: op.local, Err: err})
}

func (q *completions) notified(from transport.Peer, data []byte) {
	q.Push(Completion{Event: Notified, Peer: from, Data: data})
}

func (q *completions) lost(peer transport.Peer, err error) {
	q.Push(Completion{Event: Lost, Peer: peer, Err: err})
}
