// Package report shows a record.Run: as a table for a terminal, as CSV, as one HTML page and as an SVG plot.
// Text from a run stays text in each.
package report

import (
	"fmt"
	"io"

	"github.com/weftmpi/weft/bench/record"
)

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
