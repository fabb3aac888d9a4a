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
	maxSwitches = 4096
	maxPorts    = 32
)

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
	case cfg.Count > maxSwitches || len(s.cables) > maxPorts:
		return fmt.Errorf("%d switches with %d ports are over the limit of %d with %d", cfg.Count, len(s.cables), maxSwitches, maxPorts)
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
