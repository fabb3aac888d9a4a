package discovery

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"time"

	"github.com/weftmpi/weft/launcher/hosts"
	"github.com/weftmpi/weft/transport/elbrus/maintenance"
)

// seekTime is how long a job looks for agents before it makes do with too few.
const seekTime = 2 * time.Second

// A Roster is the agents that a job has chosen, as a list of hosts. Its names are unique.
type Roster struct {
	Hosts []hosts.Host

	cluster  *cluster
	patience time.Duration
	agents   map[string]maintenance.Found
}

// Enlist surveys the network and claims what a job needs, waiting up to patience for a free agent. With no
// patience it claims nothing, and lists the agents that it would take. perHost is zero for a rank on each core,
// and ranks is zero for all agents.
func (n Network) Enlist(ranks, perHost int, patience time.Duration) (*Roster, error) {
	demand := maintenance.Demand{Ranks: ranks, PerElement: perHost, Architecture: architecture}
	cluster, err := n.survey(demand, seekTime)
	if err != nil {
		return nil, err
	}
	var agents []maintenance.Found
	if patience == 0 {
		agents, err = cluster.preview(demand)
	} else {
		agents, err = cluster.claim(demand, patience)
	}
	if err != nil {
		cluster.close()
		return nil, err
	}
	r := &Roster{cluster: cluster, patience: patience, agents: map[string]maintenance.Found{}}
	namesakes := map[string]int{}
	for _, a := range agents {
		namesakes[a.Name]++
	}
	for _, a := range agents {
		name := a.Name
		if namesakes[name] > 1 {
			name = fmt.Sprintf("%s#%d", name, a.ID)
		}
		r.Hosts, r.agents[name] = append(r.Hosts, hosts.Host{Name: name, Slots: cmp.Or(a.Cores, 1)}), a
	}
	return r, nil
}

// ID returns the number that a host has been given.
func (r *Roster) ID(host string) maintenance.DeviceID { return r.agents[host].ID }

// Dialer returns the way to a host's agent.
func (r *Roster) Dialer(host string) func(context.Context) (io.ReadWriteCloser, error) {
	return func(ctx context.Context) (io.ReadWriteCloser, error) {
		ctx, cancel := context.WithTimeout(ctx, r.patience)
		defer cancel()
		return r.cluster.dial(ctx, r.agents[host])
	}
}

// Close releases the agents.
func (r *Roster) Close() { r.cluster.close() }
