// Package report shows a record.Run: as a table for a terminal, as CSV, as one HTML page and as an SVG plot.
// Text from a run stays text in each.
package report

import (
	"cmp"
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"
	"text/tabwriter"
	"unicode"

	"github.com/weftmpi/weft/bench/launch"
	"github.com/weftmpi/weft/bench/record"
)

// listed is how many gaps and cliffs are shown.
const listed = 10

// unfairMark follows a case whose figures are not from one mood.
const unfairMark = "~"

const legend = "Medians, ± half the distance between the quartiles. " + unfairMark +
	" marks a row whose contenders met the machine in different moods."

// number shows three significant digits, and never an exponent.
func number(v float64) string {
	return strconv.FormatFloat(v, 'f', max(0, 2-int(math.Floor(math.Log10(v)))), 64)
}

func times(ratio float64) string {
	if ratio == 0 {
		return ""
	}
	return fmt.Sprintf("%.2fx", ratio)
}

func spread(f record.Figure, u record.Unit) string { return fmt.Sprintf("±%.0f%%", 100*f.Spread(u)) }

// plain keeps text from steering a terminal.
func plain(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return ' '
		}
		return r
	}, text)
}

func sizeLabel(c record.Case, fair bool) string {
	label := ""
	if c.Bytes > 0 {
		label = c.Bytes.String()
	}
	if !fair {
		label += unfairMark
	}
	return label
}

// printer gathers text, in which consecutive lines with tabs form a table.
type printer struct {
	text  strings.Builder
	table *tabwriter.Writer
}

func newPrinter() *printer {
	p := &printer{}
	p.table = tabwriter.NewWriter(&p.text, 0, 0, 2, ' ', 0)
	return p
}

func (p *printer) line(cells ...string) {
	for i, cell := range cells {
		cells[i] = plain(cell)
	}
	fmt.Fprintln(p.table, strings.Join(cells, "\t"))
}

func (p *printer) heading(text string) {
	p.line()
	p.line(text)
}

func (p *printer) writeTo(w io.Writer) error {
	p.table.Flush()
	var trimmed strings.Builder
	for line := range strings.Lines(p.text.String()) {
		trimmed.WriteString(strings.TrimRight(line, " \n") + "\n")
	}
	_, err := io.WriteString(w, trimmed.String())
	return err
}

// Table writes the run for a terminal.
func Table(w io.Writer, run *record.Run) error {
	p := newPrinter()
	if len(run.Stages) > 0 {
		p.line(run.Machine.String())
		p.line(legend + " * marks the best.")
	}
	for _, s := range run.Stages {
		p.heading(s.String())
		lines := s.Lines()
		head := []string{"test", "size", "unit"}
		for _, c := range s.Contenders {
			head = append(head, c.Name)
		}
		overall := verdict(s, lines)
		if overall != "" {
			head = append(head, "speed-up")
		}
		p.line(head...)
		for _, l := range lines {
			p.line(tableRow(s, l, run.Unit(l.Test))...)
		}
		if overall != "" {
			p.line(overall)
		}
	}
	for _, list := range shortfalls(run) {
		p.heading(list.Title)
		for _, item := range list.Items {
			p.line(item.Ratio, item.What, item.Command)
		}
	}
	if len(run.Notes) > 0 {
		p.heading("Notes")
	}
	for _, note := range run.Notes {
		p.line("- " + note)
	}
	return p.writeTo(w)
}

func tableRow(s *record.Stage, l record.Line, unit record.Unit) []string {
	cells := []string{l.Test, sizeLabel(l.Case, l.Fair), string(unit)}
	for _, c := range s.Contenders {
		f, ok := l.Figures[c.Name]
		if !ok {
			cells = append(cells, fmt.Sprintf("%7s", "-"))
			continue
		}
		mark := " "
		if c.Name == l.Winner && len(l.Figures) > 1 {
			mark = "*"
		}
		cells = append(cells, fmt.Sprintf("%7s%s%s", number(unit.Of(f.Median, l.Bytes)), mark, spread(f, unit)))
	}
	return append(cells, times(l.Speedup))
}

// verdict sums up how Weft did against the peers. It is empty without them.
func verdict(s *record.Stage, lines []record.Line) string {
	var speedups []float64
	ahead := 0
	for _, l := range lines {
		if l.Speedup > 0 {
			speedups = append(speedups, l.Speedup)
		}
		if l.Speedup > 1 {
			ahead++
		}
	}
	if len(speedups) == 0 {
		return ""
	}
	return fmt.Sprintf("Speed-up is the fastest peer's time over that of %s. Its geometric mean is %s, and %s is ahead in %d of %d rows.",
		s.Subject(), times(record.GeometricMean(speedups)), s.Subject(), ahead, len(speedups))
}

// A shortfall is a place where Weft could be faster, with the command that measures it again.
type shortfall struct {
	Ratio, What, Command string
	slowdown             float64
}

type shortfallList struct {
	Title string
	Items []shortfall
}

// shortfalls returns the worst rows against the peers, and the steepest cliffs.
func shortfalls(run *record.Run) (lists []shortfallList) {
	var gaps, cliffs []shortfall
	for _, s := range run.Stages {
		again := func(contender string, c record.Case, more ...string) string {
			words := []string{"--transports", contender, "--tests", c.Test}
			if c.Bytes > 0 {
				words = append(words, "--sizes", strings.Join(append([]string{c.Bytes.String()}, more...), ","))
			}
			return "weftbench " + s.Flags + " " + launch.Quote(words...)
		}
		for _, l := range s.Lines() {
			if l.Fair && l.Speedup > 0 && l.Speedup < 1 {
				what := fmt.Sprintf("%v, %v, against %s", l.Case, s, l.Peer)
				gaps = append(gaps, shortfall{times(l.Speedup), what, again(s.Subject(), l.Case) + " --peers", 1 / l.Speedup})
			}
		}
		for _, c := range s.Cliffs() {
			what := fmt.Sprintf("%v against %v, %v, %s", c.Case, c.Larger, s, c.Contender)
			cliffs = append(cliffs, shortfall{times(c.Factor), what, again(c.Contender, c.Case, c.Larger.String()), c.Factor})
		}
	}
	for _, list := range []shortfallList{
		{"Where Weft is furthest behind a peer", gaps},
		{fmt.Sprintf("Sizes that take over %v times as long as the next larger", record.CliffFactor), cliffs},
	} {
		slices.SortStableFunc(list.Items, func(a, b shortfall) int { return cmp.Compare(b.slowdown, a.slowdown) })
		if list.Items = list.Items[:min(len(list.Items), listed)]; len(list.Items) > 0 {
			lists = append(lists, list)
		}
	}
	return lists
}
