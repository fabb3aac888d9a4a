package transport

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"
	"time"
)

// JobKey is the secret that the ranks of one job share.
type JobKey [32]byte

// Host numbers the hosts of a job from zero, in the order of their first ranks.
// Ranks share a host when they share a kernel and a network namespace.
type Host int32

// Link selects the kind of link under a fabric transport.
type Link string

// The links that a user can ask for.
const (
	LinkAuto  Link = "auto"
	LinkEther Link = "ether"
	LinkUDP   Link = "udp"
)

// Config is what a rank opens a transport with.
type Config struct {
	Self    Peer
	Hosts   []Host // of every rank, so its length is the size of the job
	Crowded bool   // this machine has more ranks than cores
	Key     JobKey
	Handler Handler

	Link        Link
	Interfaces  []string      // empty: loopback if the job has one host, else all that are up
	Encrypt     bool          // hide payloads as well as authenticating them
	PeerTimeout time.Duration // how long a peer may leave traffic unanswered
}

// Opener opens one rank's end of a transport.
type Opener func(Config) (Transport, error)

var registry = struct {
	sync.Mutex
	openers map[string]Opener
}{openers: map[string]Opener{}}

// Register makes a transport available to WEFT_TRANSPORT and gorun's --transport.
// It is meant for init functions, and panics if the name is taken.
func Register(name string, open Opener) {
	registry.Lock()
	defer registry.Unlock()
	if registry.openers[name] != nil {
		panic("transport: " + name + " is registered twice")
	}
	registry.openers[name] = open
}

// Names returns the names of the registered transports, sorted.
func Names() []string {
	registry.Lock()
	defer registry.Unlock()
	return slices.Sorted(maps.Keys(registry.openers))
}

// Lookup returns the opener that was registered under name.
func Lookup(name string) (Opener, error) {
	registry.Lock()
	open := registry.openers[name]
	registry.Unlock()
	if open == nil {
		return nil, fmt.Errorf("unknown transport %q: this program has %s", name, strings.Join(Names(), ", "))
	}
	return open, nil
}
