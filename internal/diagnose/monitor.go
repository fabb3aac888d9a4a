package diagnose

import (
	"bytes"
	"encoding/gob"
	"time"
)

// Depth says how closely a survey looks.
type Depth int

// The depths of a survey.
const (
	// Glance takes the ranks' states, which costs them nothing.
	Glance Depth = iota
	// Thorough adds the locks that are held, and the census, which stops each rank for a moment.
	Thorough
)

// Monitor decides when a job that does not move is worth a report.
type Monitor struct {
	Patience time.Duration
	// Survey returns the snapshots of all ranks, in order.
	Survey func(Depth) []Snapshot

	told   Verdict // on the present stall
	toldAt time.Time
	pause  time.Duration
	next   time.Time
}

// Check surveys the job, unless it has done so lately. It returns a report when a stall is new, or has
// turned out to be worse.
func (m *Monitor) Check() (v Verdict, report string) {
	now := time.Now()
	if now.Before(m.next) {
		return Moving, ""
	}
	ranks := m.Survey(Glance)
	if Judge(ranks, m.Patience) == Moving {
		m.pause, m.next = 0, now.Add(m.Patience/8)
		return Moving, ""
	}
	ranks = m.Survey(Thorough)
	m.pause = min(2*m.pause+m.Patience/8, m.Patience)
	m.next = now.Add(m.pause)
	for i := range ranks {
		// Only a certain deadlock is worth a second report, or a program that waits on timers would fill its log.
		if m.told == Deadlocked && ranks[i].Quiet < now.Sub(m.toldAt) {
			m.told = Suspect
		}
	}
	if v = Judge(ranks, m.Patience); v <= m.told {
		return v, ""
	}
	m.told, m.toldAt = v, time.Now()
	return v, v.headline(m.Patience) + "\n" + Report(ranks, len(ranks))
}

// Encode prepares a snapshot for the launcher.
func (s *Snapshot) Encode() []byte {
	var encoded bytes.Buffer
	_ = gob.NewEncoder(&encoded).Encode(s) // nothing in it can be refused
	return encoded.Bytes()
}

// Decode reads what a rank has sent as its snapshot.
func Decode(rank int, encoded []byte) (s Snapshot) {
	if gob.NewDecoder(bytes.NewReader(encoded)).Decode(&s) != nil {
		s = Snapshot{Absent: "is still starting"}
	}
	s.Rank = rank
	return s
}
