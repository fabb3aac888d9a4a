// Package mpitest runs MPI ranks as goroutines under plain go test, so that the race detector, coverage
// and debuggers work as they do on any Go code.
package mpitest

import (
	"os"
	"testing"

	"github.com/weftmpi/weft/internal/engine"
	"github.com/weftmpi/weft/internal/inprocess"
	"github.com/weftmpi/weft/internal/settings"
	"github.com/weftmpi/weft/mpi"
)

// Run calls f on each of the given number of ranks, and then finalizes them.
func Run(t testing.TB, ranks int, f func(t testing.TB, world *mpi.Comm)) {
	t.Helper()
	s, err := settings.Read(os.Getenv)
	if err == nil {
		err = inprocess.Job{Ranks: ranks, Settings: s}.Run(func(world *engine.Comm) error {
			f(t, (*mpi.Comm)(world))
			return nil
		})
	}
	if err != nil {
		t.Fatal(err)
	}
}
