// Package sim is a simulated network inside one process, for tests. It loses, duplicates, reorders,
// corrupts and delays frames as its seed decides, and pads short ones as a NIC does.
//
// This package imports only packages link and transport.
package sim

import (
	"cmp"
	"encoding/binary"
	"errors"
	"math/rand/v2"
	"os"
	"slices"
	"sync"
	"time"

	"golang.org/x/sys/unix"

	"github.com/weftmpi/weft/transport"
	"github.com/weftmpi/weft/transport/link"
)

const (
	minFrame   = 46 // 60 bytes with an Ethernet header
	queueLimit = 1024
	// lateBy is how long a reordered frame is held, so that later ones pass it.
	lateBy = 50 * time.Microsecond
)

// Config describes a network. The zero value is a faultless one, with one rail and an MTU of 1500.
type Config struct {
	Seed                                   uint64
	Loss, Duplication, Reorder, Corruption float64 // the probability for each frame
	Delay                                  time.Duration
	MTU                                    int
	Rails                                  int  // separate switches, to all of which each rank is wired
	Offload                                bool // the links are Haulers
}

// Hostile returns a network that loses, duplicates, reorders and corrupts a tenth of its frames each.
func Hostile(seed uint64) Config {
	return Config{Seed: seed, Loss: 0.1, Duplication: 0.1, Reorder: 0.1, Corruption: 0.1}
}

// Network joins the links opened on it, of any number of jobs. It is safe for concurrent use.
type Network struct {
	cfg Config

	mu       sync.Mutex
	ports    map[link.Addr]*port
	lastPort uint16
	cut      []bool // by rail
	tap      func(to link.Addr, frame []byte)
}

// New returns a network without links.
func New(cfg Config) *Network {
	cfg.MTU, cfg.Rails = cmp.Or(cfg.MTU, 1500), cmp.Or(cfg.Rails, 1)
	return &Network{cfg: cfg, ports: map[link.Addr]*port{}, cut: make([]bool, cfg.Rails)}
}

// Links is a [link.Source]: it opens a link on every rail.
func (n *Network) Links(cfg transport.Config, _ uint16) ([]link.Link, error) {
	var links []link.Link
	for rail := range n.cfg.Rails {
		l, err := n.Open(cfg.Hosts[cfg.Self], rail)
		if err != nil {
			for _, l := range links {
				l.Close()
			}
			return nil, err
		}
		links = append(links, l)
	}
	return links, nil
}

// Open opens a new port of a host on one rail.
func (n *Network) Open(host transport.Host, rail int) (link.Link, error) {
	p := &port{network: n, rail: rail, addr: link.Addr{Kind: link.Virtual}}
	var err error
	if p.bell, p.clapper, err = os.Pipe(); err != nil {
		return nil, err
	}
	p.bellFD = int(p.bell.Fd())
	binary.BigEndian.PutUint32(p.addr.Host[:], uint32(rail))
	binary.BigEndian.PutUint32(p.addr.Host[4:], uint32(host))
	n.mu.Lock()
	defer n.mu.Unlock()
	for p.addr.Port == 0 || n.ports[p.addr] != nil {
		n.lastPort++
		p.addr.Port = n.lastPort
	}
	p.random = rand.New(rand.NewPCG(n.cfg.Seed, uint64(p.addr.Port)))
	n.ports[p.addr] = p
	if n.cfg.Offload {
		return &hauler{port: p}, nil
	}
	return p, nil
}

// Cut makes a rail lose every frame, or mends it.
func (n *Network) Cut(rail int, cut bool) {
	n.mu.Lock()
	defer n.mu.Unlock()
	n.cut[rail] = cut
}

// Tap shows f every frame as it is sent, one call at a time. f must not use the network or keep the frame.
func (n *Network) Tap(f func(to link.Addr, frame []byte)) {
	n.mu.Lock()
	defer n.mu.Unlock()
	n.tap = f
}

type arrival struct {
	link.Frame
	due time.Time
}

