package main

import (
	"testing"

	"github.com/weftmpi/weft/examples/internal/example/exampletest"
)

func TestClassS(t *testing.T) {
	for _, ranks := range []int{1, 2, 3, 8} {
		exampletest.Verified(t, ranks, classes["S"].run)
	}
}

func TestWrongResultFails(t *testing.T) {
	p := classes["S"]
	p.zeta += 1e-8
	exampletest.Fails(t, 2, p.run)
}
