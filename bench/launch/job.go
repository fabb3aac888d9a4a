package launch

import (
	"context"
	"errors"
	"io"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/spf13/pflag"

	"github.com/weftmpi/weft/internal/settings"
	"github.com/weftmpi/weft/launcher"
	"github.com/weftmpi/weft/launcher/agent"
	"github.com/weftmpi/weft/launcher/discovery"
	"github.com/weftmpi/weft/launcher/emulate"
	"github.com/weftmpi/weft/launcher/hosts"
	"github.com/weftmpi/weft/launcher/rsh"
)

const connectTimeout = 30 * time.Second

// runJob is gorun for one program on a Cluster.
func runJob(args []string) error {
	c, flags := Unspecified, pflag.NewFlagSet(launchCommand, pflag.ContinueOnError)
	c.AddFlags(flags)
	ranks := flags.Uint16P("ranks", "n", 0, "")
	flags.SetInterspersed(false)
	if err := flags.Parse(args); err != nil {
		return err
	}
	if *ranks == 0 || flags.NArg() == 0 {
		return errors.New("want HOST_FLAGS -n RANKS PROGRAM [ARGS]")
	}
	var roster *discovery.Roster
	var placed []hosts.Host
	var err error
	if !c.Discover {
		placed, err = c.Place(int(*ranks))
	} else if roster, err = c.enlist(int(*ranks), connectTimeout); err == nil {
		defer roster.Close()
		placed, err = spread(roster.Hosts, int(*ranks))
	}
	if err != nil {
		return err
	}
	app := agent.App{Path: flags.Arg(0), Args: flags.Args()}
	if c.Real() { // other agents inherit these
		app.Env = slices.DeleteFunc(os.Environ(), func(entry string) bool { return !strings.HasPrefix(entry, "WEFT_") })
		if c.Iface != "" && !c.Discover { // a discovered agent knows its own
			app.Env = append(app.Env, settings.Iface+"="+c.Iface)
		}
	}
	job := launcher.Job{Apps: []agent.App{app}, Grace: time.Second, Stdin: os.Stdin, Stdout: os.Stdout, Stderr: os.Stderr}
	var emulation *emulate.Cluster
	if c.Emulated() {
		if emulation, err = emulate.Start(c.Emulate); err != nil {
			return err
		}
		defer emulation.Close()
	}
	var shell *rsh.Shell
	next := 0
	for i, h := range placed {
		host := launcher.Host{Name: h.Name}
		for range h.Slots {
			host.Ranks, next = append(host.Ranks, agent.Rank{Number: next}), next+1
		}
		switch {
		case c.Emulated():
			host.Dial = emulation.Dialer(i)
		case h.Slots == 0:
			continue
		case c.Discover:
			host.Remote, host.Dial = true, roster.Dialer(h.Name)
		case h.IsHere(os.Getenv):
			host.Dial = launcher.Local
		default:
			if shell == nil {
				if shell, err = rsh.New(c.Rsh, connectTimeout); err != nil {
					return err
				}
			}
			host.Remote = true
			host.Dial = func(ctx context.Context) (io.ReadWriteCloser, error) { return shell.Dial(ctx, h.Destination()) }
		}
		job.Hosts = append(job.Hosts, host)
	}
	return job.Run()
}
