package record

import (
	"math"
	"slices"
)

// A Figure sums up batches, in seconds.
type Figure struct {
	Median    float64
	Low, High float64 // the quartiles
	Batches   int
}

func figureOf(batches []Batch) Figure {
	seconds := make([]float64, len(batches))
	for i, b := range batches {
		seconds[i] = b.Seconds
	}
	slices.Sort(seconds)
	at := func(quantile float64) float64 {
		whole, part := math.Modf(quantile * float64(len(seconds)-1))
		below, above := seconds[int(whole)], seconds[min(int(whole)+1, len(seconds)-1)]
		return below + part*(above-below)
	}
	return Figure{at(0.5), at(0.25), at(0.75), len(seconds)}
}

// Spread is half the distance between the quartiles, as a fraction of the median, all in the given unit.
func (f Figure) Spread(u Unit) float64 {
	return math.Abs(u.Of(f.High, 1)-u.Of(f.Low, 1)) / 2 / u.Of(f.Median, 1)
}

// A Line is a row's figures, by the name of the contender.
type Line struct {
	Case
	Figures map[string]Figure
	Fair    bool // the figures are from one mood of the machine
	Winner  string
	// Speedup is the time of Peer, the fastest one, over that of the stage's Subject. It is 0 without both.
	Speedup float64
	Peer    string
}

// Subject returns the contender that stands for Weft: the first, which has the default settings unless
// others were asked for.
func (s *Stage) Subject() string {
	if i := slices.IndexFunc(s.Contenders, func(c Contender) bool { return !c.Peer }); i >= 0 {
		return s.Contenders[i].Name
	}
	return ""
}

// Lines returns the figures of each row.
func (s *Stage) Lines() []Line {
	moods, subject := moods(s.Rows), s.Subject()
	lines := make([]Line, len(s.Rows))
	for i, row := range s.Rows {
		present := slices.DeleteFunc(slices.Clone(s.Contenders), func(c Contender) bool { return row.Batches[c.Name] == nil })
		var series [][]Batch
		for _, c := range present {
			series = append(series, row.Batches[c.Name])
		}
		figures, fair := alike(moods, series...)
		l := Line{Case: row.Case, Figures: map[string]Figure{}, Fair: fair}
		for j, c := range present {
			l.Figures[c.Name] = figures[j]
			if l.Winner == "" || figures[j].Median < l.Figures[l.Winner].Median {
				l.Winner = c.Name
			}
			if c.Peer && (l.Peer == "" || figures[j].Median < l.Figures[l.Peer].Median) {
				l.Peer = c.Name
			}
		}
		if own, ok := l.Figures[subject]; ok {
			l.Speedup = l.Figures[l.Peer].Median / own.Median
		}
		lines[i] = l
	}
	return lines
}

// GeometricMean is of the ratios that are not 0. It is 0 if all are.
func GeometricMean(ratios []float64) float64 {
	var sum, count float64
	for _, ratio := range ratios {
		if ratio > 0 {
			sum, count = sum+math.Log(ratio), count+1
		}
	}
	if count == 0 {
		return 0
	}
	return math.Exp(sum / count)
}
