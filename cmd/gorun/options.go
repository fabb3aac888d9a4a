package main

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/weftmpi/weft/internal/settings"
	"github.com/weftmpi/weft/launcher/discovery"
	"github.com/weftmpi/weft/launcher/emulate"
	"github.com/weftmpi/weft/launcher/hosts"
	"github.com/weftmpi/weft/launcher/rsh"
)

// options are a parsed command line.
type options struct {
	apps      []*app
	env       []string          // for every app
	settings  map[string]string // WEFT_* variables that flags set
	effective settings.Settings // those, over the environment's

	perHost        int
	order          hosts.Order
	bind           bool
	rsh            string
	connectTimeout time.Duration
	emulate        emulate.Config
	cabled         bool // the hosts are wired to each other, so their agents run switches

	discover bool
	keyFile  string
	claim    *discovery.Roster // once agents have been discovered

	timeout, grace time.Duration
	tag            bool
	outputFolder   string

	dryRun, help, version bool

	getenv func(name string) string
}

// An app is one of the parts of a command line between colons.
type app struct {
	args  []string // the program and its arguments
	ranks int      // 0 if not given
	hosts []hosts.Host
	env   []string
	dir   string
}

var defaultCluster = emulate.Config{Rails: 1, MTU: 1500}

func parseOptions(args []string, getenv func(name string) string) (*options, error) {
	o := &options{
		settings: map[string]string{}, order: hosts.BySlot, rsh: rsh.SSH, emulate: defaultCluster,
		connectTimeout: 30 * time.Second, grace: time.Second, getenv: getenv,
	}
	// Hydra reads a negative number as no timeout.
	if text := getenv("MPIEXEC_TIMEOUT"); text != "" && text[0] != '-' {
		if err := duration(&o.timeout)(text); err != nil {
			return nil, fmt.Errorf("MPIEXEC_TIMEOUT=%s: %w", text, err)
		}
	}
	for more := true; more; {
		a := &app{}
		o.apps = append(o.apps, a)
		rest, err := o.parseFlags(a, args)
		if err != nil || o.help || o.version {
			return o, err
		}
		end := slices.Index(rest, ":")
		if more = end >= 0; more {
			rest, args = rest[:end], rest[end+1:]
		}
		if a.args = rest; len(rest) == 0 {
			return nil, errors.New("no program to run: see gorun --help")
		}
	}
	return o, o.check()
}

// parseFlags takes the flags before a program. Both launchers' users write long names after one dash,
// and some flags take two values, which rules out the usual flag packages.
func (o *options) parseFlags(a *app, args []string) ([]string, error) {
	for len(args) > 0 && strings.HasPrefix(args[0], "-") {
		typed, value, attached := strings.Cut(args[0], "=")
		if args = args[1:]; typed == "--" {
			break
		}
		name := strings.TrimPrefix(typed[1:], "-")
		if digits := strings.TrimLeft(name, "npN"); !attached && digits != "" && digits != name && strings.Trim(digits, "0123456789") == "" {
			name, value, attached = strings.TrimSuffix(name, digits), digits, true // as in -n4
		}
		if set := o.toggle(name); set != nil {
			if attached {
				return nil, fmt.Errorf("%s takes no value", typed)
			}
			set()
			continue
		}
		set := o.flag(a, name)
		if set == nil {
			return nil, unknownFlag(typed, name)
		}
		if !attached {
			if len(args) == 0 {
				return nil, fmt.Errorf("%s needs a value", typed)
			}
			value, args = args[0], args[1:]
		}
		if (name == "env" || name == "genv") && !strings.Contains(value, "=") {
			if len(args) == 0 {
				return nil, fmt.Errorf("%s needs a name and a value", typed)
			}
			value, args = value+"="+args[0], args[1:]
		}
		if err := set(value); err != nil && strings.HasPrefix(err.Error(), value+":") {
			return nil, fmt.Errorf("%s %w", typed, err) // which begins with a file's name
		} else if err != nil {
			return nil, fmt.Errorf("%s %.80s: %w", typed, value, err)
		}
		if len(args) == 0 && !attached && !o.help && !o.version {
			return nil, fmt.Errorf("no program to run: %.80s is the value of %s", value, typed)
		}
	}
	return args, nil
}

func (o *options) check() error {
	for _, a := range o.apps {
		if len(o.apps) > 1 && a.ranks == 0 {
			return fmt.Errorf("%s needs its own -n, since there are several programs", a.args[0])
		}
		if a.hosts != nil && o.emulate.Shape != "" {
			return errors.New("--emulate makes its own hosts: leave out -H and --hostfile")
		}
		if o.discover && (a.hosts != nil || o.emulate.Shape != "" || o.cabled) {
			return errors.New("--discover finds its own hosts, on one network: leave out -H, --hostfile, --emulate and --cabled")
		}
	}
	if o.keyFile != "" && !o.discover {
		return errors.New("--key needs --discover")
	}
	if o.emulate.Shape != "" {
		if o.cabled && !o.emulate.Cabled() {
			return errors.New("--cabled is for hosts that are wired to each other, as in --emulate ring:N")
		}
		o.cabled = o.emulate.Cabled()
	}
	if o.emulate.Shape == "" && o.emulate != defaultCluster {
		return errors.New("--rails, --mtu and --loss need --emulate")
	}
	var err error
	o.effective, err = settings.Read(func(name string) string {
		if value, ok := o.settings[name]; ok {
			return value
		}
		return o.getenv(name)
	})
	return err
}
