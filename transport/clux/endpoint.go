// Package clux is two-sided messages over Ethernet, after F. Barreto's Clux; see docs/clux.md.
//
// An [Endpoint] sends to and receives from the other processes of a group, over all the work
// interfaces at once, and needs no MPI. Importing the package also registers the MPI transport "clux".
//
// This package imports packages transport and link, and the internal ones that the fabrics share.
package clux

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/weftmpi/weft/internal/fabric"
	"github.com/weftmpi/weft/transport"
	"github.com/weftmpi/weft/transport/link"
)

// Errors of an endpoint, for errors.Is. A call may also end with [transport.ErrPeerLost].
var (
	ErrAlreadyOpen = link.ErrInUse
	ErrNotReady    = errors.New("clux: the endpoint is not connected, or is closed")
	ErrTooLong     = errors.New("clux: the message is longer than the receiver's buffer")
)

// lingerTime is how long Close may go on repeating what the peers have not acknowledged.
const lingerTime = time.Second

// Config describes one endpoint of a group. Each of its interfaces is a rail.
type Config = link.Config

// Endpoint is one process of a group. Once it is connected, it is safe for concurrent use.
//
// The messages of one sender are matched in the order in which they were sent. A context ends only a
// call whose message has not been matched: a call that returns the context's error has had no effect.
type Endpoint struct {
	station fabric.Station
	module  module
	spare   fabric.Spares[call]
}

// call is the operation of a goroutine that waits for it.
type call struct{ operation }

// Met reports whether the operation has ended.
func (c *call) Met() bool { return c.phase == idle }

// callers are the events of an endpoint, whose callers each watch their own operation.
type callers struct{}

func (callers) ended(*operation)           {}
func (callers) vacant(channel)             {}
func (callers) lost(transport.Peer, error) {}

// Open opens an endpoint. Exchange its Address with the rest of the group, and then Connect.
func Open(cfg Config) (*Endpoint, error) {
	e := new(Endpoint)
	err := e.station.Open(protocol.Name, cfg, &e.module, func(cfg transport.Config, links link.Source) error {
		return e.module.open(cfg, links, callers{})
	})
	if err != nil {
		return nil, err
	}
	return e, nil
}

// Address returns what the other endpoints need in order to reach this one.
func (e *Endpoint) Address() []byte { return e.station.Address() }

// Connect takes the addresses of the whole group, by ID, and tests the rails to them. All endpoints
// call it at about the same time. If one is out of reach or speaks another wire version, it fails and
// closes the endpoint.
func (e *Endpoint) Connect(addresses [][]byte) error { return e.station.Connect(addresses) }

// Send sends a message of any length, and returns once the receiver has confirmed that all of it is in
// the buffer of a receive. That receive may come later.
func (e *Endpoint) Send(ctx context.Context, to transport.Peer, buf []byte) error {
	_, _, err := e.run(ctx, (*module).send, to, true, buf)
	return err
}

// Receive waits for the next message from one peer, and returns its length. A message that is longer
// than buf is dropped: both ends get [ErrTooLong], buf is untouched, and n is the length that was needed.
func (e *Endpoint) Receive(ctx context.Context, from transport.Peer, buf []byte) (n int, err error) {
	_, n, err = e.run(ctx, (*module).receive, from, true, buf)
	return n, err
}

// ReceiveAny is Receive for the next message from any peer, which it names.
func (e *Endpoint) ReceiveAny(ctx context.Context, buf []byte) (from transport.Peer, n int, err error) {
	return e.run(ctx, (*module).receive, anyPeer, false, buf)
}

func (e *Endpoint) run(ctx context.Context, start func(*module, *operation), peer transport.Peer, named bool, buf []byte) (transport.Peer, int, error) {
	e.station.Lock()
	defer e.station.Unlock()
	if !e.station.Ready() {
		return peer, 0, ErrNotReady
	}
	err := ctx.Err()
	if err == nil && named {
		if err = e.module.Reach(peer); err == nil {
			err = e.module.Err(peer)
		}
	}
	if err != nil {
		return peer, 0, err
	}
	c := e.spare.Get()
	c.peer, c.buf = peer, buf
	if start(&e.module, &c.operation); c.peer != anyPeer {
		e.module.Flush(c.peer)
	}
	if e.station.Await(ctx, c); !c.Met() && e.station.Ready() {
		e.module.revoke(&c.operation)
		e.station.Await(context.WithoutCancel(ctx), c)
	}
	if !c.Met() {
		return peer, 0, ErrNotReady
	}
	peer, n, err := c.peer, int(c.length), c.failure(ctx)
	*c = call{}
	e.spare.Put(c)
	return peer, n, err
}

func (c *call) failure(ctx context.Context) error {
	switch {
	case c.lost != nil || c.verdict == confirmed:
		return c.lost
	case c.verdict != tooLong:
		return cmp.Or(ctx.Err(), transport.ErrAccess)
	case c.length == 0:
		return fmt.Errorf("%w: %d bytes to peer %d", ErrTooLong, len(c.buf), c.peer)
	default:
		return fmt.Errorf("%w: %d bytes from peer %d, into %d", ErrTooLong, c.length, c.peer, len(c.buf))
	}
}

// Close ends the endpoint and the calls that wait on it. First it gives the confirmations that it has
// sent up to a second to arrive, since their senders wait for them.
func (e *Endpoint) Close() error {
	ctx, cancel := context.WithTimeout(context.Background(), lingerTime)
	defer cancel()
	e.station.Lock()
	e.station.Await(ctx, drained{e.module.Node})
	e.station.Unlock()
	return e.station.Close()
}

type drained struct{ node *fabric.Node }

// Met reports whether the peers have all that was sent to them.
func (d drained) Met() bool { return d.node.Backlog() == transport.Drained }
