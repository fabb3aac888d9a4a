package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/weftmpi/weft/internal/profile"
	"github.com/weftmpi/weft/internal/settings"
	"github.com/weftmpi/weft/launcher"
	"github.com/weftmpi/weft/launcher/agent"
	"github.com/weftmpi/weft/launcher/cabi"
	"github.com/weftmpi/weft/launcher/emulate"
	"github.com/weftmpi/weft/launcher/program"
	"github.com/weftmpi/weft/launcher/rsh"
)

// runtimeVariables reach every host, like the WEFT_* ones.
var runtimeVariables = []string{"GODEBUG", "GOGC", "GOMAXPROCS", "GOMEMLIMIT", "GORACE", "GOTRACEBACK"}

func (p *plan) run() error {
	job := launcher.Job{
		Bind: p.bind, Switched: p.cabled, Timeout: p.timeout, Grace: p.grace, PeerTimeout: p.effective.PeerTimeout,
		Stdin: os.Stdin, Stdout: os.Stdout, Stderr: os.Stderr, TagOutput: p.tag, OutputFolder: p.outputFolder,
		DeadlockAfter: p.effective.DeadlockAfter, AbortOnDeadlock: p.effective.AbortOnDeadlock,
	}
	for _, a := range p.apps {
		prepared, err := p.prepare(a)
		if err != nil {
			return err
		}
		job.Apps = append(job.Apps, prepared)
	}
	if p.effective.Trace != "" {
		trace, err := profile.CreateTimeline(p.effective.Trace)
		if err != nil {
			return misuse(fmt.Errorf("--trace: %w", err))
		}
		defer trace.Close()
		job.Trace = trace
	}
	for _, s := range p.sites {
		job.Hosts = append(job.Hosts, launcher.Host{Name: s.Name, Ranks: s.ranks})
	}
	if p.emulate.Shape != "" {
		cluster, err := emulate.Start(p.emulate)
		if err != nil {
			return err
		}
		defer cluster.Close()
		for i := range job.Hosts {
			job.Hosts[i].Dial = cluster.Dialer(i)
		}
	} else if p.claim != nil {
		for i, h := range job.Hosts {
			job.Hosts[i].Remote, job.Hosts[i].Dial = true, p.claim.Dialer(h.Name)
		}
	} else if err := p.reach(job.Hosts); err != nil {
		return err
	}
	return job.Run()
}

// reach gives each host its way in: directly if it is this machine, or else through the remote shell.
func (p *plan) reach(hosts []launcher.Host) (err error) {
	var shell *rsh.Shell
	for i, s := range p.sites {
		if s.IsHere(p.getenv) {
			hosts[i].Dial = launcher.Local
			continue
		}
		if shell == nil {
			if shell, err = rsh.New(p.rsh, p.connectTimeout); err != nil {
				return err
			}
		}
		hosts[i].Remote = true
		hosts[i].Dial = func(ctx context.Context) (io.ReadWriteCloser, error) { return shell.Dial(ctx, s.Destination()) }
	}
	return nil
}

// prepare finds or builds an app's program, and settles its variables and folder.
func (p *plan) prepare(a *app) (agent.App, error) {
	path, err := program.Resolve(a.args[0])
	switch {
	case errors.Is(err, program.ErrNotFound):
		return agent.App{}, &launcher.Failure{Status: agent.StatusNotFound, Text: err.Error() + programHint(a.args[0])}
	case err != nil:
		return agent.App{}, &launcher.Failure{Status: agent.StatusCannotRun, Text: err.Error()}
	}
	named := cmp.Or(a.dir, p.apps[0].dir)
	dir, err := filepath.Abs(named)
	prepared := agent.App{Path: path, Args: a.args, Env: slices.Concat(p.inherited(), p.env, a.env), Dir: dir, AnyDir: named == ""}
	if err == nil && (cabi.NeededBy(path) || cabi.NeededBy(a.args[1:]...)) {
		var installed cabi.Installation
		installed, err = cabi.Install(os.Stderr)
		prepared.Library = installed.Library()
	}
	return prepared, err
}

// inherited returns the variables that every rank gets without being asked for.
func (p *plan) inherited() []string {
	env := slices.DeleteFunc(os.Environ(), func(entry string) bool {
		name, _, _ := strings.Cut(entry, "=")
		if p.emulate.Shape != "" && (name == settings.Iface || name == emulate.NamespacesVariable) {
			return true // they speak of another network
		}
		return !strings.HasPrefix(name, "WEFT_") && !slices.Contains(runtimeVariables, name)
	})
	for name, value := range p.settings {
		env = append(env, name+"="+value)
	}
	if p.discover { // each agent knows what its own interfaces are called
		env = slices.DeleteFunc(env, func(entry string) bool { return strings.HasPrefix(entry, settings.Iface+"=") })
	}
	if p.cabled && len(p.effective.Transports) == 0 {
		env = append(env, settings.Transport+"=ships,elbrus")
	}
	return env
}
