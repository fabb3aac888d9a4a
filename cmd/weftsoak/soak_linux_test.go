package main

import (
	"io"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/weftmpi/weft/internal/rig"
	"github.com/weftmpi/weft/internal/trial"
)

func TestAShortSoakStopsByItself(t *testing.T) {
	if !rig.Isolated(t) {
		return
	}
	r := rig.Start(t, rig.Command(t, rig.Build(t, "cmd/weftsoak"), "--gorun", rig.Build(t, "cmd/gorun"),
		"--time", "1s", "--idle", "20ms", "--seed", "7", "--", "--encrypt"))()
	assert.Regexp(t, `(?s)^auto, seed 7: \d+ rounds.*goroutines\n( +\d +[1-9]\d*( +\d+ -> \d+){5}\n){4} +all +[1-9]`, r.Stdout, r.Stderr)
	assert.Regexp(t, `^(.*'s (heap|\w+ memory) grew .*\n)*$`, r.Stderr, "the pools are still filling, but nothing else may grow or fail")
}

func TestGrowthFailsTheSoak(t *testing.T) {
	early := trial.Usage{Heap: 5000, Private: 9000, Shared: 1000, Descriptors: 17, Goroutines: 4}
	assert.NoError(t, report(io.Discard, []result{{Early: early, Late: early}}))
	late := trial.Usage{Heap: 50_000, Private: 90_000, Shared: 100_000, Descriptors: 19, Goroutines: 5}
	err := report(io.Discard, []result{{Early: early, Late: early}, {Early: early, Late: late}})
	for _, what := range []string{"heap", "private memory", "shared memory", "descriptors", "goroutines"} {
		assert.ErrorContains(t, err, "rank 1's "+what+" grew")
	}
}
