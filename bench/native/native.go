// Package native gives the transports' own APIs one shape, so that package bench can time them all with the
// tests that it has for MPI. MPI serves only to pass keys and addresses round.
package native

import (
	"context"
	"crypto/rand"
	"errors"
	"math"
	"os"

	"github.com/weftmpi/weft/internal/settings"
	"github.com/weftmpi/weft/mpi"
	"github.com/weftmpi/weft/transport"
	"github.com/weftmpi/weft/transport/elbrus"
	"github.com/weftmpi/weft/transport/link"
	"github.com/weftmpi/weft/transport/ships"
)

// An End is one rank's part in a pair. It moves the whole of two buffers, out and in.
type End interface {
	// Send starts to copy out to the other's in. Out may change again after the next Receive.
	Send() error
	// Receive waits for the other's Send.
	Receive() error
	Close() error
}

// A Window is an End that also reaches the other's buffers by itself.
type Window interface {
	End
	// Put returns when out is in the other's in.
	Put() error
	// Get returns when the other's out is in in.
	Get() error
	// Signal is a message that touches neither buffer, and Await waits for one.
	Signal() error
	Await() error
}

// An API is the native one of a transport.
type API struct {
	LongestMessage int  // of End.Send, in bytes
	OneSided       bool // its Ends are Windows
	open           func(*pair) (End, error)
}

var apis = map[string]*API{
	ships.Name:  {math.MaxInt, false, openShips},
	"slurpoe":   {math.MaxInt, true, openSlurpoe},
	"clux":      {math.MaxInt, false, openClux},
	elbrus.Name: {elbrus.MaxMessage, true, openElbrus},
}

// Of returns the API of a transport, or nil if it has none here.
func Of(transportName string) *API { return apis[transportName] }

// Open is collective over a world of two ranks. It uses the link, interfaces and encryption that MPI was given.
func (a *API) Open(world *mpi.Comm, out, in []byte) (End, error) {
	s, err := settings.Read(os.Getenv)
	if err != nil {
		return nil, err
	}
	p := &pair{world: world, other: transport.Peer(1 - world.Rank()), out: out, in: in}
	p.config = link.Config{ID: transport.Peer(world.Rank()), Link: s.Link, Interfaces: s.Interfaces, Encrypt: s.Encrypt}
	rand.Read(p.config.Key[:])
	if err := mpi.Bcast(world, p.config.Key[:], 0); err != nil {
		return nil, err
	}
	host, err := world.SplitByHost()
	if err != nil {
		return nil, err
	}
	p.config.Hosts = []transport.Host{0, transport.Host(2 - host.Size())}
	if err := host.Free(); err != nil {
		return nil, err
	}
	return a.open(p)
}

// A pair is what an End is opened with.
type pair struct {
	world   *mpi.Comm
	config  link.Config
	other   transport.Peer
	out, in []byte
}

// forever is the context of every wait: weftbench ends a job that is silent.
var forever = context.Background()

type endpoint interface {
	Address() []byte
	Connect(addresses [][]byte) error
	Close() error
}

// connect closes the endpoint if it fails.
func (p *pair) connect(e endpoint) error {
	addresses, err := mpi.AllgatherObject(p.world, e.Address())
	if err == nil {
		err = e.Connect(addresses)
	}
	if err != nil {
		return errors.Join(err, e.Close())
	}
	return nil
}

// regions are the keys of one End's buffers.
type regions struct{ Out, In transport.Key }

type registrar interface {
	endpoint
	Register(buf []byte, access transport.Access) transport.Key
}

// share connects the endpoint and opens the buffers to the other one. It closes the endpoint if it fails.
func (p *pair) share(e registrar) (own, others regions, err error) {
	if err := p.connect(e); err != nil {
		return own, others, err
	}
	own = regions{e.Register(p.out, transport.Read), e.Register(p.in, transport.Write)}
	both, err := mpi.AllgatherValue(p.world, own)
	if err != nil {
		return own, others, errors.Join(err, e.Close())
	}
	return own, both[p.other], nil
}
