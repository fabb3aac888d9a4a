package discovery

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"time"

	"github.com/weftmpi/weft/internal/clock"
	"github.com/weftmpi/weft/internal/progress"
	"github.com/weftmpi/weft/transport"
	"github.com/weftmpi/weft/transport/elbrus/maintenance"
)

// maxNamed is how many agents an error lists.
const maxNamed = 8

// A cluster is a launcher's view of the agents on a network. It renews its claims in the background.
type cluster struct {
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

// Survey returns the agents that have the key, by name. It is an error if there is none.
func (n Network) Survey() ([]maintenance.Found, error) {
	c, err := n.survey(maintenance.Demand{}, 0)
	if err != nil {
		return nil, err
	}
	defer c.close()
	return c.agents(), nil
}

// survey finds at least one agent. While those found are too few for the demand, it lasts as long as patience.
func (n Network) survey(d maintenance.Demand, patience time.Duration) (*cluster, error) {
	began := clock.Now()
	st, err := n.open(0)
	if err != nil {
		return nil, err
	}
	// The ID starts with the time, so that of two launchers that wait, the earlier one is served first.
	c := &cluster{id: maintenance.HostID(time.Now().Unix())<<32 | maintenance.HostID(rand.Uint32()|1)}
	c.state = launcherState{station: st, host: maintenance.NewHost(c.id), paths: map[maintenance.Serial]path{}, streams: map[maintenance.Serial]*stream{}}
	if c.driver, err = progress.Start(&c.state, progress.Crowded); err != nil {
		st.close()
		return nil, err
	}
	c.reach(maintenance.Surveyed, func() {}, time.Hour)
	c.seek(d, began+patience-clock.Now())
	if len(c.agents()) == 0 {
		c.close()
		return nil, fmt.Errorf(`no agent answers on %s: run "gorun agent --iface NAME" on each machine, `+
			"with the same key file and release of gorun as here, and let port %d through", n.Interface, agentPort)
	}
	return c, nil
}

// seek keeps asking until the agents that have answered could hold a job. One that is short of processor
// time may stay silent for a whole survey, and without it the job's ranks would share cores.
func (c *cluster) seek(d maintenance.Demand, patience time.Duration) {
	host := c.state.host
	enough := func() bool {
		room := 0
		for _, a := range host.Found() {
			if a.Architecture == d.Architecture {
				room += cmp.Or(d.PerElement, a.Cores, 1)
			}
		}
		return room >= max(d.Ranks, 1)
	}
	// No agent meets a demand without an architecture, so the host asks on and claims nothing.
	c.await(enough, func() { host.Acquire(maintenance.Demand{}) }, patience)
}

// reach is await for a phase of the host.
func (c *cluster) reach(phase maintenance.Phase, order func(), patience time.Duration) bool {
	return c.await(func() bool { return c.state.host.Phase() == phase }, order, patience)
}

// await gives the host an order, and waits until it has had its effect or patience runs out.
func (c *cluster) await(done func() bool, order func(), patience time.Duration) bool {
	c.driver.Lock()
	defer c.driver.Unlock()
	order()
	end := clock.Now() + patience
	c.driver.Wait(progress.When(func() bool { return done() || clock.Now() >= end }))
	return done()
}

// agents returns those that have answered, by name.
func (c *cluster) agents() []maintenance.Found {
	c.driver.Lock()
	defer c.driver.Unlock()
	return c.state.host.Found()
}

// preview returns the agents that claim would take now, with the IDs that it would give them.
func (c *cluster) preview(d maintenance.Demand) ([]maintenance.Found, error) {
	chosen, _ := d.Choose(c.id, c.agents())
	if len(chosen) == 0 {
		return nil, c.shortage("")
	}
	for i := range chosen {
		chosen[i].ID = maintenance.DeviceID(i + 1)
	}
	return chosen, nil
}

// claim takes and numbers as many free agents as a job needs, or all if there are fewer. It waits for
// one to be free, for patience at most.
func (c *cluster) claim(d maintenance.Demand, patience time.Duration) ([]maintenance.Found, error) {
	if !slices.ContainsFunc(c.agents(), func(a maintenance.Found) bool { return a.Architecture == d.Architecture }) {
		return nil, c.shortage("")
	}
	if !c.reach(maintenance.Holding, func() { c.state.host.Acquire(d) }, patience) {
		return nil, c.shortage(fmt.Sprintf(" within %v (--connect-timeout sets that)", patience))
	}
	c.driver.Lock()
	defer c.driver.Unlock()
	return c.state.host.Held(), nil
}

func (c *cluster) shortage(when string) error {
	var states []string
	for i, a := range c.agents() {
		switch {
		case i == maxNamed:
			states = append(states, "...")
		case i > maxNamed:
		case a.Architecture != architecture:
			states = append(states, fmt.Sprintf("%s is a %s machine", a.Name, a.Architecture))
		case a.Owner != 0 && a.Owner != c.id:
			states = append(states, fmt.Sprintf("%s belongs to launcher %v", a.Name, a.Owner))
		default:
			states = append(states, a.Name+" is free")
		}
	}
	return fmt.Errorf("no agents could be claimed on %s%s: %s", c.state.ifi.Name, when, strings.Join(states, ", "))
}

// close releases the agents.
func (c *cluster) close() {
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
			broadcast(l, agentPort).send(frame)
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
