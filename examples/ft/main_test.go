package main

import (
	"testing"

	"github.com/weftmpi/weft/examples/internal/nas/nastest"
)

func TestClassS(t *testing.T) { nastest.Passes(t, classes["S"].run, 1, 2, 5, 70) }

func TestWrongResultFails(t *testing.T) {
	p := classes["S"]
	p.checksum += 1e-8i
	nastest.Fails(t, p.run)
}
