package launcher

import (
	"bytes"
	"fmt"
	"io"
	"maps"
	"slices"
	"sync"
	"time"
)

const (
	// promptDelay is how long an unfinished line waits for its end before it is shown.
	promptDelay = 50 * time.Millisecond
	// maxHold is how long an unfinished line that is shown may keep other ranks' lines waiting.
	maxHold = 2 * time.Second
	// bulk is a piece that shows a long line to be under way, and no prompt or progress bar. It renews the hold.
	bulk = 4096
	// maxHeld bounds the bytes that wait.
	maxHeld = 64 << 20

	nobody = -1
)

// A merger writes many ranks' output to one place in whole lines. A line that stays unfinished, such as
// a prompt, is shown too, and then holds the others back until it ends. The only byte ever added, tags
// aside, is a newline between one rank's unfinished line and another's output.
type merger struct {
	w   io.Writer
	tag bool

	mu      sync.Mutex
	waiting map[int]*backlog
	held    int
	open    int       // the rank whose line is unfinished on w
	holder  int       // the same, until that rank's output ends
	since   time.Time // when holder began to keep a line waiting
	timer   *time.Timer
	err     error
}

type backlog struct {
	data  []byte
	whole int // the length of its whole lines
	ended bool
}

func newMerger(w io.Writer, tag bool) *merger {
	return &merger{w: w, tag: tag, waiting: map[int]*backlog{}, open: nobody, holder: nobody}
}

// write takes more of a rank's output, or its end if data is empty.
func (m *merger) write(rank int, data []byte) error {
	m.mu.Lock()
	defer m.mu.Unlock()
	b := m.waiting[rank]
	if b == nil {
		b = &backlog{}
		m.waiting[rank] = b
	}
	if b.ended = len(data) == 0; b.ended {
		b.whole = len(b.data)
	} else if i := bytes.LastIndexByte(data, '\n'); i >= 0 {
		b.whole = len(b.data) + i + 1
	}
	b.data = append(b.data, data...)
	m.held += len(data)

	switch {
	case m.held > maxHeld:
		m.emitAll(true)
	case m.holder == nobody:
		m.emit(rank, false)
	case m.holder == rank:
		if len(data) >= bulk {
			m.since = time.Time{}
		}
		if m.emit(rank, b.whole == 0); m.holder == nobody {
			m.emitAll(false)
		}
	}
	m.arm()
	return m.err
}

func (m *merger) arm() {
	if len(m.waiting) > 0 && m.timer == nil {
		m.timer = time.AfterFunc(promptDelay, m.tick)
	}
}

// tick shows an unfinished line, and breaks one that has been in the way for too long.
func (m *merger) tick() {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.timer = nil
	if m.holder != nobody && m.keepsWaiting() {
		if m.since.IsZero() {
			m.since = time.Now()
		} else if time.Since(m.since) >= maxHold {
			m.holder, m.since = nobody, time.Time{}
			m.emitAll(false)
		}
	}
	if m.holder == nobody && len(m.waiting) > 0 {
		m.emit(slices.Min(slices.Collect(maps.Keys(m.waiting))), true)
	}
	m.arm()
}

// keepsWaiting reports whether a whole line waits, or what may be a prompt: only rank 0 has input.
func (m *merger) keepsWaiting() bool {
	for rank, b := range m.waiting {
		if b.whole > 0 || rank == 0 {
			return true
		}
	}
	return false
}

// flush writes all that waits.
func (m *merger) flush() error {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.emitAll(true)
	return m.err
}

func (m *merger) emitAll(unfinished bool) {
	for _, rank := range slices.Sorted(maps.Keys(m.waiting)) {
		m.emit(rank, unfinished)
	}
}

// emit writes a rank's whole lines and, if asked, its unfinished one.
func (m *merger) emit(rank int, unfinished bool) {
	b := m.waiting[rank]
	n := b.whole
	if unfinished {
		n = len(b.data)
	}
	if n > 0 {
		if m.err == nil {
			_, m.err = m.w.Write(m.dress(rank, b.data[:n]))
		}
		m.open = rank
		if b.data[n-1] == '\n' {
			m.open = nobody
		}
		m.holder = m.open
	}
	if b.ended && m.holder == rank {
		m.holder = nobody
	}
	if m.holder == nobody {
		m.since = time.Time{}
	}
	m.held -= n
	if b.data, b.whole = b.data[n:], 0; len(b.data) == 0 {
		delete(m.waiting, rank)
	}
}

// dress adds the tags, and a newline if another rank's line is unfinished.
func (m *merger) dress(rank int, text []byte) []byte {
	var out []byte
	if m.open != nobody && m.open != rank {
		out = append(out, '\n')
	} else if !m.tag {
		return text
	}
	continues := m.open == rank
	for line := range bytes.Lines(text) {
		if m.tag && !continues {
			out = fmt.Appendf(out, "[%d] ", rank)
		}
		out, continues = append(out, line...), false
	}
	return out
}
