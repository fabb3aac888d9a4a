package clux_test

import (
	"testing"

	"github.com/weftmpi/weft/internal/fabric/fabrictest"
	"github.com/weftmpi/weft/transport/clux"
)

func TestContract(t *testing.T) { fabrictest.Contract(t, "clux", clux.Over) }

func TestFaults(t *testing.T) { fabrictest.Faults(t, clux.Over) }
