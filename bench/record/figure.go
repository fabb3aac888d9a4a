package record

import (
	"cmp"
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

// CliffFactor is how much longer than the next larger size a size must take to be a Cliff.
const CliffFactor = 1.3

// A Cliff is a size at which a contender is slower than at the next larger one.
type Cliff struct {
	Case
	Larger    Size
	Contender string
	Factor    float64
}

// Cliffs returns those of Weft's contenders that exceed CliffFactor and the spread, the steepest first.
func (s *Stage) Cliffs() []Cliff {
	moods := moods(s.Rows)
	var cliffs []Cliff
	for i := 1; i < len(s.Rows); i++ {
		small, large := s.Rows[i-1], s.Rows[i]
		for _, c := range s.Contenders {
			if c.Peer || small.Test != large.Test || small.Batches[c.Name] == nil || large.Batches[c.Name] == nil {
				continue
			}
			f, fair := alike(moods, small.Batches[c.Name], large.Batches[c.Name])
			if factor := f[0].Median / f[1].Median; fair && factor > CliffFactor && f[0].Low > f[1].High {
				cliffs = append(cliffs, Cliff{small.Case, large.Bytes, c.Name, factor})
			}
		}
	}
	slices.SortStableFunc(cliffs, func(a, b Cliff) int { return cmp.Compare(b.Factor, a.Factor) })
	return cliffs
}

// A Change is one contender's figures for one case, in two runs.
type Change struct {
	Case
	Contender string
	Old, New  Figure
	Fair      bool
}

// Speedup is the old time over the new.
func (c Change) Speedup() float64 { return c.Old.Median / c.New.Median }

// Clear reports whether the two figures are from one mood, and their quartiles do not overlap.
func (c Change) Clear() bool { return c.Fair && (c.New.High < c.Old.Low || c.Old.High < c.New.Low) }

// Since returns the changes in all that both stages measured.
func (s *Stage) Since(old *Stage) []Change {
	moods := moods(slices.Concat(old.Rows, s.Rows))
	before := map[Case]Row{}
	for _, row := range old.Rows {
		before[row.Case] = row
	}
	var changes []Change
	for _, row := range s.Rows {
		for _, c := range s.Contenders {
			if was, is := before[row.Case].Batches[c.Name], row.Batches[c.Name]; was != nil && is != nil {
				f, fair := alike(moods, was, is)
				changes = append(changes, Change{row.Case, c.Name, f[0], f[1], fair})
			}
		}
	}
	return changes
}
