// Package elbrus is the network card of the Elbrus cluster interconnect, after Belyanin, Petrakov and
// Feldman; see docs/elbrus.md. Its subpackages are the switch and the management of elements.
//
// An [Endpoint] makes Put, Get, Message and Maintenance exchanges, and needs no MPI. Importing the
// package also registers the MPI transport "elbrus".
//
// This package imports its subpackages, packages transport and link, and the internal ones that the fabrics share.
package elbrus

import (
	"context"
	"fmt"
	"os"
	"runtime"
	"slices"
	"time"

	"github.com/weftmpi/weft/internal/fabric"
	"github.com/weftmpi/weft/internal/progress"
	"github.com/weftmpi/weft/transport"
	"github.com/weftmpi/weft/transport/elbrus/maintenance"
	"github.com/weftmpi/weft/transport/link"
)

// Config describes one endpoint of a group.
type Config struct {
	link.Config
	System []transport.Peer // the endpoints whose Maintenance this one serves
	Switch string           // if set, the name of this host's switch, which replaces the links
}

// HostID returns the ID with which an endpoint claims others. It is also its BaseDeviceID.
func HostID(endpoint transport.Peer) maintenance.HostID { return maintenance.HostID(endpoint) + 1 }

// Endpoint is one process's share of a NIC. Once it is connected, it is safe for concurrent use, and
// serves its peers in the background.
type Endpoint struct {
	station fabric.Station
	card    card
}

// Open opens an endpoint. Exchange its Address with the rest of the group, and then Connect.
func Open(cfg Config) (*Endpoint, error) {
	e := new(Endpoint)
	c := &e.card
	c.pio.room, c.ring.room, c.unanswered = PIODepth, RingDepth, map[destination]int{}
	c.system, c.born = slices.Clone(cfg.System), time.Now()
	name, _ := os.Hostname() // it is only a label
	c.element = maintenance.NewElement(maintenance.Space{
		Type: maintenance.NIC, Abilities: maintenance.Exchanges, ID: maintenance.DeviceID(HostID(cfg.ID)),
		Name: name, Cores: runtime.NumCPU(), Architecture: runtime.GOOS + "/" + runtime.GOARCH,
	}, c)
	err := e.station.Open(Name, cfg.Config, c, func(shared transport.Config, links link.Source) error {
		return c.open(shared, links, cfg.Switch, c)
	})
	if err != nil {
		return nil, err
	}
	return e, nil
}

// Address returns what the other endpoints need in order to reach this one.
func (e *Endpoint) Address() []byte { return e.station.Address() }

// Connect takes the addresses of the whole group, by ID. All endpoints call it at about the same time.
// If one is out of reach or speaks another wire version, it fails and closes the endpoint.
func (e *Endpoint) Connect(addresses [][]byte) error { return e.station.Connect(addresses) }

// Register makes buf a region, which peers may use as access says. With no rights, it can still hold local segments.
func (e *Endpoint) Register(buf []byte, access transport.Access) transport.Key {
	e.station.Lock()
	defer e.station.Unlock()
	return e.card.Register(buf, access)
}

// Deregister withdraws a region. Its memory is not touched again, and the exchanges that still need it
// end with [transport.ErrAccess].
func (e *Endpoint) Deregister(key transport.Key) {
	e.station.Lock()
	defer e.station.Unlock()
	e.card.Deregister(key)
}

// Configure writes this endpoint's own [maintenance.TimeoutValue], from 100 µs to a minute, or its
// [maintenance.RetryCount], up to 65,535.
func (e *Endpoint) Configure(r maintenance.Register, value uint64) error {
	e.station.Lock()
	defer e.station.Unlock()
	return maintenance.Answer{Refusal: e.card.Store(r, value)}.Err()
}

// PIO submits a descriptor that carries its data inline. It is the only way for Maintenance, and is not
// held up by the ring.
func (e *Endpoint) PIO(d Descriptor) error { return e.submit(&e.card.pio, d) }

// DMA submits a descriptor through the ring. Its local segments are in use until it has its status.
func (e *Endpoint) DMA(d Descriptor) error { return e.submit(&e.card.ring, d) }

func (e *Endpoint) submit(q *queue, d Descriptor) error {
	e.station.Lock()
	defer e.station.Unlock()
	c := &e.card
	if !e.station.Ready() {
		return ErrNotReady
	}
	if err := c.Reach(d.Peer); err != nil {
		return err
	}
	o, err := prepare(d, q == &c.pio, &c.Regions)
	if err != nil {
		return err
	}
	if q.room == 0 {
		return ErrFull
	}
	q.room--
	q.waiting.Push(o)
	c.drain(q)
	c.Flush(d.Peer)
	return nil
}

// Wait returns the next status. Every descriptor that was submitted gets one.
func (e *Endpoint) Wait(ctx context.Context) (Status, error) {
	e.station.Lock()
	defer e.station.Unlock()
	if err := e.await(ctx, e.card.statuses.Len); err != nil {
		return Status{}, err
	}
	return e.card.statuses.Pop(), nil
}

// Receive returns the next Message in a mailbox. Those that a peer submitted in the same way arrive in order.
func (e *Endpoint) Receive(ctx context.Context, m Mailbox) (Letter, error) {
	if m >= Mailboxes {
		return Letter{}, fmt.Errorf("%w: mailbox %d, of %d", ErrLimit, m, Mailboxes)
	}
	e.station.Lock()
	defer e.station.Unlock()
	if err := e.await(ctx, e.card.mailboxes[m].Len); err != nil {
		return Letter{}, err
	}
	return e.card.collect(m), nil
}

// await blocks, with the lock held, until a queue has an entry. One that is there is taken even if the
// context has ended, so an ended context polls.
func (e *Endpoint) await(ctx context.Context, entries func() int) error {
	e.station.Poll()
	e.station.Await(ctx, progress.When(func() bool { return entries() > 0 }))
	switch {
	case !e.station.Ready():
		return ErrNotReady
	case entries() == 0:
		return ctx.Err()
	}
	return nil
}

// Close ends the endpoint, without waiting for its exchanges.
func (e *Endpoint) Close() error { return e.station.Close() }
