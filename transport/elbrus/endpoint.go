// Package elbrus is the network card of the Elbrus cluster interconnect, after Belyanin, Petrakov and
// Feldman; see docs/elbrus.md. Its subpackages are the switch and the management of elements.
//
// An [Endpoint] makes Put, Get, Message and Maintenance exchanges, and needs no MPI. Importing the
// package also registers the MPI transport "elbrus".
//
// This package imports its subpackages, packages transport and link, and the internal ones that the fabrics share.
package elbrus

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"runtime"
	"slices"
	"sync"
	"time"

	"github.com/weftmpi/weft/internal/fabric"
	"github.com/weftmpi/weft/internal/progress"
	"github.com/weftmpi/weft/transport"
	"github.com/weftmpi/weft/transport/elbrus/maintenance"
	"github.com/weftmpi/weft/transport/link"
)

// Config describes one endpoint of a group.
type Config struct {
	ID     transport.Peer   // this endpoint's place in the group
	Hosts  []transport.Host // the host of each endpoint, so its length is the size of the group
	Key    transport.JobKey // a random secret that the group shares
	System []transport.Peer // the endpoints whose Maintenance this one serves

	Link       transport.Link // empty for auto
	Interfaces []string       // empty: loopback if the group has one host, else all that are up
	Links      link.Source    // if set, replaces the two above
	Switch     string         // if set, the name of this host's switch, which replaces the three above

	Encrypt     bool
	PeerTimeout time.Duration // zero for a minute
}

// HostID returns the ID with which an endpoint claims others. It is also its BaseDeviceID.
func HostID(endpoint transport.Peer) maintenance.HostID { return maintenance.HostID(endpoint) + 1 }

// Endpoint is one process's share of a NIC. Once it is connected, it is safe for concurrent use, and
// serves its peers in the background.
type Endpoint struct {
	id      transport.Peer
	card    card
	lock    sync.Locker      // the driver, once there is one
	driver  *progress.Driver // from Connect to Close
	closed  bool
	waiters sync.WaitGroup
}

// Open opens an endpoint. Exchange its Address with the rest of the group, and then Connect.
func Open(cfg Config) (*Endpoint, error) {
	if cfg.Key == (transport.JobKey{}) {
		return nil, errors.New("elbrus: Config.Key is not set: fill it from crypto/rand, and share it with the group")
	}
	if cfg.Links == nil {
		cfg.Links = fabric.System(0)
	}
	e := &Endpoint{id: cfg.ID, lock: new(sync.Mutex)}
	c := &e.card
	c.pio.room, c.ring.room, c.unanswered = PIODepth, RingDepth, map[destination]int{}
	c.system, c.born = slices.Clone(cfg.System), time.Now()
	name, _ := os.Hostname() // it is only a label
	c.element = maintenance.NewElement(maintenance.Space{
		Type: maintenance.NIC, Abilities: maintenance.Exchanges, ID: maintenance.DeviceID(HostID(cfg.ID)),
		Name: name, Cores: runtime.NumCPU(), Architecture: runtime.GOOS + "/" + runtime.GOARCH,
	}, c)
	shared := transport.Config{Self: cfg.ID, Hosts: cfg.Hosts, Key: cfg.Key, Encrypt: cfg.Encrypt}
	shared.Link, shared.Interfaces, shared.PeerTimeout = cfg.Link, cfg.Interfaces, cmp.Or(cfg.PeerTimeout, time.Minute)
	if err := c.open(shared, cfg.Links, cfg.Switch, c); err != nil {
		return nil, err
	}
	return e, nil
}

// hold takes the lock, and returns what lets go of it.
func (e *Endpoint) hold() (release func()) {
	e.lock.Lock()
	return e.lock.Unlock
}

func (e *Endpoint) ready() bool { return e.driver != nil && !e.closed }

// Address returns what the other endpoints need in order to reach this one.
func (e *Endpoint) Address() []byte {
	defer e.hold()()
	return e.card.Address()
}

// Connect takes the addresses of the whole group, by ID. All endpoints call it at about the same time.
// If one is out of reach or speaks another wire version, it fails and closes the endpoint.
func (e *Endpoint) Connect(addresses [][]byte) error {
	if e.driver != nil || e.closed {
		return errors.New("elbrus: Connect on an endpoint that is connected or closed")
	}
	if err := e.connect(addresses); err != nil {
		return errors.Join(err, e.Close())
	}
	e.lock = e.driver
	return nil
}

func (e *Endpoint) connect(addresses [][]byte) (err error) {
	if err := e.card.Connect(addresses); err != nil {
		return err
	}
	for peer := range transport.Peer(len(addresses)) {
		if err := e.card.Reach(peer); err != nil && peer != e.id {
			return err
		}
	}
	e.driver, err = progress.Start(&e.card, progress.Alone)
	return err
}

// Register makes buf a region, which peers may use as access says. With no rights, it can still hold local segments.
func (e *Endpoint) Register(buf []byte, access transport.Access) transport.Key {
	defer e.hold()()
	return e.card.Register(buf, access)
}

// Deregister withdraws a region. Its memory is not touched again, and the exchanges that still need it
// end with [transport.ErrAccess].
func (e *Endpoint) Deregister(key transport.Key) {
	defer e.hold()()
	e.card.Deregister(key)
}

// Configure writes this endpoint's own [maintenance.TimeoutValue], from 100 µs to a minute, or its
// [maintenance.RetryCount], up to 65,535.
func (e *Endpoint) Configure(r maintenance.Register, value uint64) error {
	defer e.hold()()
	return maintenance.Answer{Refusal: e.card.Store(r, value)}.Err()
}

// PIO submits a descriptor that carries its data inline. It is the only way for Maintenance, and is not
// held up by the ring.
func (e *Endpoint) PIO(d Descriptor) error { return e.submit(&e.card.pio, d) }

// DMA submits a descriptor through the ring. Its local segments are in use until it has its status.
func (e *Endpoint) DMA(d Descriptor) error { return e.submit(&e.card.ring, d) }

func (e *Endpoint) submit(q *queue, d Descriptor) error {
	defer e.hold()()
	c := &e.card
	if !e.ready() {
		return ErrNotReady
	}
	if err := c.Reach(d.Peer); err != nil {
		return err
	}
	o, err := prepare(d, q == &c.pio, &c.regions)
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
	defer e.hold()()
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
	defer e.hold()()
	if err := e.await(ctx, e.card.mailboxes[m].Len); err != nil {
		return Letter{}, err
	}
	return e.card.collect(m), nil
}

type condition func() bool

func (c condition) Met() bool { return c() }

// await blocks, with the lock held, until a queue has an entry. One that is there is taken even if the
// context has ended, so an ended context polls.
func (e *Endpoint) await(ctx context.Context, entries func() int) error {
	if e.ready() && entries() == 0 {
		e.waiters.Add(1)
		defer e.waiters.Done()
		defer context.AfterFunc(ctx, func() { e.hold()() })() // taking the lock wakes whoever sleeps
		e.driver.Poll()
		e.driver.Wait(condition(func() bool { return entries() > 0 || e.closed || ctx.Err() != nil }))
	}
	switch {
	case !e.ready():
		return ErrNotReady
	case entries() == 0:
		return ctx.Err()
	}
	return nil
}

// Close ends the endpoint, without waiting for its exchanges.
func (e *Endpoint) Close() error {
	release := e.hold()
	again := e.closed
	e.closed = true
	release()
	if again {
		return nil
	}
	if e.waiters.Wait(); e.driver != nil {
		e.driver.Stop()
	}
	defer e.hold()()
	return e.card.Close()
}
