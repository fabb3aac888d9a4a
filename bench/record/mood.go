package record

import "slices"

// A mood is a state of the machine: a range of the probe. Batches compare fairly only within one.
type mood struct{ low, high float64 }

const (
	moodWidth = 2 // its highest probe over its lowest
	maxMoods  = 3
	// fewest is how many batches must stand for a contender in a mood, if it has that many at all.
	fewest = 2
)

// moods returns those in which the rows were measured, the commonest first.
func moods(rows []Row) []mood {
	var probes []float64
	for _, row := range rows {
		for _, batches := range row.Batches {
			for _, b := range batches {
				probes = append(probes, b.Probe)
			}
		}
	}
	slices.Sort(probes)
	var found []mood
	for len(probes) > 0 && len(found) < maxMoods {
		first, last, low := 0, 0, 0
		for high, probe := range probes {
			for probes[low]*moodWidth < probe {
				low++
			}
			if high-low > last-first {
				first, last = low, high
			}
		}
		found = append(found, mood{probes[first], probes[last]})
		probes = slices.Delete(probes, first, last+1)
	}
	return found
}

// alike returns a figure for each series, from the first mood that all have been in. If there is none, the
// figures are of all their batches, and fair is false.
func alike(moods []mood, series ...[]Batch) (figures []Figure, fair bool) {
	for _, m := range moods {
		figures = figures[:0]
		for _, batches := range series {
			within := slices.DeleteFunc(slices.Clone(batches), func(b Batch) bool { return b.Probe < m.low || b.Probe > m.high })
			if len(within) < min(fewest, len(batches)) {
				break
			}
			figures = append(figures, figureOf(within))
		}
		if len(figures) == len(series) {
			return figures, true
		}
	}
	figures = figures[:0]
	for _, batches := range series {
		figures = append(figures, figureOf(batches))
	}
	return figures, false
}
