package record

import (
	"bytes"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"
)

const sample = "testdata/version1.json"

func TestVersion1StillOpens(t *testing.T) {
	run, err := Load(sample)
	require.NoError(t, err)
	assert.Equal(t, 1, run.Version)
	require.Len(t, run.Stages, 2)
	assert.Equal(t, "2 ranks on 2 emulated hosts", run.Stages[1].String())
	assert.Equal(t, Bandwidth, run.Unit("bandwidth"))
	first := run.Stages[0].Lines()[0]
	assert.Equal(t, Case{"latency", 8}, first.Case)
	assert.Len(t, first.Figures, len(run.Stages[0].Contenders))
	assert.Positive(t, first.Speedup)
}

func TestSavedRunReadsBackAfterAnEditorHasSavedIt(t *testing.T) {
	run, err := Load(sample)
	require.NoError(t, err)
	var saved bytes.Buffer
	require.NoError(t, run.Write(&saved))
	again, err := Parse([]byte("\uFEFF" + strings.ReplaceAll(saved.String(), "\n", "\r\n")))
	require.NoError(t, err)
	assert.Equal(t, run, again)
}

func TestBadFilesAreExplained(t *testing.T) {
	stage := func(rows string) string {
		return `{"weftbench":1,"tests":[{"name":"t","unit":"GB/s"}],"stages":[{"where":"w","contenders":[{"name":"a"}],"rows":[` + rows + `]}]}`
	}
	for text, want := range map[string]string{
		``:                                       "not a run",
		`{"name":"other"}`:                       "no \"weftbench\" version",
		`{"weftbench":2,"stages":"new"}`:         "version 2 of the format",
		`{"weftbench":1,"stages":[null]}`:        "stage 1",
		`{"weftbench":1,"tests":[{"name":"t"}]}`: "known unit",
		stage(`{"test":"u","bytes":8,"batches":{"a":[{"s":1}]}}`): "listed test",
		stage(`{"test":"t","bytes":0,"batches":{"a":[{"s":1}]}}`): "a size",
		stage(`{"test":"t","bytes":8,"batches":{"b":[{"s":1}]}}`): "listed contender",
		stage(`{"test":"t","bytes":8,"batches":{"a":[{"s":0}]}}`): "positive times",
	} {
		_, err := Parse([]byte(text))
		assert.ErrorContains(t, err, want, text)
	}
	huge := filepath.Join(t.TempDir(), "huge")
	require.NoError(t, os.WriteFile(huge, nil, 0o600))
	require.NoError(t, os.Truncate(huge, int64(maxFile)+1))
	_, err := Load(huge)
	assert.ErrorContains(t, err, "at most 256MiB")
}

func batches(probe float64, seconds ...float64) (list []Batch) {
	for _, s := range seconds {
		list = append(list, Batch{s, probe})
	}
	return list
}

const near, far = 50e-9, 250e-9

var contenders = []Contender{{Name: "weft"}, {Name: "peer", Peer: true}}

func row(bytes Size, weft, peer []Batch) Row {
	return Row{Case{"t", bytes}, map[string][]Batch{"weft": weft, "peer": peer}}
}

func TestContendersAreComparedInOneMood(t *testing.T) {
	s := Stage{Contenders: contenders, Rows: []Row{
		// Over all its batches Weft would seem the slower.
		row(8, slices.Concat(batches(far, 5, 5, 5), batches(near, 1, 1)), batches(1.3*near, 2, 2, 2, 2, 2, 2, 2, 2)),
		row(16, batches(far, 5, 5), slices.Concat(batches(far, 4, 4), batches(near, 1, 1, 1))),
		row(32, batches(far, 5, 5), batches(near, 2, 2)),
	}}
	type outcome struct {
		fair    bool
		winner  string
		speedup float64
	}
	var got []outcome
	for _, l := range s.Lines() {
		got = append(got, outcome{l.Fair, l.Winner, l.Speedup})
	}
	assert.Equal(t, []outcome{{true, "weft", 2}, {true, "peer", 0.8}, {false, "peer", 0.4}}, got)
}

func TestCliffsNeedOneMoodAndAClearStep(t *testing.T) {
	peer := batches(near, 1)
	s := Stage{Contenders: contenders, Rows: []Row{
		row(8, batches(far, 20, 20), batches(near, 9)),
		row(16, batches(near, 4, 4), peer),
		row(32, batches(near, 2, 2), peer),
		row(64, batches(near, 1.8, 1.8), peer),
		row(128, batches(near, 1, 1, 5), peer),
	}}
	assert.Equal(t, []Cliff{{Case{"t", 16}, 32, "weft", 2}}, s.Cliffs())
}

func TestChangesBetweenRuns(t *testing.T) {
	old := Stage{Contenders: contenders, Rows: []Row{row(8, batches(near, 4, 4), batches(near, 1, 2, 3)), row(16, batches(far, 4), nil)}}
	recent := Stage{Contenders: contenders, Rows: []Row{row(8, batches(near, 2, 2), batches(near, 1, 1.9, 3)), row(16, batches(near, 1), batches(near, 1))}}
	changes := recent.Since(&old)
	require.Len(t, changes, 3)
	assert.InDelta(t, 2, changes[0].Speedup(), 0)
	assert.Equal(t, []bool{true, false, false}, []bool{changes[0].Clear(), changes[1].Clear(), changes[2].Clear()})
}

func TestFigures(t *testing.T) {
	f := figureOf(batches(0, 5, 1, 4, 2, 3))
	assert.Equal(t, Figure{3, 2, 4, 5}, f)
	assert.InDelta(t, 1.0/3, f.Spread(Time), 1e-12)
	assert.InDelta(t, 3.0/8, f.Spread(Rate), 1e-12)
	assert.InDelta(t, 4, GeometricMean([]float64{2, 0, 8}), 1e-12)
	for unit, want := range map[Unit]float64{Time: 2, Bandwidth: 0.5, Rate: 0.5, Cost: 2000} {
		assert.InDelta(t, want, unit.Of(2e-6, 1000), 1e-9, unit)
	}
}

func TestParseSizes(t *testing.T) {
	sizes, err := ParseSizes([]string{"1M", " 2 KiB", "512..4k", "24B"}, MiB)
	require.NoError(t, err)
	assert.Equal(t, []Size{24, 512, KiB, 2 * KiB, 4 * KiB, MiB}, sizes)
	for _, bad := range []string{"", "0", "12", "-8", "2M", "1.5K", "8X", "64..8", "8..", "99999999999999999999"} {
		_, err := ParseSizes([]string{bad}, MiB)
		assert.ErrorContains(t, err, "multiple of 8", bad)
	}
	rapid.Check(t, func(t *rapid.T) {
		size := Size(8) * Size(rapid.IntRange(1, 999).Draw(t, "words")) << rapid.IntRange(0, 18).Draw(t, "shift")
		sizes, err := ParseSizes([]string{size.String()}, size)
		require.NoError(t, err)
		require.Equal(t, []Size{size}, sizes)
	})
}

func FuzzParseSizes(f *testing.F) {
	f.Add("8,4K,1MiB")
	f.Add("8..4294967295m")
	f.Fuzz(func(t *testing.T, text string) {
		sizes, _ := ParseSizes(strings.Split(text, ","), MiB)
		for _, s := range sizes {
			assert.True(t, s > 0 && s <= MiB && s%8 == 0, s)
		}
	})
}
