package report

import (
	"errors"
	"fmt"
	"io"

	"github.com/weftmpi/weft/bench/record"
)

// Comparison writes, for a terminal, how each figure that is in both runs has changed.
func Comparison(w io.Writer, old, recent *record.Run) error {
	p := newPrinter()
	p.line("old:", old.Started.Format(dateLayout), old.Machine.String())
	p.line("new:", recent.Started.Format(dateLayout), recent.Machine.String())
	p.line("Speed-up is the old time over the new. It is called faster or slower if the quartiles do not overlap. " +
		unfairMark + " marks different moods of the machine.")
	before := map[string]*record.Stage{}
	for _, s := range old.Stages {
		before[s.String()] = s
	}
	common := false
	for _, s := range recent.Stages {
		var changes []record.Change
		if was := before[s.String()]; was != nil {
			changes = s.Since(was)
		}
		if len(changes) == 0 {
			p.heading(s.String() + ": nothing in common with the old run")
			continue
		}
		common = true
		p.heading(s.String())
		p.line("test", "size", "unit", "contender", "old", "new", "speed-up", "")
		speedups := map[string][]float64{}
		for _, c := range changes {
			unit := recent.Unit(c.Test)
			figure := func(f record.Figure) string { return number(unit.Of(f.Median, c.Bytes)) + " " + spread(f, unit) }
			p.line(c.Test, sizeLabel(c.Case, c.Fair), string(unit), c.Contender, figure(c.Old), figure(c.New), times(c.Speedup()), direction(c))
			speedups[c.Contender] = append(speedups[c.Contender], c.Speedup())
		}
		for _, c := range s.Contenders {
			if list := speedups[c.Name]; list != nil {
				p.line(fmt.Sprintf("%s: geometric mean %s over %d rows", c.Name, times(record.GeometricMean(list)), len(list)))
			}
		}
	}
	if !common {
		return errors.New("the two runs have no test, size, contender and stage in common")
	}
	return p.writeTo(w)
}

func direction(c record.Change) string {
	switch {
	case !c.Clear():
		return ""
	case c.Speedup() > 1:
		return "faster"
	}
	return "slower"
}
