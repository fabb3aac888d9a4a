package bulk

import (
	"bytes"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"
)

func TestCopyIsExactEitherWay(t *testing.T) {
	source := make([]byte, 3*minBytes+line)
	_, _ = rand.NewChaCha8([32]byte{}).Read(source)
	rapid.Check(t, func(t *rapid.T) {
		w := Writer{copies: rapid.UintRange(period-4, period).Draw(t, "copies"), lead: rapid.IntRange(0, 1).Draw(t, "lead")}
		src := source[rapid.IntRange(0, line).Draw(t, "from"):][:3*minBytes-rapid.IntRange(0, 3*minBytes).Draw(t, "shortfall")]
		to := rapid.IntRange(0, line).Draw(t, "to")
		got, want := make([]byte, len(source)+line), make([]byte, len(source)+line)
		w.Copy(got[to:], src)
		copy(want[to:], src)
		require.True(t, bytes.Equal(want, got))
	})
}

func TestOneOddTimingChangesNothing(t *testing.T) {
	w := Writer{cached: 100}
	for i, step := range []struct {
		bypassed time.Duration
		bypasses bool
	}{{90, false}, {50, false}, {50, true}, {50, true}, {50, true}, {900, true}, {900, false}} {
		w.judge(step.bypassed)
		require.Equal(t, step.bypasses, w.lead > 0, i)
	}
}
