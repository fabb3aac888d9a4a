package trial

import (
	"errors"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/weftmpi/weft/mpi"
)

// Between hosts, messages come in batches and among signs of life. Neither may change the verdict on a wait.

func init() {
	programs["abandoned"], programs["listener"], programs["hoarder"] = abandoned, listener, hoarder
}

// pause is long enough for a wait to have its peer watched.
const pause = 50 * time.Millisecond

// abandoned has ranks 0 and 1 wait for each other, after rank 1 has waited for rank 2, which finalizes.
func abandoned(c *mpi.Comm, _ marks) (err error) {
	switch c.Rank() {
	case 2:
		time.Sleep(pause)
		return mpi.Send[byte](c, nil, 1, 0)
	case 1:
		err = second(mpi.Recv[byte](c, nil, 2, 0))
	}
	return errors.Join(err, second(mpi.Recv[byte](c, nil, 1-c.Rank(), 0)))
}

func TestSignsOfLifeHideNoDeadlock(t *testing.T) {
	on(t, fabrics[:1], func(t *testing.T, fabric string) {
		// As with the defaults, the signs come more often than a deadlock takes to be reported.
		j := emulate(t, "abandoned", fabric, 3, "--peer-timeout", "6s", "--deadlock-after", "1s", "--on-deadlock", "abort", "--timeout", "1m")
		j.Release()
		assert.Regexp(t, `(?s)^gorun: deadlock: .*cycle: 0 -> 1 -> 0`, j.Wait().Stderr)
	})
}

// hoarder has rank 2 keep the lock on rank 1's part while it waits for rank 0, which wants that lock.
func hoarder(c *mpi.Comm, _ marks) error {
	w, err := mpi.AllocWindow[byte](c, 1)
	if err == nil && c.Rank() == 2 {
		err = w.Lock(1, mpi.Shared)
	}
	if err = errors.Join(err, c.Barrier()); err != nil {
		return err
	}
	if c.Rank() == 0 {
		return w.Lock(1, mpi.Exclusive)
	}
	return second(mpi.Recv[byte](c, nil, 0, 0))
}

func TestADeadlockOverALockNamesItsHolder(t *testing.T) {
	on(t, transports[:2], func(t *testing.T, transport string) {
		j := three(t, "hoarder", transport, "--deadlock-after", "500ms", "--on-deadlock", "abort", "--timeout", "1m")
		report := j.Wait().Stderr
		assert.Regexp(t, `rank 0: Lock at .*: waits for the lock on rank 1, held by rank 2\n`, report)
		assert.Contains(t, report, "cycle: 0 -> 2 -> 0\n")
	})
}

// listener has a goroutine wait for any rank, and stops it once the only other rank has sent its last message.
func listener(c *mpi.Comm, _ marks) error {
	const last, quit = 0, 1
	if c.Rank() == 1 {
		time.Sleep(2 * pause)
		return mpi.Send[byte](c, nil, 0, last)
	}
	stopped := make(chan error, 1)
	go func() { stopped <- second(mpi.Recv[byte](c, nil, mpi.AnySource, quit)) }()
	time.Sleep(pause)
	return errors.Join(second(mpi.Recv[byte](c, nil, 1, last)), mpi.Send[byte](c, nil, 0, quit), <-stopped)
}

func TestAListenerMayOutlastTheOtherRanks(t *testing.T) {
	on(t, fabrics, func(t *testing.T, fabric string) {
		j := emulate(t, "listener", fabric, 2)
		j.Release()
		assert.Empty(t, j.succeeds())
	})
}
