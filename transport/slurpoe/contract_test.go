package slurpoe_test

import (
	"testing"

	"github.com/weftmpi/weft/internal/fabric/fabrictest"
	"github.com/weftmpi/weft/transport/slurpoe"
)

func TestContract(t *testing.T) { fabrictest.Contract(t, "slurpoe", slurpoe.Over) }

func TestFaults(t *testing.T) { fabrictest.Faults(t, slurpoe.Over) }
