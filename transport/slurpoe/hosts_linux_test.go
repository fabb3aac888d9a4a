package slurpoe_test

import (
	"testing"

	"github.com/weftmpi/weft/internal/fabric/fabrictest"
)

func BenchmarkHosts(b *testing.B) { fabrictest.Benchmark(b, fabrictest.Registered(b, "slurpoe")) }

func TestHosts(t *testing.T) { fabrictest.Hosts(t, fabrictest.Registered(t, "slurpoe")) }
