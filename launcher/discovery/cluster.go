package discovery

import (
	"context"
	"crypto/tls"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"net"
	"strings"
	"sync/atomic"
	"time"

	"github.com/weftmpi/weft/internal/clock"
	"github.com/weftmpi/weft/internal/progress"
	"github.com/weftmpi/weft/transport"
	"github.com/weftmpi/weft/transport/elbrus/maintenance"
)

// maxNamed is how many agents an error lists.
const maxNamed = 8

// A Cluster is a launcher's view of the agents on a network. It renews its claims in the background.
type Cluster struct {
	driver *progress.Driver
	id     maintenance.HostID
	state  launcherState
}

// launcherState is guarded by the driver's lock.
type launcherState struct {
	*station
	host    *maintenance.Host
	paths   map[maintenance.Serial]path
	streams map[maintenance.Serial]*stream
	resumed maintenance.Time // when this process last went on after a stop
}

// Survey finds the agents that have the key. It is an error if there is none.
func (n Network) Survey() (*Cluster, error) {
	st, err := n.open(0)
	if err != nil {
		return nil, err
	}
	// The ID starts with the time, so that of two launchers that wait, the earlier one is served first.
	c := &Cluster{id: maintenance.HostID(time.Now().Unix())<<32 | maintenance.HostID(rand.Uint32()|1)}
	c.state = launcherState{station: st, host: maintenance.NewHost(c.id), paths: map[maintenance.Serial]path{}, streams: map[maintenance.Serial]*stream{}}
	if c.driver, err = progress.Start(&c.state, progress.Crowded); err != nil {
		st.close()
		return nil, err
	}
	c.reach(maintenance.Surveyed, func() {}, time.Hour)
	if len(c.Agents()) == 0 {
		c.Close()
		return nil, fmt.Errorf(`no agent answers on %s: run "gorun agent --iface NAME" on each machine, `+
			"with the same key file and release of gorun as here, and let port %d through", n.Interface, Port)
	}
	return c, nil
}

// reach gives the host an order, and waits until it has got to a phase or patience runs out.
func (c *Cluster) reach(phase maintenance.Phase, order func(), patience time.Duration) bool {
	c.driver.Lock()
	defer c.driver.Unlock()
	order()
	host, end := c.state.host, clock.Now()+patience
	c.driver.Wait(progress.When(func() bool { return host.Phase() == phase || clock.Now() > end }))
	return host.Phase() == phase
}

// Agents returns those that have answered, by name.
func (c *Cluster) Agents() []maintenance.Found {
	c.driver.Lock()
	defer c.driver.Unlock()
	return c.state.host.Found()
}

// Preview returns the agents that Claim would take now, with the IDs that it would give them.
func (c *Cluster) preview(d maintenance.Demand) ([]maintenance.Found, error) {
	chosen, _ := d.Choose(c.id, c.Agents())
	if len(chosen) == 0 {
		return nil, c.shortage("")
	}
	for i := range chosen {
		chosen[i].ID = maintenance.DeviceID(i + 1)
	}
	return chosen, nil
}

// Claim takes and numbers as many free agents as a job needs, or all if there are fewer. It waits for
// one to be free, for patience at most.
func (c *Cluster) claim(d maintenance.Demand, patience time.Duration) ([]maintenance.Found, error) {
	usable := false
	for _, a := range c.Agents() {
		usable = usable || a.Architecture == d.Architecture
	}
	if !usable {
		return nil, c.shortage("")
	}
	if !c.reach(maintenance.Holding, func() { c.state.host.Acquire(d) }, patience) {
		return nil, c.shortage(fmt.Sprintf(" within %v (--connect-timeout sets that)", patience))
	}
	c.driver.Lock()
	defer c.driver.Unlock()
	return c.state.host.Held(), nil
}

