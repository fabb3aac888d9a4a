// Package trial puts whole jobs on trial. It holds the random, checked traffic that its own tests and
// cmd/weftsoak run under faults, and the measure of what a rank holds. It uses Weft as a program does.
package trial

import (
	"bytes"
	"fmt"
	"math"
	"math/rand/v2"

	"github.com/weftmpi/weft/mpi"
)

// Traffic is one rank's part in a series of random rounds. All ranks draw the same plan from one seed,
// so each knows every byte that it should get.
type Traffic struct {
	// Rounds and Checked count the rounds that are complete, and the bytes found right on this rank.
	Rounds, Checked int

	world   *mpi.Comm
	seed    uint64
	largest int
	noise   []byte     // every payload is a piece of it
	plan    *rand.Rand // of the present round; the ranks of a communicator make the same draws
}

// noiseMargin gives even the largest payloads many places to start at.
const noiseMargin = 64 << 10

// NewTraffic plans payloads of up to largest bytes. All ranks give the same seed and size.
func NewTraffic(world *mpi.Comm, seed uint64, largest int) *Traffic {
	t := &Traffic{world: world, seed: seed, largest: largest, noise: make([]byte, largest+noiseMargin)}
	_, _ = rand.NewChaCha8([32]byte{}).Read(t.noise) // which never fails
	return t
}

// Round is a collective call that makes a communicator, runs every kind of traffic on it, and frees it.
func (t *Traffic) Round() error {
	t.plan = rand.New(rand.NewPCG(t.seed, uint64(t.Rounds)))
	c, err := t.communicator()
	if err != nil {
		return err
	}
	steps := []func(*mpi.Comm) error{
		t.postedMessages, t.wildcardMessages, t.broadcast, t.exchange, t.reductions, t.fencedWindow, t.lockedWindow,
	}
	for _, i := range t.plan.Perm(len(steps)) {
		if err := steps[i](c); err != nil {
			return fmt.Errorf("round %d of seed %d: %w", t.Rounds, t.seed, err)
		}
	}
	t.Rounds++
	return c.Free()
}

func (t *Traffic) communicator() (*mpi.Comm, error) {
	order := t.plan.Perm(t.world.Size())
	switch place := order[t.world.Rank()]; t.plan.IntN(3) {
	case 0:
		return t.world.Split(place%2, place)
	case 1:
		return t.world.Create(order)
	}
	return t.world.Dup()
}

// size is as likely to have one number of digits as another, and may be zero.
func (t *Traffic) size(most int) int { return int(math.Pow(float64(most+1), t.plan.Float64())) - 1 }

func (t *Traffic) payload(size int) []byte { return t.noise[t.plan.IntN(noiseMargin):][:size] }

func (t *Traffic) payloads(count, size int) [][]byte {
	all := make([][]byte, count)
	for i := range all {
		all[i] = t.payload(size)
	}
	return all
}

func (t *Traffic) check(what string, got, want []byte) error {
	if bytes.Equal(got, want) {
		t.Checked += len(got)
		return nil
	}
	at := 0
	for at < min(len(got), len(want)) && got[at] == want[at] {
		at++
	}
	return fmt.Errorf("%s gave rank %d %d bytes for %d, wrong from byte %d", what, t.world.Rank(), len(got), len(want), at)
}
