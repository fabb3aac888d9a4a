package fabric

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"sync"
	"time"

	"github.com/weftmpi/weft/internal/progress"
	"github.com/weftmpi/weft/transport"
	"github.com/weftmpi/weft/transport/link"
)

// Device is a backend as a [Station] drives it: a [Node], and whatever the backend adds to its methods.
type Device interface {
	progress.Source
	Address() []byte
	Connect(addresses [][]byte) error
	Reach(peer transport.Peer) error
	Close() error
}

type stage uint8

const (
	initializing stage = iota
	ready
	closed
)

// Station is what the native endpoints share: the life of a device, the lock around it, progress in
// the background, and waiting. Once it is connected, it is safe for concurrent use.
type Station struct {
	name    string
	self    transport.Peer
	device  Device
	driver  *progress.Driver
	stage   stage
	waiters sync.WaitGroup // all that use the driver without holding its lock throughout
	spare   Spares[waiter]
}

// Open checks a user's configuration, and has the device of a named fabric opened with it.
func (s *Station) Open(name string, cfg link.Config, device Device, open func(transport.Config, link.Source) error) error {
	if cfg.Key == (transport.JobKey{}) {
		return fmt.Errorf("%s: Config.Key is not set: fill it from crypto/rand, and share it with the group", name)
	}
	if cfg.Links == nil {
		cfg.Links = System(cfg.Port)
	}
	s.name, s.self, s.device = name, cfg.ID, device
	return open(transport.Config{
		Self: cfg.ID, Hosts: cfg.Hosts, Key: cfg.Key, Link: cfg.Link, Interfaces: cfg.Interfaces,
		Encrypt: cfg.Encrypt, PeerTimeout: cmp.Or(cfg.PeerTimeout, time.Minute),
	}, cfg.Links)
}

// Address returns the device's.
func (s *Station) Address() []byte {
	s.Lock()
	defer s.Unlock()
	return s.device.Address()
}

// Connect connects the device, and closes it unless it reaches the whole group.
func (s *Station) Connect(addresses [][]byte) error {
	if s.stage != initializing {
		return fmt.Errorf("%s: Connect on an endpoint that is connected or closed", s.name)
	}
	err := s.device.Connect(addresses)
	for peer := transport.Peer(0); err == nil && int(peer) < len(addresses); peer++ {
		if peer != s.self {
			err = s.device.Reach(peer)
		}
	}
	if err == nil {
		s.stage = ready
		s.driver, err = progress.Start(gate{s.device, s}, progress.Alone)
	}
	if err != nil {
		return errors.Join(err, s.Close())
	}
	return nil
}

// Lock gives the caller the use of the device.
func (s *Station) Lock() {
	if s.driver != nil {
		s.driver.Lock()
	}
}

// Unlock ends the use of the device.
func (s *Station) Unlock() {
	if s.driver != nil {
		s.driver.Unlock()
	}
}

// Ready reports whether the station is connected and not closed. The caller holds the lock.
func (s *Station) Ready() bool { return s.stage == ready }

// Poll polls the device once, if it is ready. The caller holds the lock.
func (s *Station) Poll() {
	if s.Ready() {
		s.driver.Poll()
	}
}

// Await drives the device until c is met, the context ends or the station is not ready. The caller
// holds the lock, which others may take in the meantime.
func (s *Station) Await(ctx context.Context, c progress.Condition) {
	if !s.Ready() || c.Met() {
		return
	}
	s.waiters.Add(1)
	defer s.waiters.Done()
	w := s.spare.Get()
	*w = waiter{station: s, ctx: ctx, condition: c}
	s.driver.Wait(w)
	if w.stop != nil && w.stop() {
		s.waiters.Done()
	}
	*w = waiter{}
	s.spare.Put(w)
}

// Close ends all waits, and closes the device.
func (s *Station) Close() error {
	s.Lock()
	was := s.stage
	s.stage = closed
	s.Unlock()
	if was == closed {
		return nil
	}
	if s.driver != nil {
		s.waiters.Wait()
		s.driver.Stop()
	}
	s.Lock()
	defer s.Unlock()
	return s.device.Close()
}

// gate stops a device as soon as its station closes, since the callers then have their buffers back.
type gate struct {
	Device
	station *Station
}

// Poll polls a device that is not closing.
func (g gate) Poll() bool { return g.station.stage != closed && g.Device.Poll() }

// waiter is the condition of one Await.
type waiter struct {
	station   *Station
	ctx       context.Context
	condition progress.Condition
	stop      func() bool // cancels the wake-up that Stall arranged
}

// Met reports whether the wait is over.
func (w *waiter) Met() bool { return w.condition.Met() || !w.station.Ready() || w.ctx.Err() != nil }

// Stall has the end of the context wake the station, which taking its lock does.
func (w *waiter) Stall() {
	s := w.station
	s.waiters.Add(1)
	w.stop = context.AfterFunc(w.ctx, func() {
		defer s.waiters.Done()
		s.Lock()
		defer s.Unlock()
	})
}
