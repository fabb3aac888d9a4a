package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"time"

	"github.com/weftmpi/weft/internal/settings"
	"github.com/weftmpi/weft/launcher"
	"github.com/weftmpi/weft/launcher/discovery"
	"github.com/weftmpi/weft/launcher/hosts"
	"github.com/weftmpi/weft/transport/elbrus/maintenance"
)

// minClaimTime is what claiming free agents may take, however short --connect-timeout is.
const minClaimTime = 2 * time.Second

// networkOf returns where agents are to be met: on the first of the interfaces that the user has named.
func networkOf(s settings.Settings, keyFile string) (n discovery.Network, err error) {
	if len(s.Interfaces) == 0 {
		return n, misuse(errors.New("--iface must name the interface that leads to the cluster"))
	}
	n.Interface, n.Link = s.Interfaces[0], s.Link
	if keyFile, err = discovery.KeyPath(keyFile); err == nil {
		n.Key, err = discovery.ReadKey(keyFile)
	}
	return n, err
}

func survey(s settings.Settings, keyFile string) (*discovery.Cluster, error) {
	n, err := networkOf(s, keyFile)
	if err != nil {
		return nil, err
	}
	return n.Survey()
}

// A claim is the agents that a job has discovered.
type claim struct {
	*discovery.Cluster
	hosts  []hosts.Host
	agents map[string]maintenance.Found // by the name of the host
}

// claimAgents takes those that the job needs; for a dry run, it only chooses them.
func claimAgents(o *options) (*claim, error) {
	demand := maintenance.Demand{PerElement: o.perHost, Architecture: discovery.Architecture}
	if o.order == hosts.ByNode && o.perHost == 0 {
		demand.PerElement = 1
	}
	for _, a := range o.apps {
		demand.Ranks += a.ranks
	}
	cluster, err := survey(o.effective, o.keyFile)
	if err != nil {
		return nil, err
	}
	var agents []maintenance.Found
	if o.dryRun {
		agents, err = cluster.Preview(demand)
	} else {
		agents, err = cluster.Claim(demand, max(o.connectTimeout, minClaimTime))
	}
	if err != nil {
		cluster.Close()
		return nil, err
	}
	c := &claim{Cluster: cluster, agents: map[string]maintenance.Found{}}
	namesakes := map[string]int{}
	for _, a := range agents {
		namesakes[a.Name]++
	}
	for _, a := range agents {
		name := a.Name
		if namesakes[name] > 1 {
			name = fmt.Sprintf("%s#%d", name, a.ID)
		}
		c.hosts, c.agents[name] = append(c.hosts, hosts.Host{Name: name, Slots: cmp.Or(a.Cores, 1)}), a
	}
	return c, nil
}

// reach gives each host its control channel.
func (c *claim) reach(hosts []launcher.Host, timeout time.Duration) {
	for i, h := range hosts {
		hosts[i].Remote = true
		hosts[i].Dial = func(ctx context.Context) (io.ReadWriteCloser, error) {
			ctx, cancel := context.WithTimeout(ctx, max(timeout, minClaimTime))
			defer cancel()
			return c.Dial(ctx, c.agents[h.Name])
		}
	}
}
