package main

import (
	"cmp"
	"fmt"
	"io"
	"os"
	"runtime"
	"slices"
	"text/tabwriter"

	"github.com/weftmpi/weft/launcher/agent"
	"github.com/weftmpi/weft/launcher/hosts"
)

// A plan says where each rank runs. Making one contacts nobody and builds nothing.
type plan struct {
	*options
	sites []*site
	ranks []*site // by rank
}

// A site is a host with its ranks.
type site struct {
	hosts.Host
	ranks []agent.Rank
}

func makePlan(o *options) (*plan, error) {
	p := &plan{options: o}

	// The first program's hosts are also those of every program that names none.
	sharing := 0
	for i, a := range o.apps {
		if i == 0 || a.hosts == nil {
			sharing += a.ranks
		}
	}
	if sharing > maxRanks {
		return nil, errTooManyRanks
	}
	common, err := p.commonHosts(sharing)
	if err != nil {
		return nil, err
	}
	known := map[string]*site{}
	find := func(h hosts.Host) *site {
		if known[h.Destination()] == nil {
			known[h.Destination()] = &site{Host: h}
			p.sites = append(p.sites, known[h.Destination()])
		}
		return known[h.Destination()]
	}
	if o.emulate.Shape != "" || o.cabled {
		for _, h := range common {
			find(h) // even one without ranks may have to forward frames
		}
	}
	shared, err := p.place(common, sharing)
	if err != nil {
		return nil, err
	}
	for i, a := range o.apps {
		var placed []hosts.Host
		if i == 0 || a.hosts == nil {
			n := cmp.Or(a.ranks, len(shared))
			placed, shared = shared[:n], shared[n:]
		} else if placed, err = p.place(a.hosts, a.ranks); err != nil {
			return nil, err
		}
		for _, h := range placed {
			s := find(h)
			s.ranks, p.ranks = append(s.ranks, agent.Rank{Number: len(p.ranks), App: i}), append(p.ranks, s)
			if len(s.ranks) > agent.MaxRanks {
				return nil, fmt.Errorf("%s would get more than %d ranks, the limit for one host", s.Name, agent.MaxRanks)
			}
		}
		if len(p.ranks) > maxRanks {
			return nil, errTooManyRanks
		}
	}
	return p, nil
}

var errTooManyRanks = fmt.Errorf("a job may have %d ranks at most", maxRanks)

// commonHosts returns the hosts for that many ranks, or for any number if it is 0.
func (p *plan) commonHosts(ranks int) ([]hosts.Host, error) {
	if p.emulate.Shape != "" {
		names, err := p.emulate.Hosts()
		list := make([]hosts.Host, len(names))
		for i, name := range names {
			ranks = cmp.Or(ranks, len(names))
			list[i] = hosts.Host{Name: name, Slots: (ranks + len(names) - 1 - i) / len(names)}
		}
		return list, err
	}
	if p.claim != nil {
		return p.claim.Hosts, nil
	}
	if list := p.apps[0].hosts; list != nil {
		return list, nil
	}
	list, err := hosts.Allocation(p.getenv)
	if list == nil && err == nil {
		name, _ := os.Hostname()
		return []hosts.Host{{Name: cmp.Or(name, "localhost"), Slots: runtime.GOMAXPROCS(0)}}, nil
	}
	return list, err
}

// place returns the host of each of that many ranks, or of one for each slot if it is 0.
func (p *plan) place(list []hosts.Host, ranks int) ([]hosts.Host, error) {
	if p.perHost > 0 {
		list = slices.Clone(list)
		for i := range list {
			list[i].Slots = p.perHost
		}
	}
	if ranks = cmp.Or(ranks, hosts.Slots(list)); ranks > maxRanks {
		return nil, errTooManyRanks
	}
	indexes, err := hosts.Place(list, ranks, p.order)
	placed := make([]hosts.Host, len(indexes))
	for rank, i := range indexes {
		placed[rank] = list[i]
	}
	return placed, err
}

func (p *plan) print(w io.Writer) error {
	programs := make([]string, len(p.ranks))
	for _, s := range p.sites {
		for _, r := range s.ranks {
			programs[r.Number] = p.apps[r.App].args[0]
		}
	}
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	header := "HOST"
	if p.claim != nil {
		header += "\tENDPOINT"
	}
	fmt.Fprintf(table, "RANK\t%s\tPROGRAM\n", header)
	for rank, s := range p.ranks {
		place := s.Destination()
		if p.claim != nil {
			place = fmt.Sprint(s.Name, "\t", p.claim.ID(s.Name))
		}
		fmt.Fprintf(table, "%d\t%s\t%s\n", rank, place, programs[rank])
	}
	return table.Flush()
}