func (c *Cluster) shortage(when string) error {
	var states []string
	for i, a := range c.Agents() {
		switch {
		case i == maxNamed:
			states = append(states, "...")
		case i > maxNamed:
		case a.Architecture != Architecture:
			states = append(states, fmt.Sprintf("%s is a %s machine", a.Name, a.Architecture))
		case a.Owner != 0 && a.Owner != c.id:
			states = append(states, fmt.Sprintf("%s belongs to launcher %v", a.Name, a.Owner))
		default:
			states = append(states, a.Name+" is free")
		}
	}
	return fmt.Errorf("no agents could be claimed on %s%s: %s", c.state.ifi.Name, when, strings.Join(states, ", "))
}

// Dial opens the control channel to an agent that has been claimed. The stream breaks if the claim is lost.
func (c *Cluster) dial(ctx context.Context, a maintenance.Found) (io.ReadWriteCloser, error) {
	address := c.state.scoped(a.Control)
	conn, err := new(net.Dialer).DialContext(ctx, "tcp", address)
	if err != nil {
		return nil, fmt.Errorf("its agent answers Maintenance, but not on its control channel: %w", err)
	}
	s := &stream{Conn: tls.Client(conn, c.state.tls), raw: conn}
	keep := context.AfterFunc(ctx, func() { conn.Close() })
	if err = binary.Write(s.Conn, binary.BigEndian, greeting{c.id, a.Serial}); err == nil {
		_, err = io.ReadFull(s.Conn, make([]byte, 1))
	}
	if !keep() {
		err = ctx.Err()
	}
	if err != nil {
		conn.Close()
		return nil, fmt.Errorf("the agent at %s did not take the job: %w", address, err)
	}
	c.driver.Lock()
	defer c.driver.Unlock()
	c.state.streams[a.Serial] = s
	return s, nil
}

// Close releases the agents.
func (c *Cluster) Close() {
	c.reach(maintenance.Released, c.state.host.Release, time.Second)
	c.driver.Stop()
	c.state.close()
}

// Poll implements progress.Source.
func (s *launcherState) Poll() bool {
	came := s.receive(func(frame []byte, back path) {
		if reply, ok := s.seal.OpenReply(frame); ok && s.host.Hear(reply) {
			s.paths[reply.Serial] = back
		}
	})
	t := clock.Now()
	if t < s.host.Deadline() {
		return came
	}
	// Agents keep the claim of a suspended job, and after the stop they need time to say so.
	if due := s.host.Deadline(); due > 0 && t-due > time.Second {
		s.resumed = t
	}
	for _, request := range s.host.Step(t) {
		frame := s.seal.Request(request)
		if request.Serial != maintenance.Everyone {
			s.paths[request.Serial].send(frame)
			continue
		}
		for _, l := range s.links {
			broadcast(l, Port).send(frame)
		}
	}
	for serial, stream := range s.streams {
		if !s.host.Owns(serial, t) && t-s.resumed > maintenance.LeaseTime {
			stream.lapsed.Store(true)
			stream.Close()
			delete(s.streams, serial)
		}
	}
	return true
}

// Arm implements progress.Source.
func (s *launcherState) Arm(sleep *transport.Sleep) bool {
	sleep.Until(clock.At(s.host.Deadline()))
	return s.arm(sleep)
}

// A stream is a control channel.
type stream struct {
	*tls.Conn
	raw    net.Conn
	lapsed atomic.Bool
}

// Close does not wait to say farewell to an agent that may be gone.
func (s *stream) Close() error { return s.raw.Close() }

func (s *stream) Read(buffer []byte) (int, error) {
	n, err := s.Conn.Read(buffer)
	switch {
	case err == nil:
		return n, nil
	case s.lapsed.Load():
		return n, fmt.Errorf("the claim on its agent has ended, as it does after %v without contact", maintenance.LeaseTime)
	case errors.Is(err, io.EOF):
		return n, fmt.Errorf("its agent has stopped, or has had no word from gorun for %v", maintenance.LeaseTime)
	}
	return n, fmt.Errorf("lost the connection to its agent: %w", err)
}
