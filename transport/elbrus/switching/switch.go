package switching

import (
	"errors"
	"fmt"
	"net"
	"sync"
	"time"

	"github.com/weftmpi/weft/internal/frame"
	"github.com/weftmpi/weft/internal/progress"
	"github.com/weftmpi/weft/transport"
	"github.com/weftmpi/weft/transport/elbrus/maintenance"
	"github.com/weftmpi/weft/transport/link"
)

// Limits on a network.
const (
	MaxSwitches = 4096
	MaxPorts    = 32
)

// lingerTurns is how often a crowded switch offers its core after a packet, before it sleeps.
const lingerTurns = 32

// Config describes one switch of a network.
type Config struct {
	ID    ID
	Count int              // of switches in the network
	Key   transport.JobKey // a secret of these switches, which no earlier ones have used
	// Crowded says that other switches share this machine's cores, as in an emulated cluster.
	Crowded bool
}

// Port is one end of a cable.
type Port struct {
	Link link.Link
	Far  link.Addr // reaches the other end before that is known, as a broadcast does
}

// Switch stores and forwards packets between its cables and attachments, on a goroutine of its own.
type Switch struct {
	id       ID
	count    int
	crowded  bool
	sealer   *frame.Sealer
	driver   *progress.Driver
	listener *net.UnixListener
	serving  sync.WaitGroup
	closing  chan struct{}

	cables   []*cable
	attached map[endpoint]*socket
	router   *router
	element  *maintenance.Element
	mtu      int           // the least of all the ports that have been heard of
	complete chan struct{} // closed once there has been a route to every switch

	now, greeted time.Duration
	turns        int // left of lingering
	pool         pool
	header       frame.Header
	train        []byte
	inbox        []byte
	scratch      [link.MaxMTU]byte
}

var epoch = time.Now()

// Start starts a switch. It owns the ports from then on, even if it fails.
func Start(cfg Config, ports []Port) (s *Switch, err error) {
	s = &Switch{
		id: cfg.ID, count: cfg.Count, crowded: cfg.Crowded, attached: map[endpoint]*socket{}, mtu: link.MaxMTU,
		closing: make(chan struct{}), complete: make(chan struct{}),
		train: make([]byte, link.MaxTrainBytes), inbox: make([]byte, batchBytes),
	}
	for i, p := range ports {
		s.cables = append(s.cables, &cable{Port: p, outlet: newOutlet(&s.pool), number: portNumber(i)})
		s.mtu = min(s.mtu, p.Link.Info().MTU)
	}
	if err := s.start(cfg); err != nil {
		return nil, errors.Join(fmt.Errorf("elbrus switch: %w", err), s.closePorts())
	}
	return s, nil
}

func (s *Switch) start(cfg Config) (err error) {
	switch {
	case cfg.Count > MaxSwitches || len(s.cables) > MaxPorts:
		return fmt.Errorf("%d switches with %d ports are over the limit of %d with %d", cfg.Count, len(s.cables), MaxSwitches, MaxPorts)
	case cfg.ID < 1 || int(cfg.ID) > cfg.Count:
		return fmt.Errorf("cannot be number %d of %d", cfg.ID, cfg.Count)
	case cfg.Key == transport.JobKey{}:
		return errors.New("the key is not set")
	}
	s.router = newRouter(cfg.ID, cfg.Count, len(s.cables))
	s.router.changed = true
	s.element = maintenance.NewElement(maintenance.Space{Type: maintenance.Switch, Abilities: maintenance.Forwards, ID: cfg.ID}, (*registers)(s))
	if s.sealer, err = frame.NewSealer(cfg.Key[:], nil, "elbrus switch", false); err != nil {
		return err
	}
	if s.listener, err = listen(); err != nil {
		return err
	}
	if s.driver, err = progress.Start((*source)(s), progress.Crowded); err != nil {
		s.listener.Close()
		return err
	}
	s.serving.Go(s.accept)
	return nil
}

// Name returns what [Attach] and [OpenConsole] need on this host.
func (s *Switch) Name() string { return s.listener.Addr().String() }

// Close stops the switch, and drops the packets that it holds.
func (s *Switch) Close() error {
	close(s.closing)
	s.listener.Close()
	s.serving.Wait()
	s.driver.Stop()
	for _, a := range s.attached {
		a.close()
	}
	return s.closePorts()
}

// closePorts closes them all at once, since each waits for the kernel.
func (s *Switch) closePorts() error {
	errs := make([]error, len(s.cables))
	var closers sync.WaitGroup
	for i, c := range s.cables {
		closers.Go(func() { errs[i] = c.Link.Close() })
	}
	closers.Wait()
	return errors.Join(errs...)
}

// forward copies a packet to the port that leads towards its destination. Without one, it is dropped.
func (s *Switch) forward(p packet) {
	s.turns = lingerTurns
	switch to := p.to(); {
	case to.at != s.id:
		if port := s.router.route(to.at); port != noPort {
			s.cables[port].push(p)
		}
	case to.endpoint == 0:
		s.maintain(p)
	case s.attached[to.endpoint] != nil:
		s.attached[to.endpoint].push(p)
	}
}

// source is the switch as its driver sees it.
type source Switch

func (src *source) Poll() (worked bool) {
	s := (*Switch)(src)
	s.now = time.Since(epoch)
	for _, c := range s.cables {
		if worked = s.receive(c) || worked; s.now-c.heardAt > deadTime {
			s.takeDown(c)
		}
	}
	for name, a := range s.attached {
		worked = s.collect(name, a) || worked
	}
	if s.now >= s.greetAt() {
		s.announce()
	}
	for _, c := range s.cables {
		worked = s.transmit(c) || worked
	}
	for _, a := range s.attached {
		worked = a.write() || worked
	}
	return s.linger() || worked
}

// collect forwards what an endpoint has sent, and reports whether there was anything.
func (s *Switch) collect(name endpoint, a *socket) (came bool) {
	for taken := 0; taken < batchBytes; {
		batch, open := a.read(s.inbox)
		if !open {
			a.close()
			delete(s.attached, name)
		}
		if len(batch) == 0 {
			break
		}
		came, taken = true, taken+len(batch)
		for p, rest := cutPacket(batch); p != nil; p, rest = cutPacket(rest) {
			s.forward(p)
		}
	}
	return came
}

// linger has a crowded switch take turns with the others. It then finds packets in batches, where waking
// for each would cost several times as much. Elsewhere it sleeps, so that it wakes ahead of a computing rank.
func (s *Switch) linger() bool {
	if !s.crowded || s.turns == 0 {
		return false
	}
	s.turns--
	progress.Yield()
	return true
}

func (s *Switch) greetAt() time.Duration {
	if s.router.changed {
		return s.greeted + newsTime
	}
	return s.greeted + helloTime
}

func (s *Switch) announce() {
	s.greeted, s.router.changed = s.now, false
	for _, c := range s.cables {
		s.greet(c)
	}
	select {
	case <-s.complete:
	default:
		if s.router.missing == 0 {
			close(s.complete)
		}
	}
}

func (src *source) Arm(sleep *transport.Sleep) bool {
	s := (*Switch)(src)
	sleep.Until(epoch.Add(s.greetAt()))
	for _, a := range s.attached {
		if !a.arm(sleep) {
			return false
		}
	}
	for _, c := range s.cables {
		if p, _ := c.next(); p != nil || !c.Link.Arm(sleep) {
			return false
		}
	}
	return true
}

func (*source) Disarm() {}
