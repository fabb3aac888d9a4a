package report

import (
	"encoding/csv"
	"io"
	"strconv"
	"strings"

	"github.com/weftmpi/weft/bench/record"
)

// CSV writes a line for each figure.
func CSV(w io.Writer, run *record.Run) error {
	rows := [][]string{{"where", "ranks", "test", "bytes", "contender", "value", "unit", "median_s", "low_s", "high_s", "batches", "same_mood"}}
	digits := func(v float64) string { return strconv.FormatFloat(v, 'g', 5, 64) }
	for _, s := range run.Stages {
		for _, l := range s.Lines() {
			unit := run.Unit(l.Test)
			for _, c := range s.Contenders {
				if f, ok := l.Figures[c.Name]; ok {
					rows = append(rows, []string{
						asText(s.Where), strconv.Itoa(s.Ranks), asText(l.Test), strconv.FormatInt(int64(l.Bytes), 10), asText(c.Name),
						digits(unit.Of(f.Median, l.Bytes)), string(unit), digits(f.Median), digits(f.Low), digits(f.High),
						strconv.Itoa(f.Batches), strconv.FormatBool(l.Fair),
					})
				}
			}
		}
	}
	return csv.NewWriter(w).WriteAll(rows)
}

// asText keeps a spreadsheet from taking a cell for a formula.
func asText(cell string) string {
	if strings.IndexAny(strings.TrimSpace(cell), "=+-@") == 0 {
		return "'" + cell
	}
	return cell
}
