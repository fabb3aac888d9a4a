package main

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/weftmpi/weft/examples/internal/example/exampletest"
)

func TestCount(t *testing.T) {
	for _, ranks := range exampletest.RankCounts {
		assert.Equal(t, "1229 primes below 10000", exampletest.Verified(t, ranks, newProblem(4, 37).run))
		assert.Equal(t, "25 primes below 100", exampletest.Verified(t, ranks, newProblem(2, 1).run), "fewer tasks than workers")
		assert.Equal(t, "4 primes below 10", exampletest.Verified(t, ranks, newProblem(1, 30).run), "empty tasks")
	}
}

func TestWrongResultFails(t *testing.T) {
	exampletest.Fails(t, 1, problem{limit: 12, tasks: 1, primes: 4}.run)
}
