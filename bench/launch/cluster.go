// Package launch lets weftbench start jobs by itself, with no gorun beside it: its own executable is the
// launcher, each host's agent, and the remote shell between emulated hosts.
package launch

import (
	"errors"
	"fmt"
	"net/netip"
	"os"
	"runtime"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"github.com/weftmpi/weft/launcher/emulate"
	"github.com/weftmpi/weft/launcher/hosts"
	"github.com/weftmpi/weft/launcher/rsh"
)

// A Cluster is where a job runs, as gorun's flags of the same names say it.
type Cluster struct {
	Local          bool // this machine alone
	List, Hostfile string
	Rsh, Iface     string
	Discover       bool
	Key            string // the file, unless it is the usual one
	Emulate        emulate.Config
}

// Unspecified is the cluster of no flags: the scheduler's allocation if there is one.
var Unspecified = Cluster{Rsh: rsh.SSH, Emulate: emulate.Config{Rails: 1, MTU: 1500}}

// AddFlags makes the flags set c, with its present values as their defaults.
func (c *Cluster) AddFlags(f *pflag.FlagSet) {
	f.BoolVar(&c.Local, "local", c.Local, "")
	f.StringVarP(&c.List, "host", "H", c.List, "")
	f.StringVar(&c.Hostfile, "hostfile", c.Hostfile, "")
	f.StringVar(&c.Rsh, "rsh", c.Rsh, "")
	f.StringVar(&c.Iface, "iface", c.Iface, "")
	f.BoolVar(&c.Discover, "discover", c.Discover, "")
	f.StringVar(&c.Key, "key", c.Key, "")
	f.StringVar(&c.Emulate.Shape, "emulate", c.Emulate.Shape, "")
	f.IntVar(&c.Emulate.Rails, "rails", c.Emulate.Rails, "")
	f.IntVar(&c.Emulate.MTU, "mtu", c.Emulate.MTU, "")
	f.Float64Var(&c.Emulate.Loss, "loss", c.Emulate.Loss, "")
}

// Flags returns the flags that give c.
func (c Cluster) Flags() []string {
	var flags []string
	set, described := pflag.NewFlagSet("", pflag.ContinueOnError), Unspecified
	described.AddFlags(set)
	described = c
	set.VisitAll(func(f *pflag.Flag) {
		switch {
		case f.Value.String() == f.DefValue:
		case f.NoOptDefVal != "":
			flags = append(flags, "--"+f.Name)
		default:
			flags = append(flags, "--"+f.Name, f.Value.String())
		}
	})
	return flags
}

// Emulated reports whether the hosts are network namespaces of this machine.
func (c Cluster) Emulated() bool { return c.Emulate.Shape != "" }

// Real reports whether the hosts may be other machines.
func (c Cluster) Real() bool { return !c.Local && !c.Emulated() }

// Hosts returns the hosts with their slots, or none if c is Unspecified and there is no allocation.
func (c Cluster) Hosts() ([]hosts.Host, error) {
	given := slices.DeleteFunc([]bool{c.Local, c.List != "", c.Hostfile != "", c.Discover, c.Emulated()}, func(b bool) bool { return !b })
	switch {
	case len(given) > 1:
		return nil, errors.New("give only one of --local, -H, --hostfile, --discover and --emulate")
	case c.Discover:
		roster, err := c.enlist(0, 0)
		if err != nil {
			return nil, err
		}
		defer roster.Close()
		return roster.Hosts, nil
	case c.Key != "":
		return nil, errors.New("--key needs --discover")
	case c.Local:
		return []hosts.Host{{Name: "localhost", Slots: runtime.NumCPU()}}, nil
	case c.List != "":
		return hosts.ParseList(c.List)
	case c.Hostfile != "":
		return hosts.ReadFile(c.Hostfile)
	case !c.Emulated():
		return hosts.Allocation(os.Getenv)
	}
	names, err := c.Emulate.Hosts()
	list := make([]hosts.Host, len(names))
	for i := range list {
		list[i] = hosts.Host{Name: netip.AddrFrom4([4]byte{10, 0, byte((i + 1) >> 8), byte(i + 1)}).String(), Slots: 1}
	}
	return list, err
}

// Place spreads ranks over as many hosts as it can, in blocks. It returns every host, with the number of its
// ranks as its slots.
func (c Cluster) Place(ranks int) ([]hosts.Host, error) {
	list, err := c.Hosts()
	if err != nil {
		return nil, err
	}
	return spread(list, ranks)
}

func spread(list []hosts.Host, ranks int) ([]hosts.Host, error) {
	if len(list) == 0 {
		return nil, errors.New("no hosts were given")
	}
	indexes, err := hosts.Place(list, ranks, hosts.ByNode)
	for i := range list {
		list[i].Slots = 0
	}
	for _, i := range indexes {
		list[i].Slots++
	}
	return list, err
}

// Describe names that many of the cluster's hosts.
func (c Cluster) Describe(count int) string {
	if !c.Emulated() {
		if count == 1 {
			return "one host"
		}
		return fmt.Sprintf("%d hosts", count)
	}
	text := fmt.Sprintf("%d emulated hosts", count)
	plain := Unspecified
	c.Iface = ""
	if plain.Emulate.Shape = fmt.Sprint(count); c != plain {
		text += " (" + strings.Join(c.Flags(), " ") + ")"
	}
	return text
}
