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
)

// eagerSuffix follows the name of a peer that runs as peer.Job.Eager says.
const eagerSuffix = "+eager"

// An entrant is a contender on one stage.
type entrant struct {
	record.Contender
	command launch.Command
	launch  time.Duration // how long a job with nothing to do took
	cases   []record.Case // those of the stage that it can run, and has not failed
	batches batches
	failed  int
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
		command := launch.Command{Env: setting.environment(len(s.hosts)), Args: s.cluster.Job(c.self, s.Ranks, setting.program(c.self)...)}
		if cases := setting.among(s.cases); len(cases) > 0 {
			c.try(ctx, s, &entrant{Contender: record.Contender{Name: setting.String()}, command: command, cases: cases})
		}
	}
	if len(s.entrants) == 0 {
		return nil
	}
	return c.admitPeers(ctx, s, peers)
}

func (c *contest) admitPeers(ctx context.Context, s *stage, peers []*peer.Peer) error {
	job := peer.Job{
		Cluster: s.cluster, Hosts: s.hosts, Crowded: s.crowded(), Self: c.self, Folder: c.folder, Shell: filepath.Join(c.folder, "rsh"),
	}
	if !s.cluster.Local { // a run has at most one other cluster
		if err := os.WriteFile(job.Shell, []byte(s.cluster.RemoteShell(c.self)), 0o700); err != nil {
			return err
		}
	}
	suffixes := []string{"", eagerSuffix}
	if s.cluster.Real() { // the limits that suit an unknown network are the library's to choose
		suffixes = suffixes[:1]
	}
	for _, p := range peers {
		for _, suffix := range suffixes {
			job.Eager = suffix == eagerSuffix
			command, err := p.Command(job)
			if err != nil {
				c.leaveOut(s, p.Name(), err)
				break
			}
			c.try(ctx, s, &entrant{Contender: record.Contender{Name: p.Name() + suffix, Peer: true}, command: command, cases: slices.Clone(s.cases)})
		}
	}
	return nil
}

// try admits a contender if it can start a job, with the ranks where they should be.
func (c *contest) try(ctx context.Context, s *stage, e *entrant) {
	c.Progress(0, fmt.Sprintf("%v: trying %s", &s.Stage, e.Name))
	began := time.Now()
	got, err := take(ctx, e.command, bench.Turn{Batches: 1, Cases: []record.Case{bench.Census}}, c.Silence)
	if err == nil {
		if ranks, hosts := got[bench.Census][0].Seconds, got[bench.Census][0].Probe; int(ranks) != s.Ranks || int(hosts) != len(s.hosts) {
			err = fmt.Errorf("it started %v ranks on %v hosts", ranks, hosts)
		}
	}
	if err == nil {
		e.Command, e.launch, e.batches = e.command.String(), time.Since(began), batches{}
		s.entrants = append(s.entrants, e)
	} else if ctx.Err() == nil {
		c.leaveOut(s, e.Name, err)
	}
}

func (c *contest) leaveOut(s *stage, name string, why error) {
	c.note("%v: %s is left out: %v", &s.Stage, name, why)
}
