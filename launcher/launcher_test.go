package launcher

import (
	"fmt"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/weftmpi/weft/internal/control"
	"github.com/weftmpi/weft/launcher/agent"
)

func TestMergingKeepsEveryRanksLines(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		rapid.SyncTest(t, func(t *rapid.T) {
			var out strings.Builder
			m := newMerger(&out, true)
			var want [3]string
			for range rapid.IntRange(0, 30).Draw(t, "writes") {
				rank, piece := rapid.IntRange(0, 2).Draw(t, "rank"), rapid.StringMatching("[ab\n]{1,4}").Draw(t, "piece")
				want[rank] += piece
				require.NoError(t, m.write(rank, []byte(piece)))
				time.Sleep(time.Duration(rapid.IntRange(0, 60).Draw(t, "pause")) * time.Millisecond)
			}
			for rank := range want {
				want[rank] += "\n"
				require.NoError(t, m.write(rank, []byte("\n")))
			}
			require.NoError(t, m.flush())
			var got [3]string
			for line := range strings.Lines(out.String()) {
				got[line[1]-'0'] += line[len("[0] "):]
			}
			assert.Equal(t, want, got)
		})
	})
}

func TestAnUnfinishedLineHoldsOthersBackOnlyForAWhile(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var out strings.Builder
		m := newMerger(&out, false)
		after := func(d time.Duration, rank int, text string) string {
			require.NoError(t, m.write(rank, []byte(text)))
			time.Sleep(d)
			m.mu.Lock()
			defer m.mu.Unlock()
			defer out.Reset()
			return out.String()
		}
		assert.Equal(t, "name? ", after(2*promptDelay, 0, "name? "))
		assert.Empty(t, after(maxHold/2, 1, "news\n"))
		assert.Equal(t, "\nnews\nmore\n", after(maxHold, 1, "more\n"))
		assert.Equal(t, "end", after(2*promptDelay, 2, "end"))
		assert.Empty(t, after(0, 2, ""))
		assert.Equal(t, "\nat once\n", after(0, 1, "at once\n"))
	})
}

func TestALongLineStaysWholeHoweverSlowlyItComes(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var out strings.Builder
		m, piece := newMerger(&out, false), strings.Repeat("x", bulk)
		for range 5 {
			require.NoError(t, m.write(0, []byte(piece)))
			time.Sleep(maxHold / 2)
			require.NoError(t, m.write(1, []byte("news\n")))
		}
		require.NoError(t, m.write(0, []byte("\n")))
		assert.Equal(t, strings.Repeat(piece, 5)+"\n"+strings.Repeat("news\n", 5), out.String())
	})
}

func TestADeathIsBlamedBeforeTheAbortThatItCaused(t *testing.T) {
	var v verdict
	v.hear(control.Message{Kind: control.Abort, Code: 1, Body: []byte("peer lost")}, "rank 0")
	v.hear(control.Message{Kind: agent.Failed, Code: 137, Body: []byte("died")}, "rank 1")
	v.hear(control.Message{Kind: agent.Failed, Code: 2, Body: []byte("panicked")}, "rank 2")
	assert.Equal(t, &Failure{137, "rank 1 died"}, v.result())
}

func TestProcessMapping(t *testing.T) {
	for want, hostOf := range map[string][]int{
		"(vector,(0,1,3))":         {0, 0, 0},
		"(vector,(0,2,2),(2,1,1))": {0, 0, 1, 1, 2},
		"(vector,(0,2,1),(0,1,1))": {0, 1, 0},
	} {
		assert.Equal(t, want, processMapping(hostOf), fmt.Sprint(hostOf))
	}
}
