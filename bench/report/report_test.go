package report

import (
	"bytes"
	"encoding/csv"
	"encoding/xml"
	"errors"
	"io"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/weftmpi/weft/bench/record"
)

// made returns a run in which Weft wins at 8 bytes, where it also has a cliff, and loses at 1 KiB.
func made(test, weft string) *record.Run {
	row := func(bytes record.Size, own, peer float64) record.Row {
		return record.Row{Case: record.Case{Test: test, Bytes: bytes}, Batches: map[string][]record.Batch{
			weft: {{Seconds: own}, {Seconds: own}}, "other-1.0": {{Seconds: peer}, {Seconds: peer}},
		}}
	}
	return &record.Run{
		Command: test, Notes: []string{weft + "\x1b[2J"}, Machine: record.Machine{Processor: weft},
		Tests: []record.Test{{Name: test, About: weft, Unit: record.Time}},
		Stages: []*record.Stage{{
			Where: "one host", Ranks: 2, Flags: "--local --ranks 2",
			Contenders: []record.Contender{{Name: weft, Command: test}, {Name: "other-1.0", Peer: true}},
			Rows:       []record.Row{row(8, 4e-6, 8e-6), row(record.KiB, 2e-6, 1e-6)},
		}},
	}
}

func render(t *testing.T, write func(io.Writer, *record.Run) error, run *record.Run) string {
	var out strings.Builder
	require.NoError(t, write(&out, run))
	return out.String()
}

func firstPlot(w io.Writer, run *record.Run) error { return SVG(w, run, "") }

func TestTable(t *testing.T) {
	text := render(t, Table, made("latency", "ships"))
	assert.Regexp(t, `latency +8B +µs +4\.00\*±0% +8\.00 ±0% +2\.00x\n`, text)
	assert.Regexp(t, `latency +1KiB +µs +2\.00 ±0% +1\.00\*±0% +0\.50x\n`, text)
	assert.Contains(t, text, "geometric mean is 1.00x, and ships is ahead in 1 of 2 rows")
	assert.Regexp(t, `0\.50x .* weftbench --local --ranks 2 --transports ships --tests latency --sizes 1KiB --peers\n`, text)
	assert.Regexp(t, `2\.00x  latency 8B against 1KiB.* --sizes 8B,1KiB\n`, text)
	assert.NotContains(t, text, "\x1b")
}

func TestATestIsListedOnceAtItsWorstSize(t *testing.T) {
	run := made("latency", "ships")
	run.Stages[0].Rows[0].Batches["other-1.0"] = []record.Batch{{Seconds: 3e-6}}
	gaps := shortfalls(run)[0].Items
	require.Len(t, gaps, 1)
	assert.Contains(t, gaps[0].What, "latency 1KiB")
}

func TestCSVKeepsTextAsText(t *testing.T) {
	rows, err := csv.NewReader(strings.NewReader(render(t, CSV, made(`=SUM(1,"2")`, " @ships")))).ReadAll()
	require.NoError(t, err)
	require.Len(t, rows, 5)
	assert.Equal(t, []string{"one host", "2", `'=SUM(1,"2")`, "8", "' @ships", "4", "µs", "4e-06", "4e-06", "4e-06", "2", "true"}, rows[1])
}

func TestPageIsSelfContainedAndKeepsTextAsText(t *testing.T) {
	page := render(t, HTML, made(`<b>"bold"</b>`, `a & <i>`))
	assert.Contains(t, page, "&lt;b&gt;&#34;bold&#34;&lt;/b&gt;")
	assert.Contains(t, page, "<th>winner</th><td>a &amp; &lt;i&gt;</td><td>other-1.0</td>")
	assert.NotRegexp(t, `<b>|<i>|<script|<link|src=|url\(|href="[^#]|ZgotmplZ`, page)
	assert.Equal(t, 2, strings.Count(page, "<polyline"))
}

func TestPlotIsLogLog(t *testing.T) {
	var svg struct {
		Groups []struct {
			Points []struct {
				Y   float64 `xml:"cy,attr"`
				Tip string  `xml:"title"`
			} `xml:"circle"`
		} `xml:"g"`
	}
	require.NoError(t, xml.Unmarshal([]byte(render(t, firstPlot, made("<t>", "a&b"))), &svg))
	y := map[string]float64{}
	for _, g := range svg.Groups {
		for _, p := range g.Points {
			y[p.Tip] = p.Y
		}
	}
	require.Len(t, y, 4)
	doubling := y["other-1.0, 1KiB: 1.00 µs ±0%"] - y["a&b, 1KiB: 2.00 µs ±0%"]
	assert.Positive(t, doubling)
	assert.InDelta(t, doubling, y["a&b, 8B: 4.00 µs ±0%"]-y["other-1.0, 8B: 8.00 µs ±0%"], 0.2)

	assert.NoError(t, SVG(io.Discard, made("t", "a"), "t@1"))
	assert.ErrorContains(t, SVG(io.Discard, made("t", "a"), "t@2"), "nothing to plot")
}

func TestComparison(t *testing.T) {
	recent := made("latency", "ships")
	recent.Stages[0].Rows[0].Batches["ships"] = []record.Batch{{Seconds: 1e-6}}
	var out strings.Builder
	require.NoError(t, Comparison(&out, made("latency", "ships"), recent))
	assert.Regexp(t, `latency +8B +µs +ships +4\.00 ±0% +1\.00 ±0% +4\.00x +faster\n`, out.String())
	assert.Contains(t, out.String(), "ships: geometric mean 2.00x over 2 rows")
	assert.ErrorContains(t, Comparison(&out, made("bcast", "ships"), recent), "in common")
}

// Whatever Parse accepts can be shown in every way.
func FuzzSavedRun(f *testing.F) {
	sample, err := os.ReadFile("../record/testdata/version1.json")
	require.NoError(f, err)
	f.Add(sample)
	var small bytes.Buffer
	require.NoError(f, made("t", "a").Write(&small))
	f.Add(small.Bytes())
	f.Add([]byte(`{"weftbench":1,"stages":[{"where":"w"}]}`))
	f.Fuzz(func(t *testing.T, data []byte) {
		if run, err := record.Parse(data); err == nil {
			require.NoError(t, errors.Join(Table(io.Discard, run), CSV(io.Discard, run), HTML(io.Discard, run)))
			_ = Comparison(io.Discard, run, run) // a run without rows has nothing in common with itself
		}
	})
}
