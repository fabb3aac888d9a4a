package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/weftmpi/weft/bench/record"
	"github.com/weftmpi/weft/internal/shell"
)

// listed is how many gaps and cliffs are shown.
const listed = 10

// A shortfall is a place where Weft could be faster, with the command that measures it again.
type shortfall struct {
	Ratio, What, Command string
	slowdown             float64
	series               string // the same for all sizes of a test
}

type shortfallList struct {
	Title string
	Items []shortfall
}

// shortfalls returns the worst rows against the peers, one for each test of a stage, and the steepest cliffs.
func shortfalls(run *record.Run) (lists []shortfallList) {
	var gaps, cliffs []shortfall
	for _, s := range run.Stages {
		again := func(contender string, c record.Case, more ...string) string {
			words := []string{"--transports", contender, "--tests", c.Test}
			if c.Bytes > 0 {
				words = append(words, "--sizes", strings.Join(append([]string{c.Bytes.String()}, more...), ","))
			}
			return "weftbench " + s.Flags + " " + shell.Quote(words...)
		}
		for _, l := range s.Lines() {
			if l.Fair && l.Speedup > 0 && l.Speedup < 1 {
				what := fmt.Sprintf("%v, %v, against %s", l.Case, s, l.Peer)
				gaps = append(gaps, shortfall{times(l.Speedup), what, again(s.Subject(), l.Case) + " --peers", 1 / l.Speedup, s.String() + l.Test})
			}
		}
		for _, c := range s.Cliffs() {
			what := fmt.Sprintf("%v against %v, %v, %s", c.Case, c.Larger, s, c.Contender)
			cliffs = append(cliffs, shortfall{times(c.Factor), what, again(c.Contender, c.Case, c.Larger.String()), c.Factor, what})
		}
	}
	for _, list := range []shortfallList{
		{"Where Weft is furthest behind a peer", gaps},
		{fmt.Sprintf("Sizes that take over %v times as long as the next larger", record.CliffFactor), cliffs},
	} {
		slices.SortStableFunc(list.Items, func(a, b shortfall) int { return cmp.Compare(b.slowdown, a.slowdown) })
		seen := map[string]bool{}
		list.Items = slices.DeleteFunc(list.Items, func(item shortfall) bool {
			defer func() { seen[item.series] = true }()
			return seen[item.series]
		})
		if list.Items = list.Items[:min(len(list.Items), listed)]; len(list.Items) > 0 {
			lists = append(lists, list)
		}
	}
	return lists
}
