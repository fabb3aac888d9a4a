package main

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/weftmpi/weft/examples/internal/example/exampletest"
)

func TestClassS(t *testing.T) { exampletest.Verified(t, 8, classes["S"].run) }

// Class S is too long to repeat, so a short sequence is compared with one pass over all of it.
func TestRanksShareOneSequence(t *testing.T) {
	p := problem{pairs: 10_007}
	var rings []int
	p.published, rings = deviates(0, p.pairs)
	for _, ranks := range exampletest.RankCounts {
		assert.Contains(t, exampletest.Verified(t, ranks, p.run), fmt.Sprint("rings = ", rings))
	}
}

func TestWrongResultFails(t *testing.T) {
	p := classes["S"]
	p.pairs /= 1024
	exampletest.Fails(t, 2, p.run)
}
