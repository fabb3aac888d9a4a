package record

import "slices"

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
