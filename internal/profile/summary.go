package profile

import (
	"cmp"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
	"text/tabwriter"
	"time"

	"github.com/weftmpi/weft/internal/diagnose"
	"github.com/weftmpi/weft/transport"
)

// spread is one time on every rank.
type spread []time.Duration

func (s spread) mean() time.Duration {
	var sum time.Duration
	for _, t := range s {
		sum += t
	}
	return sum / time.Duration(len(s))
}

// String gives the columns mean, least, most and imbalance.
func (s spread) String() string {
	least, most := slices.Min(s), slices.Max(s)
	return fmt.Sprintf("%v\t%v (%d)\t%v (%d)\t%.2f", brief(s.mean()), brief(least), slices.Index(s, least),
		brief(most), slices.Index(s, most), float64(most)/float64(max(s.mean(), 1)))
}

// brief keeps three or four digits.
func brief(t time.Duration) time.Duration {
	unit := time.Duration(1)
	for t/unit >= 2000 {
		unit *= 10
	}
	return t.Round(unit)
}

// Summarise writes the profile of a job.
func Summarise(w io.Writer, ranks []Rank) error {
	var out strings.Builder
	fmt.Fprintf(&out, "weft: profile of %d ranks over %v\n", len(ranks), brief(ranks[0].Elapsed))
	table := tabwriter.NewWriter(&out, 0, 0, 2, ' ', 0)
	writeCalls(table, ranks)
	fmt.Fprintln(table)
	writeTransports(table, ranks)
	_ = table.Flush() // it writes to memory
	_, err := io.WriteString(w, out.String())
	return err
}

func writeCalls(table io.Writer, ranks []Rank) {
	sums, times, outside := map[string]Total{}, map[string]spread{}, make(spread, len(ranks))
	for i, r := range ranks {
		outside[i] = r.Elapsed - r.Inside
		for name, t := range r.Totals {
			if times[name] == nil {
				times[name] = make(spread, len(ranks))
			}
			sum := sums[name]
			times[name][i], sums[name] = t.Time, Total{sum.Calls + t.Calls, sum.Bytes + t.Bytes, sum.Time + t.Time}
		}
	}
	fmt.Fprintln(table, "  call\tcount\tbytes\ttime per rank\tleast (rank)\tmost (rank)\timbalance")
	fmt.Fprintf(table, "  outside calls\t\t\t%v\n", outside)
	for _, name := range slices.SortedFunc(maps.Keys(sums), func(a, b string) int { return cmp.Compare(sums[b].Time, sums[a].Time) }) {
		fmt.Fprintf(table, "  %s\t%d\t%d\t%v\n", name, sums[name].Calls, sums[name].Bytes, times[name])
	}
}

func writeTransports(table io.Writer, ranks []Rank) {
	fmt.Fprintln(table, "  transport\tframes sent\tbytes sent\tretransmitted\trejected")
	names := slices.Sorted(maps.Keys(ranks[0].Counters))
	for _, name := range names {
		var sum transport.Counters
		for _, r := range ranks {
			c := r.Counters[name]
			sum.FramesSent, sum.BytesSent = sum.FramesSent+c.FramesSent, sum.BytesSent+c.BytesSent
			sum.Retransmitted, sum.Rejected = sum.Retransmitted+c.Retransmitted, sum.Rejected+c.Rejected
		}
		fmt.Fprintf(table, "  %s\t%d\t%d\t%d\t%d\n", name, sum.FramesSent, sum.BytesSent, sum.Retransmitted, sum.Rejected)
	}
	fmt.Fprintln(table)
	for _, name := range names {
		writePairs(table, ranks, name)
	}
}

// writePairs gives a line to each set of ranks that reach each other, or the same peers, by a transport.
func writePairs(out io.Writer, ranks []Rank, name string) {
	var lines []string
	groups := map[string][]int{}
	for i, r := range ranks {
		if peers := r.Routes[name]; len(peers) > 0 {
			line := "to " + diagnose.NameRanks(peers)
			if first := peers[0]; slices.Equal(withSelf(ranks, i, name), withSelf(ranks, first, name)) {
				line, i = "among "+diagnose.NameRanks(withSelf(ranks, i, name)), -1
			}
			if groups[line] == nil {
				lines = append(lines, line)
			}
			groups[line] = append(groups[line], i)
		}
	}
	for _, line := range lines {
		if group := groups[line]; group[0] >= 0 {
			line = "from " + diagnose.NameRanks(group) + " " + line
		}
		fmt.Fprintf(out, "  %s: %s\n", name, line)
	}
}

func withSelf(ranks []Rank, i int, name string) []int {
	peers := ranks[i].Routes[name]
	at, _ := slices.BinarySearch(peers, i)
	return slices.Concat(peers[:at], []int{i}, peers[at:])
}
