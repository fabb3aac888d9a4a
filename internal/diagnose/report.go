package diagnose

import (
	"fmt"
	"slices"
	"strings"
	"time"
)

// Limits that keep the report of a large job readable.
const (
	maxStates = 40
	maxItems  = 8
)

// headline introduces the report on a verdict other than Moving.
func (v Verdict) headline(patience time.Duration) string {
	if v == Deadlocked {
		return fmt.Sprintf("deadlock: every rank has been blocked for %v, with nothing in flight", patience)
	}
	return fmt.Sprintf("the job may be stuck: every rank has been blocked for %v, though a timer or some input could still wake a goroutine", patience)
}

// line is what ranks in the same state have in common, with the peers that they differ in.
type line struct {
	text  string
	ranks []int
	peers []int
}

// peerMark is the place of the peer in a line's text.
const peerMark = "\x00"

// Report says who waits for whom, in indented lines. The job has size ranks; these need not be all.
func Report(ranks []Snapshot, size int) string {
	var lines []*line
	byText, held := map[string]*line{}, findHolders(ranks)
	for i := range ranks {
		ranks[i].states(held, func(text string, peer int) {
			l := byText[text]
			if l == nil {
				l = &line{text: text}
				byText[text], lines = l, append(lines, l)
			}
			if n := len(l.ranks) - 1; n < 0 || l.ranks[n] != ranks[i].Rank || l.peers[n] != peer {
				l.ranks, l.peers = append(l.ranks, ranks[i].Rank), append(l.peers, peer)
			}
		})
	}
	var out strings.Builder
	for _, l := range lines[:min(len(lines), maxStates)] {
		fmt.Fprintf(&out, "  %s: %s\n", NameRanks(slices.Compact(slices.Clone(l.ranks))), strings.ReplaceAll(l.text, peerMark, l.whom(size)))
	}
	if len(lines) > maxStates {
		fmt.Fprintf(&out, "  and %d more states\n", len(lines)-maxStates)
	}
	if cycle, sends := findCycle(ranks, held); cycle != nil {
		fmt.Fprintf(&out, "  cycle: %s -> %d\n", join(cycle, " -> "), cycle[0])
		if sends {
			out.WriteString("  Each of them sends before it receives, which works only while messages are short enough to be buffered.\n" +
				"  Use Sendrecv, or Isend and Irecv. With --synchronous (WEFT_SYNCHRONOUS=1) short messages show this too.\n")
		}
	}
	return out.String()
}

// states yields the texts that describe a rank, each with the peer that belongs at its mark.
func (s *Snapshot) states(held holders, yield func(text string, peer int)) {
	add := func(peer int, format string, args ...any) { yield(fmt.Sprintf(format, args...), peer) }
	for _, w := range s.Waits {
		text, peer := w.describe(held)
		add(peer, "%s%s", text, s.nearMisses(w, peer))
	}
	switch {
	case s.Absent != "":
		add(NoPeer, "%s", s.Absent)
	case s.Finalized:
		add(NoPeer, "Finalize: waits for the other ranks to call it")
	case len(s.Waits) == 0:
		add(NoPeer, "is not blocked in a call")
	}
	if s.InFlight {
		add(NoPeer, "has a transfer in flight")
	}
	for _, m := range s.Unmatched {
		if !slices.ContainsFunc(s.Waits, func(w Wait) bool { return w.nearlyWants(m) }) {
			add(m.From, "has not received %s from %s", m.Text, peerMark)
		}
	}
	if s.Stored > len(s.Unmatched) {
		add(NoPeer, "has %d more unmatched messages", s.Stored-len(s.Unmatched))
	}
	for _, goroutine := range []string{s.Working, s.Dormant} {
		if _, state, found := strings.Cut(goroutine, " ("); found {
			add(NoPeer, "has a goroutine (%s", state)
		}
	}
	if s.Timer != "" && s.Blocked() {
		add(NoPeer, "may have a timer pending (AfterFunc at %s)", s.Timer)
	}
}

func (w Wait) describe(held holders) (text string, peer int) {
	text, peer = w.Call, NoPeer
	if w.Place != "" {
		text += " at " + w.Place
	}
	for i, n := range w.Needs[:min(len(w.Needs), maxItems)] {
		if i == 0 {
			text += fmt.Sprintf(" on %s: waits %s", n.Comm, n.What)
		} else {
			text += ", or " + n.What
		}
		switch {
		case n.Peer == AnyPeer:
			text += " any rank"
		case n.Peer == NoPeer:
		case i == 0:
			text, peer = text+" "+peerMark, n.Peer
		default:
			text += fmt.Sprintf(" rank %d", n.Peer)
		}
		if ranks := held.of(n); ranks != nil {
			text += ", held by " + NameRanks(ranks)
		}
	}
	if w.Deadline {
		text += ", until its context's deadline"
	}
	return text, peer
}

