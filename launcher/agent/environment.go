package agent

import (
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"

	"github.com/weftmpi/weft/internal/control"
	"github.com/weftmpi/weft/internal/pmi"
	"github.com/weftmpi/weft/transport/elbrus/switching"
)

// The descriptors that a rank inherits after the standard three.
const (
	pmiFD     = "3"
	controlFD = "4"
)

// localRankVariable and its companion have the names that Hydra gives them.
const (
	localRankVariable = "MPI_LOCALRANKID"
	localSizeVariable = "MPI_LOCALNRANKS"
)

// environment returns what all of an app's ranks have in common.
func (a *agent) environment(app *App) []string {
	// A second thread lets a transfer go on while the rank computes.
	threads := 2
	if !a.spec.Bind {
		threads = max(threads, runtime.GOMAXPROCS(0)/a.spec.MachineRanks)
	}
	values := map[string]string{}
	for _, entry := range slices.Concat(os.Environ(), app.Env) {
		name, value, _ := strings.Cut(entry, "=")
		values[name] = value
	}
	if values["GOMAXPROCS"] == "" {
		values["GOMAXPROCS"] = strconv.Itoa(threads)
	}
	if app.Library != "" {
		values["LD_LIBRARY_PATH"] = strings.TrimSuffix(filepath.Dir(app.Library)+":"+values["LD_LIBRARY_PATH"], ":")
	}
	if app.Dir != "" {
		values["PWD"] = app.Dir
	}
	// What an outer launcher told gorun is not meant for its ranks.
	for _, name := range []string{pmi.PortVariable, pmi.IDVariable, pmi.RankVariable, localRankVariable, switching.Variable} {
		delete(values, name)
	}
	if a.elbrus != nil {
		values[switching.Variable] = a.elbrus.Name()
	}
	values[pmi.FDVariable] = pmiFD
	values[control.FDVariable] = controlFD
	values[pmi.SizeVariable] = strconv.Itoa(a.spec.Size)
	values[localSizeVariable] = strconv.Itoa(len(a.spec.Ranks))

	env := make([]string, 0, len(values))
	for name, value := range values {
		env = append(env, name+"="+value)
	}
	slices.Sort(env)
	return env
}

func (r *rank) environment() []string {
	return slices.Concat(r.agent.spec.Apps[r.App].Env, []string{
		pmi.RankVariable + "=" + strconv.Itoa(r.Number),
		localRankVariable + "=" + strconv.Itoa(r.local),
	})
}
