// Package contest lets Weft's transports and the peers take turns at the tests, a job for each turn.
package contest

import (
	"errors"
	"fmt"
	"runtime"
	"slices"
	"strconv"
	"time"

	"github.com/weftmpi/weft/bench"
	"github.com/weftmpi/weft/bench/launch"
	"github.com/weftmpi/weft/bench/peer"
	"github.com/weftmpi/weft/bench/record"
	"github.com/weftmpi/weft/internal/shell"
	"github.com/weftmpi/weft/launcher/agent"
	"github.com/weftmpi/weft/launcher/hosts"
)

// The subcommands by which the executable must run a bench.Turn.
const (
	RankCommand   = "rank"
	NativeCommand = "native-rank" // its first argument names the transport
)

// maxRanks bounds the ranks of a stage on real hosts.
const maxRanks = 1<<16 - 1

// A Plan is what to measure.
type Plan struct {
	Cluster    launch.Cluster // without hosts: one host, then two emulated ones if that is allowed
	Ranks      []int          // for the tests that take any number; empty for the cluster's usual one
	Tests      []bench.Test
	Sizes      []record.Size // empty for each test's usual ones
	Transports []Setting     // empty for all that work
	Encrypt    bool          // each setting that uses a network also runs encrypted
	Native     bool          // each setting of one transport also runs through its native API
	Peers      []*peer.Peer

	Rounds  int
	Time    time.Duration // to aim for, in all
	Silence time.Duration // after which a job counts as hung

	// Progress is told before each turn how much is done, from 0 to 1.
	Progress func(done float64, doing string)
}

// A stage is a record.Stage while it is being measured.
type stage struct {
	record.Stage
	cluster  launch.Cluster
	hosts    []hosts.Host // those with ranks
	optional bool         // it was not asked for, so it is no failure if nothing runs there
	cases    []record.Case
	entrants []*entrant
}

// crowded reports whether ranks share cores. The cores of other machines are unknown, so it trusts their slots.
func (s *stage) crowded() bool { return !s.cluster.Real() && s.Ranks > runtime.NumCPU() }

func (p *Plan) stages() ([]*stage, error) {
	list, err := p.Cluster.Hosts()
	if err != nil {
		return nil, err
	}
	clusters, usual := []launch.Cluster{p.Cluster}, max(2, hosts.Slots(list))
	if len(list) == 0 {
		local, two := launch.Unspecified, p.Cluster
		local.Local, two.Emulate.Shape = true, "2"
		clusters = []launch.Cluster{local, two}
		if _, err := two.Hosts(); err != nil {
			return nil, err
		}
	} else if !p.Cluster.Emulated() && p.Cluster.Emulate != launch.Unspecified.Emulate {
		return nil, errors.New("--rails, --mtu and --loss are for emulated hosts")
	}
	counts := p.Ranks
	if p.Cluster.Local {
		usual = 2
	}
	if len(counts) == 0 {
		counts = []int{usual}
	}
	var stages []*stage
	for i, cluster := range clusters {
		for _, ranks := range slices.Compact(slices.Sorted(slices.Values(append([]int{2}, counts...)))) {
			s, err := p.stage(cluster, ranks, slices.Contains(counts, ranks))
			if err != nil {
				return nil, err
			}
			if s.optional = i > 0; len(s.cases) > 0 {
				stages = append(stages, s)
			}
		}
	}
	if len(stages) == 0 {
		return nil, errors.New("none of these tests takes these sizes on these hosts: see weftbench list")
	}
	return stages, nil
}

// stage has the tests for a pair if it has two ranks, and the others if that number was asked for.
func (p *Plan) stage(cluster launch.Cluster, ranks int, asked bool) (*stage, error) {
	if ranks < 2 || ranks > maxRanks || !cluster.Real() && ranks > agent.MaxRanks {
		return nil, fmt.Errorf("%d ranks: want 2 to %d on this machine, or to %d on a cluster", ranks, agent.MaxRanks, maxRanks)
	}
	placed, err := cluster.Place(ranks)
	if err != nil {
		return nil, err
	}
	s := &stage{cluster: cluster, hosts: slices.DeleteFunc(placed, func(h hosts.Host) bool { return h.Slots == 0 })}
	flags := append(cluster.Flags(), "--ranks", strconv.Itoa(ranks))
	s.Stage = record.Stage{Where: cluster.Describe(len(s.hosts)), Ranks: ranks, Flags: shell.Quote(flags...)}
	for _, t := range p.Tests {
		// Building the namespaces would outweigh the start itself.
		if t.Pair() && ranks != 2 || !t.Pair() && !asked || t.Name == bench.Startup && cluster.Emulated() {
			continue
		}
		for _, size := range t.Sizes(p.Sizes) {
			s.cases = append(s.cases, record.Case{Test: t.Name, Bytes: size})
		}
	}
	return s, nil
}

// weight is the stage's claim on the time: its cases, counted for each contender.
func (s *stage) weight() (cases float64) {
	for _, e := range s.entrants {
		cases += float64(len(e.cases))
	}
	return cases
}