type port struct {
	network       *Network
	rail          int
	addr          link.Addr
	random        *rand.Rand
	bell, clapper *os.File // a pipe, which holds one byte while rung
	bellFD        int
	frames        []link.Frame

	mu          sync.Mutex
	queue       []arrival // by due
	armed, rung bool
}

func (p *port) Info() link.Info {
	mtu := p.network.cfg.MTU
	return link.Info{Name: "sim", Addr: p.addr, MTU: mtu, Capacity: queueLimit * mtu, Mapped: true}
}

func (p *port) Send(to link.Addr, train []byte, size int) error {
	n := p.network
	if min(size, len(train)) > n.cfg.MTU {
		return unix.EMSGSIZE
	}
	n.mu.Lock()
	target := n.ports[to]
	if n.cut[p.rail] || target != nil && target.rail != p.rail {
		target = nil
	}
	for at := 0; n.tap != nil && at < len(train); at += size {
		n.tap(to, train[at:min(at+size, len(train))])
	}
	n.mu.Unlock()
	if target == nil {
		return nil
	}
	due := time.Now().Add(n.cfg.Delay)
	for frame := range slices.Chunk(train, size) {
		if p.happens(n.cfg.Duplication) {
			p.carry(target, frame, due)
		}
		p.carry(target, frame, due)
	}
	return nil
}

func (p *port) happens(probability float64) bool { return p.random.Float64() < probability }

func (p *port) carry(target *port, frame []byte, due time.Time) {
	cfg := &p.network.cfg
	if p.happens(cfg.Loss) {
		return
	}
	data := make([]byte, max(len(frame), minFrame))
	copy(data, frame)
	if p.happens(cfg.Corruption) {
		data[p.random.IntN(len(data))] ^= 1 << p.random.IntN(8)
	}
	if p.happens(cfg.Reorder) {
		due = due.Add(lateBy)
	}
	target.enqueue(arrival{link.Frame{Data: data, From: p.addr}, due})
}

func (p *port) enqueue(a arrival) {
	p.mu.Lock()
	defer p.mu.Unlock()
	at := len(p.queue)
	if at == queueLimit {
		return
	}
	for at > 0 && p.queue[at-1].due.After(a.due) {
		at--
	}
	p.queue = slices.Insert(p.queue, at, a)
	if p.armed && !p.rung {
		_, err := p.clapper.Write([]byte{0})
		p.rung = err == nil
	}
}

func (p *port) Receive() []link.Frame {
	return p.take(link.MaxTrainFrames, func(_, _, _ *link.Frame) bool { return true })
}

// take returns up to limit frames that are due, for as long as the next one fits those before it.
func (p *port) take(limit int, fits func(first, last, next *link.Frame) bool) []link.Frame {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.armed, p.frames = false, p.frames[:0]
	for len(p.queue) > 0 && len(p.frames) < limit && time.Until(p.queue[0].due) <= 0 {
		if n := len(p.frames); n > 0 && !fits(&p.frames[0], &p.frames[n-1], &p.queue[0].Frame) {
			break
		}
		p.frames = append(p.frames, p.queue[0].Frame)
		p.queue[0] = arrival{}
		p.queue = p.queue[1:]
	}
	return p.frames
}

func (p *port) Arm(s *transport.Sleep) bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.rung {
		_, err := p.bell.Read(make([]byte, 1))
		p.rung = err != nil
	}
	p.armed = true
	s.Readable = append(s.Readable, p.bellFD)
	if len(p.queue) == 0 {
		return true
	}
	s.Until(p.queue[0].due)
	return time.Until(p.queue[0].due) > 0
}

func (p *port) Close() error {
	p.network.mu.Lock()
	delete(p.network.ports, p.addr)
	p.network.mu.Unlock()
	p.mu.Lock()
	defer p.mu.Unlock()
	p.armed = false
	return errors.Join(p.bell.Close(), p.clapper.Close())
}
