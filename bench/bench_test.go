package bench

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/weftmpi/weft/bench/record"
	"github.com/weftmpi/weft/mpi"
	"github.com/weftmpi/weft/mpi/mpitest"
)

// cases returns every test that runs on that many ranks, at sizes that divide unevenly among them.
func cases(ranks int) (list []record.Case) {
	for _, t := range Tests() {
		if t.prepare != nil && (ranks == 2 || !t.Pair()) {
			for _, size := range t.Sizes([]record.Size{8, 88, 768}) {
				list = append(list, record.Case{Test: t.Name, Bytes: size})
			}
		}
	}
	return list
}

// Each rank is the root once. There is no warm-up, since on busy cores every step can cost a time slice.
func TestEveryCasePassesItsChecks(t *testing.T) {
	for _, ranks := range []int{2, 3, 6} {
		mpitest.Run(t, ranks, func(t testing.TB, world *mpi.Comm) {
			for _, c := range cases(ranks) {
				test, _ := testOf(c)
				r := newRank(world, c)
				w, err := test.prepare(r)
				require.NoError(t, err, c)
				require.NoError(t, optional(w.settle), c)
				seconds, err := r.batch(w, ranks, test.gauge)
				require.NoError(t, err, c)
				assert.Positive(t, seconds, c)
				require.NoError(t, optional(w.close), c)
			}
		})
	}
}

func TestATurnPrintsTheBatchesOfEachGaugeInOrder(t *testing.T) {
	turn := Turn{Batch: time.Microsecond, Batches: 2}
	var printed, want []record.Case
	for _, name := range []string{"latency", "latency-p99", "cpu", "get", "bcast"} {
		c := record.Case{Test: name, Bytes: 88}
		turn.Cases, want = append(turn.Cases, c), append(want, c, c)
	}
	var out strings.Builder
	mpitest.Run(t, 2, func(t testing.TB, world *mpi.Comm) { require.NoError(t, turn.Run(world, &out)) })
	for line := range strings.Lines(out.String()) {
		c, _, ok := ParseBatch(line)
		require.True(t, ok, line)
		printed = append(printed, c)
	}
	assert.Equal(t, want, printed)
}

// A rank that is out of step sends and expects other values, as it would if a library delivered stale data.
func TestCollectivesNoticeWrongData(t *testing.T) {
	for _, test := range Tests() {
		// Barriers carry no data, and after a wrong value the two ranks of the rest stop at different calls.
		if test.Group != collectives && test.Group != nonBlocking && test.Group != kernels || test.sizes.unit == 0 || test.Name == "heat" {
			continue
		}
		mpitest.Run(t, 2, func(t testing.TB, world *mpi.Comm) {
			r := &rank{world: world, self: world.Rank(), size: 2, n: 16, step: 1 + 2*world.Rank()}
			w, err := test.prepare(r)
			require.NoError(t, err)
			err = w.step()
			noticed, errOr := mpi.AllreduceValue(world, err != nil && strings.Contains(err.Error(), "wrong data"), mpi.Or)
			require.NoError(t, errOr)
			assert.True(t, noticed, test.Name)
		})
	}
}

func TestChecksLookAtEveryCacheLine(t *testing.T) {
	b := blocks{offset: 3, count: 4, length: 20, stride: 32}
	x := make([]float64, 200)
	for block := range b.count {
		for i := 0; i < b.length; i += line {
			b.stamp(x, 7)
			require.NoError(t, b.check(x, 7))
			at := b.offset + block*b.stride
			require.NoError(t, check(x[at:at+b.length], 7+at))
			x[at+i]++
			assert.ErrorContains(t, b.check(x, 7), "wrong data")
			assert.ErrorContains(t, check(x[at:at+b.length], 7+at), "wrong data")
		}
	}
}

func TestPercentile(t *testing.T) {
	ends := func() (ends []time.Duration) {
		for length, end := 101*time.Second, time.Duration(0); length > 0; length -= time.Second {
			end += length
			ends = append(ends, end)
		}
		return ends
	}
	assert.InDelta(t, 51, percentile(ends(), 50), 0)
	assert.InDelta(t, 100, percentile(ends(), 99), 0)
}

func TestProbeAccompaniesEachBatch(t *testing.T) {
	turn := Turn{Batches: 3, Probe: filepath.Join(t.TempDir(), "probe"), Cases: []record.Case{{Test: "barrier"}}}
	require.NoError(t, os.WriteFile(turn.Probe, make([]byte, ProbeFileSize), 0o600))
	var out strings.Builder
	mpitest.Run(t, 3, func(t testing.TB, world *mpi.Comm) { require.NoError(t, turn.Run(world, &out)) })
	require.Equal(t, 3, strings.Count(out.String(), "\n"))
	for line := range strings.Lines(out.String()) {
		_, b, _ := ParseBatch(line)
		assert.Positive(t, b.Probe, line)
	}
}

func TestUnknownCasesAreRefused(t *testing.T) {
	for _, c := range []record.Case{{Test: "none"}, {Test: Startup}, {Test: "bcast"}, {Test: "bcast", Bytes: 2 * MaxBytes}, {Test: "latency", Bytes: 8}} {
		mpitest.Run(t, 1, func(t testing.TB, world *mpi.Comm) {
			assert.ErrorContains(t, Turn{Cases: []record.Case{c}}.Run(world, nil), "no such case")
		})
	}
}

func TestSelect(t *testing.T) {
	tests, err := Select([]string{"kernels", "latency", "cg"})
	require.NoError(t, err)
	var names []string
	for _, test := range tests {
		names = append(names, test.Name)
	}
	assert.Equal(t, []string{"latency", "cg", "ft", "heat"}, names)
	_, err = Select([]string{"latancy"})
	assert.ErrorContains(t, err, `"latancy": there are messages, latency,`)
}

func TestEveryTestIsDocumentedAndTakesItsUsualSizes(t *testing.T) {
	manual, err := os.ReadFile("../docs/benchmarks.md")
	require.NoError(t, err)
	for _, test := range Tests() {
		assert.True(t, strings.Contains(string(manual), "`"+test.Name+"`"), test.Name)
		assert.Equal(t, test.Sizes(nil), test.Sizes(test.Sizes(nil)), test.Name)
	}
}

func FuzzParseTurn(f *testing.F) {
	f.Add("1500 3 - latency:8 barrier:0")
	f.Add("0 0 /tmp/probe")
	f.Add("1 x - a:-1")
	f.Fuzz(func(t *testing.T, line string) {
		if turn, err := ParseTurn(strings.Fields(line)); err == nil && turn.Batch%time.Microsecond == 0 {
			again, err := ParseTurn(turn.Args())
			require.NoError(t, err)
			assert.Equal(t, turn, again)
		}
	})
}

func FuzzParseBatch(f *testing.F) {
	for _, seed := range []string{"latency:8 1.2e-07 5e-08\n", "a:8 NaN 0", "a:8 Inf 1", "[host:12] 1 2", "a:1 0 0", ""} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, line string) {
		if _, b, ok := ParseBatch(line); ok {
			assert.True(t, b.Seconds > 0 && b.Seconds-b.Seconds == 0 && b.Probe >= 0, b)
		}
	})
}
