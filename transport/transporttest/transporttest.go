// Package transporttest is the contract of [transport.Transport] as a test suite.
//
// It imports only package transport from Weft. The file memory_test.go holds a complete small transport
// and the test that checks it, as a model for a new one.
package transporttest

import (
	"testing"
	"time"

	"github.com/weftmpi/weft/transport"
)

// patience is how long one subtest may wait for a transport.
const patience = 20 * time.Second

var subtests = []struct {
	name          string
	ranks, absent int // the last absent ranks give no address
	run           func(*job)
}{
	{"Alone", 1, 0, testLimitsAndReach},
	{"LimitsAndReach", 3, 0, testLimitsAndReach},
	{"AbsentRank", 3, 1, testAbsentRank},
	{"Order", 3, 0, testOrder},
	{"Sizes", 2, 0, testSizes},
	{"BackPressure", 2, 0, testBackPressure},
	{"Soon", 2, 0, testSoon},
	{"Backlog", 2, 0, testBacklog},
	{"Counters", 2, 0, testCounters},
	{"Keys", 2, 0, testKeys},
	{"Put", 2, 0, put.testSizes},
	{"Get", 2, 0, get.testSizes},
	{"Outstanding", 3, 0, testOutstanding},
	{"PutRefused", 2, 0, put.testRefused},
	{"GetRefused", 2, 0, get.testRefused},
	{"DeregisterDuringPut", 2, 0, testDeregisterDuringPut},
	{"WakeForMessage", 2, 0, testWakeForMessage},
	{"WakeForRoom", 2, 0, testWakeForRoom},
	{"WakeForTransfer", 2, 0, testWakeForTransfer},
	{"WakeRace", 2, 0, testWakeRace},
	{"Close", 2, 0, testClose},
}

// Run checks a transport against the contract, in named subtests that each use a fresh job of up to three
// ranks in this process. For each job it calls newOpener once, and the opener once per rank, concurrently.
//
// The [transport.Config] puts all ranks on one host, with a random key and [transport.LinkAuto]; the opener
// may change anything but Self and Handler. Every subtest also checks that only Poll calls the Handler.
// Nothing depends on timing, so the path under the transport may lose frames.
func Run(t *testing.T, newOpener func(t *testing.T, ranks int) transport.Opener) {
	for _, s := range subtests {
		t.Run(s.name, func(t *testing.T) {
			// Waiting loops fail by themselves. Only a method that blocks gets this far.
			watchdog := time.AfterFunc(2*patience, func() { panic(t.Name() + ": a method of the transport is blocked") })
			defer watchdog.Stop()
			j := &job{T: t, deadline: time.Now().Add(patience)}
			defer j.close()
			j.open(newOpener(t, s.ranks), s.ranks)
			j.connect(s.absent)
			s.run(j)
		})
	}
}
