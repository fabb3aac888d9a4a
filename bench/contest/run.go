package contest

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/weftmpi/weft/bench/record"
)

// A contest is a plan that is being run.
type contest struct {
	*Plan
	self   string // this executable
	folder string
	run    *record.Run
	failed []error
}

func (c *contest) note(format string, args ...any) {
	c.run.Notes = append(c.run.Notes, fmt.Sprintf(format, args...))
}

// Run measures. A contender that cannot start is left out, and a case that fails is skipped: the run's notes
// say which. It is an error if Weft fails a case, if something that was asked for by name ran nowhere, or if
// ctx ends. Whatever was measured is returned all the same.
func (p *Plan) Run(ctx context.Context) (*record.Run, error) {
	stages, err := p.stages()
	if err != nil {
		return nil, err
	}
	c := &contest{Plan: p, run: &record.Run{Started: time.Now().UTC().Truncate(time.Second), Machine: ThisMachine()}}
	deadline := time.Now().Add(p.Time)
	if c.self, err = os.Executable(); err != nil {
		return nil, err
	}
	if c.folder, err = makeFolder(stages[0].cluster.Real() && len(p.Peers) > 0); err != nil {
		return nil, err
	}
	defer os.RemoveAll(c.folder)

	peers := c.buildPeers(ctx)
	var total, done float64
	for _, s := range stages {
		if err := c.admit(ctx, s, peers); err != nil {
			return nil, err
		}
		total += s.weight()
	}
	c.checkEntries(stages)
	for _, s := range stages {
		if len(s.entrants) > 0 {
			share := time.Duration(float64(time.Until(deadline)) * s.weight() / (total - done))
			c.measure(ctx, s, share, func(part float64, doing string) { p.Progress((done+part*s.weight())/total, doing) })
			done += s.weight()
		}
		if len(s.Rows) > 0 {
			c.run.Stages = append(c.run.Stages, &s.Stage)
		}
	}
	for _, t := range p.Tests {
		c.run.Tests = append(c.run.Tests, t.Test)
	}
	if ctx.Err() != nil {
		c.note("The run was interrupted.")
		return c.run, context.Cause(ctx)
	}
	return c.run, errors.Join(c.failed...)
}

// makeFolder puts what other machines must see under the user's home, which clusters share.
func makeFolder(shared bool) (folder string, err error) {
	parent := os.TempDir()
	if shared {
		if parent, err = os.UserCacheDir(); err == nil {
			err = os.MkdirAll(parent, 0o700)
		}
	}
	if err == nil {
		folder, err = os.MkdirTemp(parent, "weftbench")
	}
	if err != nil {
		return "", err
	}
	return filepath.Abs(folder)
}

// checkEntries records a failure for each stage or setting that was asked for and has nothing to run.
func (c *contest) checkEntries(stages []*stage) {
	entered := map[string]bool{}
	for _, s := range stages {
		for _, e := range s.entrants {
			entered[e.Name] = true
		}
		if len(s.entrants) == 0 && !s.optional && len(c.Transports) == 0 {
			c.failed = append(c.failed, fmt.Errorf("no transport works for %v", &s.Stage))
		}
	}
	for _, setting := range c.Transports {
		if !entered[setting.String()] {
			c.failed = append(c.failed, fmt.Errorf("%v works on none of these hosts, or takes none of these tests", setting))
		}
	}
}
