package record

import (
	"cmp"
	"slices"
)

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
