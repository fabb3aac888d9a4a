package main

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/weftmpi/weft/internal/settings"
	"github.com/weftmpi/weft/launcher/hosts"
)

// maxRanks bounds a job.
const maxRanks = 1 << 16

// toggle returns what a flag without a value does, or nil if there is none of that name.
func (o *options) toggle(name string) func() {
	switch name {
	case "encrypt":
		return func() { o.settings[settings.Encrypt] = "1" }
	case "synchronous":
		return func() { o.settings[settings.Synchronous] = "1" }
	case "profile":
		return func() { o.settings[settings.Profile] = "1" }
	case "l", "tag-output", "prepend-rank":
		return func() { o.tag = true }
	case "discover":
		return func() { o.discover = true }
	case "cabled":
		return func() { o.cabled = true }
	case "dry-run":
		return func() { o.dryRun = true }
	case "h", "help":
		return func() { o.help = true }
	case "V", "version":
		return func() { o.version = true }
	case "oversubscribe", "allow-run-as-root":
		return func() {}
	}
	return nil
}

// A setter takes a flag's value.
type setter func(value string) error

// flag returns the setter of a flag among those of app a, or nil if there is none of that name.
func (o *options) flag(a *app, name string) setter {
	switch name {
	case "n", "np", "c":
		return count(&a.ranks)
	case "H", "host", "hosts":
		return hostList(a, hosts.ParseList)
	case "hostfile", "machinefile", "f":
		return hostList(a, hosts.ReadFile)
	case "N", "ppn", "npernode":
		return count(&o.perHost)
	case "map-by":
		return oneOf(func(value string) { o.order = hosts.Order(value) }, string(hosts.BySlot), string(hosts.ByNode))
	case "bind-to":
		return oneOf(func(value string) { o.bind = value == "core" }, "core", "none")
	case "rsh":
		return text(&o.rsh)
	case "key":
		return text(&o.keyFile)
	case "connect-timeout":
		return duration(&o.connectTimeout)

	case "emulate":
		return text(&o.emulate.Shape)
	case "rails":
		return count(&o.emulate.Rails)
	case "mtu":
		return count(&o.emulate.MTU)
	case "loss":
		return percentage(&o.emulate.Loss)

	case "transport":
		return o.setting(settings.Transport)
	case "link":
		return o.setting(settings.Link)
	case "iface":
		return o.setting(settings.Iface)
	case "peer-timeout":
		return o.setting(settings.PeerTimeout)
	case "deadlock-after":
		return o.setting(settings.DeadlockAfter)
	case "on-deadlock":
		return o.setting(settings.OnDeadlock)
	case "trace":
		return o.setting(settings.Trace)

	case "x":
		if a == o.apps[0] {
			return o.variable(&o.env)
		}
		return o.variable(&a.env)
	case "env":
		return o.variable(&a.env)
	case "genv":
		return o.variable(&o.env)
	case "wdir", "wd":
		return text(&a.dir)
	case "output-filename":
		return text(&o.outputFolder)
	case "timeout":
		return duration(&o.timeout)
	case "grace":
		return duration(&o.grace)
	}
	return nil
}

func (o *options) setting(variable string) setter {
	return func(value string) error {
		o.settings[variable] = value
		return settings.Check(variable, value)
	}
}

// variable takes NAME=VALUE, or the NAME of one of gorun's own variables.
func (o *options) variable(env *[]string) setter {
	return func(entry string) error {
		name, _, hasValue := strings.Cut(entry, "=")
		if name == "" {
			return errors.New("want NAME or NAME=VALUE")
		}
		if hasValue {
			*env = append(*env, entry)
		} else if value := o.getenv(name); value != "" {
			*env = append(*env, name+"="+value)
		}
		return nil
	}
}

func hostList(a *app, read func(string) ([]hosts.Host, error)) setter {
	return func(value string) (err error) {
		if a.hosts != nil {
			return errors.New("the hosts are given twice: use one -H or one --hostfile")
		}
		a.hosts, err = read(value)
		return err
	}
}

func text(to *string) setter {
	return func(value string) error {
		if *to = value; value == "" {
			return errors.New("the value is empty")
		}
		return nil
	}
}

func count(to *int) setter {
	return func(value string) (err error) {
		if *to, err = strconv.Atoi(value); err != nil || *to < 1 || *to > maxRanks {
			return fmt.Errorf("want a number from 1 to %d", maxRanks)
		}
		return nil
	}
}

func percentage(to *float64) setter {
	return func(value string) (err error) {
		if *to, err = strconv.ParseFloat(strings.TrimSuffix(value, "%"), 64); err != nil {
			return errors.New("want a percentage, such as 5 or 0.1")
		}
		return nil
	}
}

func duration(to *time.Duration) setter {
	return func(value string) (err error) {
		if *to, err = settings.ParseDuration(value); err != nil || *to < 0 {
			return errors.New("want seconds, or a duration such as 90s or 2h")
		}
		return nil
	}
}

func oneOf(set func(value string), choices ...string) setter {
	return func(value string) error {
		if !slices.Contains(choices, value) {
			return fmt.Errorf("want %s", strings.Join(choices, " or "))
		}
		set(value)
		return nil
	}
}
