package elbrus_test

import (
	"testing"

	"github.com/weftmpi/weft/internal/fabric/fabrictest"
)

func TestHosts(t *testing.T) { fabrictest.Hosts(t, registered(t)) }

func BenchmarkHosts(b *testing.B) { fabrictest.Benchmark(b, registered(b)) }
