package contest

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/weftmpi/weft/bench"
	"github.com/weftmpi/weft/bench/launch"
	"github.com/weftmpi/weft/bench/peer"
	"github.com/weftmpi/weft/bench/record"
	"github.com/weftmpi/weft/internal/settings"
)

// An entrant is a contender on one stage.
type entrant struct {
	record.Contender
	command launch.Command
	launch  time.Duration // how long a job with nothing to do took
	batches batches
	failed  []record.Case
}

// buildPeers returns those whose twins compile.
func (c *contest) buildPeers(ctx context.Context) []*peer.Peer {
	return slices.DeleteFunc(slices.Clone(c.Peers), func(p *peer.Peer) bool {
		c.Progress(0, "compiling for "+p.Name())
		err := p.Build(ctx, c.folder)
		if err != nil && ctx.Err() == nil {
			c.note("%s is left out: %v", p.Name(), err)
		}
		return err != nil
	})
}

// admit gives the stage the contenders that work on it.
func (c *contest) admit(ctx context.Context, s *stage, peers []*peer.Peer) error {
	for _, setting := range c.settings(len(s.hosts)) {
		command := launch.Command{Env: setting.environment(len(s.hosts)), Args: s.cluster.Job(c.self, s.Ranks, c.self, RankCommand)}
		if c.Interfaces != "" && s.cluster.Real() {
			command.Env = append(command.Env, settings.Iface+"="+c.Interfaces)
		}
		c.try(ctx, s, record.Contender{Name: setting.String()}, command)
	}
	if len(s.entrants) == 0 {
		return nil
	}
	job := peer.Job{
		Cluster: s.cluster, Hosts: s.hosts, Crowded: s.crowded(), Self: c.self, Folder: c.folder, Shell: filepath.Join(c.folder, "rsh"),
	}
	if !s.cluster.Local { // a run has at most one other cluster
		if err := os.WriteFile(job.Shell, []byte(s.cluster.RemoteShell(c.self)), 0o700); err != nil {
			return err
		}
	}
	for _, p := range peers {
		if command, err := p.Command(job); err != nil {
			c.leaveOut(s, p.Name(), err)
		} else {
			c.try(ctx, s, record.Contender{Name: p.Name(), Peer: true}, command)
		}
	}
	return nil
}

// try admits a contender if it can start a job, with the ranks where they should be.
func (c *contest) try(ctx context.Context, s *stage, contender record.Contender, command launch.Command) {
	c.Progress(0, fmt.Sprintf("%v: trying %s", &s.Stage, contender.Name))
	began := time.Now()
	got, err := take(ctx, command, bench.Turn{Batches: 1, Cases: []record.Case{bench.Census}}, c.Silence)
	if err == nil {
		if ranks, hosts := got[bench.Census][0].Seconds, got[bench.Census][0].Probe; int(ranks) != s.Ranks || int(hosts) != len(s.hosts) {
			err = fmt.Errorf("it started %v ranks on %v hosts", ranks, hosts)
		}
	}
	if err == nil {
		contender.Command = command.String()
		s.entrants = append(s.entrants, &entrant{Contender: contender, command: command, launch: time.Since(began), batches: batches{}})
	} else if ctx.Err() == nil {
		c.leaveOut(s, contender.Name, err)
	}
}

func (c *contest) leaveOut(s *stage, name string, why error) {
	c.note("%v: %s is left out: %v", &s.Stage, name, why)
}
