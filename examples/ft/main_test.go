package main

import (
	"testing"

	"github.com/weftmpi/weft/examples/internal/example/exampletest"
)

func TestClassS(t *testing.T) {
	for _, ranks := range []int{1, 2, 5, 70} {
		exampletest.Verified(t, ranks, classes["S"].run)
	}
}

func TestWrongResultFails(t *testing.T) {
	p := classes["S"]
	p.checksum += 1e-8i
	exampletest.Fails(t, 2, p.run)
}
