package main

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/weftmpi/weft/examples/internal/example/exampletest"
	"github.com/weftmpi/weft/mpi"
	"github.com/weftmpi/weft/mpi/mpitest"
)

func TestEveryTicketIsDrawnOnce(t *testing.T) {
	for _, p := range []problem{{tickets: 1}, {tickets: 2003}} {
		for _, ranks := range exampletest.RankCounts {
			// Each rank stops at its first number beyond the last ticket.
			want := fmt.Sprintf("%d tickets drawn, and the counter stands at %d", p.tickets, p.tickets+ranks)
			assert.Equal(t, want, exampletest.Verified(t, ranks, p.run))
		}
	}
}

func TestWrongResultFails(t *testing.T) {
	mpitest.Run(t, 1, func(t testing.TB, world *mpi.Comm) {
		assert.ErrorContains(t, verify([]int{1, 2}, world), "ticket 1 was drawn 2 times")
		assert.ErrorContains(t, verify([]int{0, 1}, world), "ticket 0 was drawn 0 times")
	})
}
