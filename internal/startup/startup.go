// Package startup takes a rank from its launcher to a running engine: the ranks learn where the others
// are, agree on a key and on the transports, and connect them.
package startup

import (
	"crypto/rand"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/weftmpi/weft/internal/engine"
	"github.com/weftmpi/weft/internal/job"
	"github.com/weftmpi/weft/internal/progress"
	"github.com/weftmpi/weft/internal/settings"
	"github.com/weftmpi/weft/transport"
	"github.com/weftmpi/weft/transport/ships"
)

// Launcher is a rank's membership of a job.
type Launcher interface {
	engine.Launcher
	Rank() int
	Size() int
	// Allgather returns every rank's card, once all have given theirs.
	Allgather(card []byte) ([][]byte, error)
}

// Options are the choices of the program, as opposed to those of the user.
type Options struct {
	// Openers replace the registered transports of their names.
	Openers map[string]transport.Opener
	// InProcess says that the ranks are goroutines.
	InProcess bool
}

// betweenHosts is the transport that auto uses where shared memory does not reach.
const betweenHosts = "slurpoe"

// Start returns the communicator of all ranks.
func Start(launcher Launcher, s settings.Settings, options Options) (*engine.Comm, error) {
	own := card{Version: engine.Version, Place: here(), Settings: digest(s)}
	if launcher.Rank() == 0 {
		own.Key = make([]byte, len(transport.JobKey{}))
		rand.Read(own.Key)
	}
	cards, err := exchangeCards(launcher, own)
	if err != nil {
		return nil, err
	}
	e, self := engine.New(), transport.Peer(launcher.Rank())
	hosts, crowded := survey(cards)
	config := engine.Config{
		Launcher: launcher, Self: self, Hosts: hosts, Crowded: len(crowded) > 0 || options.InProcess,
		RanksPerCore: crowded[own.Place.Machine], Synchronous: s.Synchronous, PeerTimeout: s.PeerTimeout,
	}
	if options.InProcess {
		config.Pace = progress.InProcess
	} else if config.RanksPerCore > 0 {
		config.Pace = progress.Crowded
	}
	config.Carriers, err = connect(launcher, choose(s.Transports, hosts), options, transport.Config{
		Self: self, Hosts: hosts, Crowded: config.Pace != progress.Alone, Key: transport.JobKey(cards[0].Key), Handler: e.Handler(),
		Link: s.Link, Interfaces: s.Interfaces, Encrypt: s.Encrypt, PeerTimeout: s.PeerTimeout,
	})
	var world *engine.Comm
	if err == nil {
		world, err = e.Start(config)
	}
	if err != nil {
		for _, c := range config.Carriers {
			err = errors.Join(err, c.Close())
		}
	}
	return world, err
}

// choose returns the transports to open: of those asked for, the ones that some pair of ranks would use.
func choose(names []string, hosts []transport.Host) []string {
	count := int(slices.Max(hosts)) + 1
	if len(names) == 0 {
		names = []string{ships.Name, betweenHosts}
	}
	switch i := slices.Index(names, ships.Name); {
	case i < 0 || len(names) == 1:
	case count == 1:
		return names[:i+1]
	case count == len(hosts):
		return slices.Delete(slices.Clone(names), i, i+1)
	}
	return names
}

// connect returns the transports that it has opened, even with an error.
func connect(launcher Launcher, names []string, options Options, config transport.Config) (carriers []engine.Carrier, err error) {
	var own []byte
	for _, name := range names {
		open := options.Openers[name]
		if open == nil {
			if open, err = transport.Lookup(name); err != nil {
				return carriers, err
			}
		}
		t, err := open(config)
		if err != nil {
			return carriers, failureOf(name, err)
		}
		carriers, own = append(carriers, engine.Carrier{Name: name, Transport: t}), job.AppendField(own, t.Address())
	}
	all, err := launcher.Allgather(own)
	if err != nil {
		return carriers, err
	}
	for _, c := range carriers {
		addresses := make([][]byte, len(all))
		for rank := range all {
			addresses[rank], all[rank] = job.CutField(all[rank])
		}
		if err := c.Connect(addresses); err != nil {
			return carriers, failureOf(c.Name, err)
		}
	}
	return carriers, nil
}

// failureOf names a transport once, whether or not its error does.
func failureOf(name string, err error) error {
	if strings.HasPrefix(err.Error(), name+": ") {
		return fmt.Errorf("transport %w", err)
	}
	return fmt.Errorf("transport %s: %w", name, err)
}
