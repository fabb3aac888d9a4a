package report

import (
	_ "embed" // the templates
	"fmt"
	"html/template"
	"io"
	"slices"
	"strings"

	"github.com/weftmpi/weft/bench/record"
)

const dateLayout = "2006-01-02 15:04 MST"

//go:embed page.html
var pageSource string

// templates parses at each use: at start-up it would slow every rank.
func templates() *template.Template { return template.Must(template.New("page").Parse(pageSource)) }

type page struct {
	*record.Run
	Date, Legend string
	Sections     []section
	Shortfalls   []shortfallList
}

type section struct {
	*record.Stage
	Verdict string
	Cards   []card
}

// A card shows one test on one stage. Its table has a column for each size.
type card struct {
	record.Test
	Plot              *plot // nil for a single size
	Sizes             []string
	Rows              []cardRow
	Winners, Speedups []string
}

type cardRow struct {
	Name  string
	Cells []cell
}

type cell struct {
	Value, Spread string
	Best          bool
}

// byTest returns the lines of each test.
func byTest(lines []record.Line) map[string][]record.Line {
	groups := map[string][]record.Line{}
	for _, l := range lines {
		groups[l.Test] = append(groups[l.Test], l)
	}
	return groups
}

func plottable(lines []record.Line) bool {
	return len(lines) > 1 && !slices.ContainsFunc(lines, func(l record.Line) bool { return l.Bytes == 0 })
}

// HTML writes a page that needs no other file, and runs no script.
func HTML(w io.Writer, run *record.Run) error {
	p := page{Run: run, Date: run.Started.Format(dateLayout), Legend: legend, Shortfalls: shortfalls(run)}
	for _, s := range run.Stages {
		lines := s.Lines()
		sec, groups := section{Stage: s, Verdict: verdict(s, lines)}, byTest(lines)
		var single []card // they are shorter, so they come together at the end
		for _, test := range run.Tests {
			if lines := groups[test.Name]; plottable(lines) {
				c, drawn := newCard(test, s, lines), newPlot(test, s, lines)
				c.Plot = &drawn
				sec.Cards = append(sec.Cards, c)
			} else if len(lines) > 0 {
				single = append(single, newCard(test, s, lines))
			}
		}
		sec.Cards = append(sec.Cards, single...)
		p.Sections = append(p.Sections, sec)
	}
	return templates().Execute(w, p)
}

func newCard(test record.Test, s *record.Stage, lines []record.Line) card {
	c := card{Test: test}
	for _, l := range lines {
		c.Sizes, c.Winners, c.Speedups = append(c.Sizes, sizeLabel(l.Case, l.Fair)), append(c.Winners, l.Winner), append(c.Speedups, times(l.Speedup))
	}
	if strings.Join(c.Speedups, "") == "" {
		c.Speedups = nil
	}
	for _, contender := range s.Contenders {
		row := cardRow{contender.Name, make([]cell, len(lines))}
		for i, l := range lines {
			if f, ok := l.Figures[contender.Name]; ok {
				row.Cells[i] = cell{number(test.Unit.Of(f.Median, l.Bytes)), spread(f, test.Unit), l.Winner == contender.Name}
			}
		}
		if slices.ContainsFunc(row.Cells, func(c cell) bool { return c.Value != "" }) {
			c.Rows = append(c.Rows, row)
		}
	}
	return c
}

// SVG writes one plot. Which is the name of a test, or TEST@N for the run's Nth stage. Otherwise it takes the
// first stage and test that have several sizes.
func SVG(w io.Writer, run *record.Run, which string) error {
	name, stage, _ := strings.Cut(which, "@")
	for i, s := range run.Stages {
		groups := byTest(s.Lines())
		for _, test := range run.Tests {
			if (name == "" || name == test.Name) && (stage == "" || stage == fmt.Sprint(i+1)) && plottable(groups[test.Name]) {
				return templates().ExecuteTemplate(w, "plot", newPlot(test, s, groups[test.Name]))
			}
		}
	}
	return fmt.Errorf("nothing to plot for %.40q: want TEST or TEST@STAGE, with several sizes, of the run's %d stages", which, len(run.Stages))
}
