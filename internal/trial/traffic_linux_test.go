package trial

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/weftmpi/weft/mpi"
)

func init() {
	programs["corrupt"] = func(c *mpi.Comm, _ marks) (err error) {
		traffic := NewTraffic(c, 3, 256<<10)
		if c.Rank() == 1 {
			traffic.noise[noiseMargin] ^= 1
		}
		for traffic.Rounds < 100 && err == nil {
			err = traffic.Round()
		}
		return err
	}
}

func TestTrafficNoticesOneWrongBit(t *testing.T) {
	t.Parallel()
	r := start(t, "corrupt", "-n", "2").Wait()
	assert.Equal(t, 1, r.Status)
	assert.Regexp(t, `round \d+ of seed 3: .* wrong from byte \d+`, r.Stderr)
}