// nearlyWants reports whether a message is from the right rank, or on the right communicator.
func (w Wait) nearlyWants(m Message) bool {
	return slices.ContainsFunc(w.Needs, func(n Need) bool {
		return !n.Sending && !n.Locking && n.Collective == m.Collective && (n.Peer == m.From || n.Context == m.Context)
	})
}

func (s *Snapshot) nearMisses(w Wait, peer int) (text string) {
	for _, m := range s.Unmatched {
		if !w.nearlyWants(m) {
			continue
		}
		from := peerMark
		if m.From != peer {
			from = fmt.Sprintf("rank %d", m.From)
		}
		text += fmt.Sprintf("\n      near miss: %s from %s", m.Text, from)
		if !slices.ContainsFunc(w.Needs, func(n Need) bool { return n.Context == m.Context }) {
			text += ", on another communicator"
		}
	}
	return text
}

// whom names the peers of a line as briefly as their pattern allows.
func (l *line) whom(size int) string {
	distance := func(i int) int { return (l.peers[i] - l.ranks[i] + size) % size }
	same, shifted := true, len(l.peers) > 2
	for i, peer := range l.peers {
		same, shifted = same && peer == l.peers[0], shifted && distance(i) == distance(0)
	}
	switch d := distance(0); {
	case same:
		return fmt.Sprintf("rank %d", l.peers[0])
	case shifted && d > size/2:
		return fmt.Sprintf("their own rank -%d", size-d)
	case shifted:
		return fmt.Sprintf("their own rank +%d", d)
	}
	return "ranks " + join(l.peers, ", ") + " (in that order)"
}

// NameRanks writes ascending ranks as in "ranks 0-3, 7".
func NameRanks(ranks []int) string {
	if len(ranks) == 1 {
		return fmt.Sprintf("rank %d", ranks[0])
	}
	var runs []string
	for start, end := 0, 1; start < len(ranks); start, end = end, end+1 {
		for end < len(ranks) && ranks[end] == ranks[end-1]+1 {
			end++
		}
		if runs = append(runs, fmt.Sprint(ranks[start])); end-start > 1 {
			runs[len(runs)-1] += fmt.Sprintf("-%d", ranks[end-1])
		}
	}
	return "ranks " + join(runs, ", ")
}

func join[T any](items []T, separator string) string {
	var texts []string
	for i, item := range items {
		if i < maxItems || i == len(items)-1 {
			texts = append(texts, fmt.Sprint(item))
		} else if i == maxItems {
			texts = append(texts, "...")
		}
	}
	return strings.Join(texts, separator)
}

// findCycle returns ranks of which each waits for the next, and whether they all wait to send.
func findCycle(ranks []Snapshot, held holders) (cycle []int, sends bool) {
	edges := map[int][]Need{}
	for i := range ranks {
		for _, w := range ranks[i].Waits {
			if len(w.Needs) != 1 {
				continue
			}
			edge := w.Needs[0]
			for _, edge.Peer = range held.awaited(edge) {
				edges[ranks[i].Rank] = append(edges[ranks[i].Rank], edge)
			}
		}
	}
	var path []Need
	depth := map[int]int{} // one more than a rank's place on the path, or -1 once it is explored
	var visit func(rank int) bool
	visit = func(rank int) bool {
		if at := depth[rank]; at != 0 {
			if at > 0 {
				path = path[at-1:]
			}
			return at > 0
		}
		depth[rank] = len(path) + 1
		for _, n := range edges[rank] {
			if path = append(path, n); visit(n.Peer) {
				return true
			}
			path = path[:len(path)-1]
		}
		depth[rank] = -1
		return false
	}
	if !slices.ContainsFunc(ranks, func(s Snapshot) bool { return visit(s.Rank) }) {
		return nil, false
	}
	cycle, sends = []int{path[len(path)-1].Peer}, true
	for _, n := range path {
		cycle, sends = append(cycle, n.Peer), sends && n.Sending && !n.Collective
	}
	return cycle[:len(path)], sends
}
