package main

import (
	"testing"

	"github.com/weftmpi/weft/examples/internal/nas/nastest"
)

func TestClassS(t *testing.T) { nastest.Passes(t, classes["S"].run, 1, 2, 3, 8) }

func TestWrongResultFails(t *testing.T) {
	p := classes["S"]
	p.zeta += 1e-8
	nastest.Fails(t, p.run)
}
