package mpi_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/weftmpi/weft/mpi"
)

// BenchmarkBurst has one goroutine act for both ranks, so it shows the cost of the calls without that of
// moving cache lines. Whole jobs are timed by weftbench.
func BenchmarkBurst(b *testing.B) {
	other, finished := make(chan *mpi.Comm), make(chan struct{})
	require.NoError(b, onShips(2, func(_ require.TestingT, c *mpi.Comm) {
		if c.Rank() == 1 {
			other <- c
			<-finished
			return
		}
		defer close(finished)
		receiver, buf := <-other, make([]float64, 2)
		var sends, receives [64]mpi.Request
		for n := 0; n < b.N; n += len(sends) {
			for i := range sends {
				receives[i] = mpi.Irecv(receiver, buf[:1], 0, 0)
			}
			for i := range sends {
				sends[i] = mpi.Isend(c, buf[1:], 1, 0)
			}
			_, _ = mpi.WaitAll(sends[:]...), mpi.WaitAll(receives[:]...)
		}
	}))
}
