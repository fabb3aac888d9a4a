package profile

import (
	"bufio"
	"cmp"
	"fmt"
	"io"
	"os"
	"slices"
	"time"
)

// Timeline writes the Trace Event Format, which Perfetto and chrome://tracing open.
type Timeline struct{ out *bufio.Writer }

const timelineStart = `{"displayTimeUnit":"ns","traceEvents":[`

// CreateTimeline opens a file for a timeline. It replaces an earlier one but nothing else, since a name that
// was left out after --trace makes the next word the file.
func CreateTimeline(path string) (*os.File, error) {
	if info, err := os.Stat(path); err == nil && info.Mode().IsRegular() && info.Size() > 0 {
		old, err := os.Open(path)
		if err != nil {
			return nil, err
		}
		defer old.Close()
		if start, _ := bufio.NewReader(old).Peek(len(timelineStart)); string(start) != timelineStart {
			return nil, fmt.Errorf("%s exists and is no timeline: name another file, or remove it", path)
		}
	}
	return os.Create(path)
}

// NewTimeline starts a timeline.
func NewTimeline(w io.Writer) Timeline {
	t := Timeline{bufio.NewWriterSize(w, 1<<20)}
	fmt.Fprint(t.out, timelineStart)
	return t
}

// Add writes a rank, whose clock is shift behind the timeline's, as a process. Ranks come in order.
// Calls that overlap, being from several goroutines, go on separate tracks.
func (t Timeline) Add(number int, r Rank, shift time.Duration) {
	if number > 0 {
		fmt.Fprint(t.out, ",")
	}
	name := fmt.Sprintf("rank %d", number)
	if r.Dropped > 0 {
		name += fmt.Sprintf(" (its last %d calls are left out)", r.Dropped)
	}
	// Viewers take process and thread 0 for the idle task, so both count from 1.
	fmt.Fprintf(t.out, "\n"+`{"ph":"M","name":"process_name","pid":%d,"args":{"name":%q}}`, number+1, name)
	slices.SortFunc(r.Events, func(a, b Event) int { return cmp.Compare(a.Start, b.Start) })
	var tracks []time.Duration // when each is free
	for _, e := range r.Events {
		track := slices.IndexFunc(tracks, func(free time.Duration) bool { return free <= e.Start })
		if track < 0 {
			track, tracks = len(tracks), append(tracks, 0)
		}
		tracks[track] = e.End
		fmt.Fprintf(t.out, ",\n"+`{"ph":"X","name":%q,"pid":%d,"tid":%d,"ts":%.3f,"dur":%.3f,"args":{"bytes":%d`,
			e.Name, number+1, track+1, float64(e.Start+shift)/1e3, float64(e.End-e.Start)/1e3, e.Bytes)
		if e.Peer >= 0 {
			fmt.Fprintf(t.out, `,"peer":%d`, e.Peer)
		}
		fmt.Fprint(t.out, "}}")
	}
}

// Finish ends the timeline, and returns the first error in writing it.
func (t Timeline) Finish() error {
	fmt.Fprintln(t.out, "\n]}")
	return t.out.Flush()
}
