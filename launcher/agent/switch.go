package agent

import (
	"errors"
	"os"
	"strings"

	"github.com/weftmpi/weft/internal/settings"
	"github.com/weftmpi/weft/transport"
	"github.com/weftmpi/weft/transport/elbrus/switching"
)

// startSwitch starts this host's Elbrus switch, if the job has them, on the interfaces that its ranks
// are given. It runs until the job ends, also on a host without ranks.
func (a *agent) startSwitch() error {
	spec := a.spec.Switch
	if spec.Count == 0 {
		return nil
	}
	cfg := switching.Config{ID: switching.ID(spec.ID), Count: spec.Count, Crowded: spec.Crowded}
	if len(spec.Key) != len(transport.JobKey{}) || len(a.spec.Apps) == 0 {
		return errDamaged
	}
	copy(cfg.Key[:], spec.Key)
	s, err := settings.Read(func(name string) string {
		value := os.Getenv(name)
		for _, entry := range a.spec.Apps[0].Env {
			if rest, ok := strings.CutPrefix(entry, name+"="); ok {
				value = rest
			}
		}
		return value
	})
	if err != nil {
		return err
	}
	if len(s.Interfaces) == 0 {
		return errors.New("--iface must name the interfaces that are cabled to other hosts")
	}
	a.elbrus, err = switching.StartOn(cfg, s.Interfaces)
	return err
}

func (a *agent) stopSwitch() {
	if a.elbrus != nil {
		a.elbrus.Close()
	}
}
