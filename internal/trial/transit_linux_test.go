package trial

import (
	"crypto/sha256"
	"fmt"
	"os"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/weftmpi/weft/internal/rig"
	"github.com/weftmpi/weft/mpi"
)

func init() { programs["transit"] = transit }

// transit has ranks 0 and 2 of a ring of four swap a megabyte, while both ranks between them compute and
// make no call until that is over.
func transit(c *mpi.Comm, m marks) error {
	const size = 1 << 20
	if c.Rank()%2 == 1 {
		m.set(fmt.Sprint("computing", c.Rank()), 1)
		for work := make([]byte, size); m.get("swapped0") == 0 || m.get("swapped2") == 0; {
			work[0] = sha256.Sum256(work)[0]
		}
		return nil
	}
	m.await("computing1")
	m.await("computing3")
	noise, got, other := NewTraffic(c, 0, size), make([]byte, size), 2-c.Rank()
	if _, err := mpi.Sendrecv(c, noise.noise[c.Rank():][:size], other, 0, got, other, 0); err != nil {
		return err
	}
	m.set(fmt.Sprint("swapped", c.Rank()), 1)
	return noise.check("Sendrecv", got, noise.noise[other:][:size])
}

func TestTransitTrafficFlowsPastRanksThatCompute(t *testing.T) {
	on(t, []string{"elbrus"}, func(t *testing.T, fabric string) {
		folder, flags := jobFlags(t, "transit", []string{"--emulate", "ring:4", "--transport", fabric, "--timeout", "1m"})
		j := &job{rig.Emulate(t, flags, os.Args[0]), folder, t}
		j.Release()
		assert.Empty(t, j.succeeds())
	})
}
