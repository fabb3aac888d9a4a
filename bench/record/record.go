// Package record holds the outcome of a benchmark run: it saves and loads it, and turns its batches into
// figures. It imports nothing of Weft's.
package record

import (
	"fmt"
	"slices"
	"time"
)

// A Run is all that one use of the suite measured. It describes its own tests, so that it can be shown
// by a version of the suite that has others.
type Run struct {
	Version int       `json:"weftbench"` // of the format; Write sets it
	Started time.Time `json:"started"`
	Command string    `json:"command"`
	Machine Machine   `json:"machine"`
	Tests   []Test    `json:"tests"`
	Stages  []*Stage  `json:"stages"`
	Notes   []string  `json:"notes,omitempty"` // what was left out or failed, and why
}

// Machine describes where the run was started.
type Machine struct {
	Processor string `json:"processor"`
	Cores     int    `json:"cores"`
	System    string `json:"system"`
	Go        string `json:"go"`
	Weft      string `json:"weft"`
}

func (m Machine) String() string {
	return fmt.Sprintf("%s, %d cores, %s, %s, Weft %s", m.Processor, m.Cores, m.System, m.Go, m.Weft)
}

// A Test describes one kind of work.
type Test struct {
	Name  string `json:"name"`
	About string `json:"about"`
	Unit  Unit   `json:"unit"`
}

// A Stage is some number of ranks on some hosts, and what was measured there.
type Stage struct {
	Where      string      `json:"where"`
	Ranks      int         `json:"ranks"`
	Flags      string      `json:"flags"` // of weftbench, that choose this stage again
	Contenders []Contender `json:"contenders"`
	Rows       []Row       `json:"rows"`
}

func (s *Stage) String() string { return fmt.Sprintf("%d ranks on %s", s.Ranks, s.Where) }

// A Contender is a setting of Weft, or another library.
type Contender struct {
	Name    string `json:"name"`
	Peer    bool   `json:"peer,omitempty"` // it is not Weft
	Command string `json:"command"`        // that starts its ranks
}

// A Case is a test at one size.
type Case struct {
	Test  string `json:"test"`
	Bytes Size   `json:"bytes"`
}

func (c Case) String() string {
	if c.Bytes == 0 {
		return c.Test
	}
	return c.Test + " " + c.Bytes.String()
}

// A Row is the batches of one case, by the name of the contender.
type Row struct {
	Case
	Batches map[string][]Batch `json:"batches"`
}

// A Batch is one timing of an operation that was repeated for a while.
type Batch struct {
	Seconds float64 `json:"s"`
	// Probe is the seconds that a cache line took between two ranks' cores just before, or 0 if unknown.
	Probe float64 `json:"probe,omitempty"`
}

// Unit returns the unit of one of the run's tests.
func (r *Run) Unit(test string) Unit {
	return r.Tests[slices.IndexFunc(r.Tests, func(t Test) bool { return t.Name == test })].Unit
}

// A Unit is how a test's seconds are shown.
type Unit string

// The units.
const (
	Time      Unit = "µs"
	Bandwidth Unit = "GB/s"
	Rate      Unit = "M/s"   // millions of operations a second
	Cost      Unit = "ms/GB" // of processor time
)

// Of converts the seconds of one operation on that many bytes.
func (u Unit) Of(seconds float64, bytes Size) float64 {
	switch u {
	case Bandwidth:
		return float64(bytes) / seconds / 1e9
	case Rate:
		return 1 / seconds / 1e6
	case Cost:
		return seconds / float64(bytes) * 1e12
	}
	return seconds * 1e6
}

// Rising reports whether more is better.
func (u Unit) Rising() bool { return u == Bandwidth || u == Rate }
