package diagnose

import (
	"fmt"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
)

// Census says whether any goroutine of the program, outside Weft's calls, could still act.
// Each field describes one such goroutine, or is empty.
type Census struct {
	Working string // it computes, or is in a system call
	Dormant string // it sleeps, reads, or waits on a channel that may be a timer's
	Timer   string // it would be started by the call of AfterFunc at this place
}

// GoroutineID is the number that a goroutine has in stack traces.
type GoroutineID int

// Goroutine is an entry in a dump of all stacks.
type Goroutine struct {
	ID, Parent GoroutineID
	state      string
	stack      string
}

// maxDump is enough for about 100,000 goroutines.
const maxDump = 128 << 20

// Goroutines stops the process for a moment, and lists its goroutines, the caller's first.
func Goroutines() (all []Goroutine) {
	dump := make([]byte, min(runtime.NumGoroutine()<<12+1<<16, maxDump))
	n := runtime.Stack(dump, true)
	for n == len(dump) && n < maxDump {
		dump = make([]byte, min(4*n, maxDump))
		n = runtime.Stack(dump, true)
	}
	for entry := range strings.SplitSeq(string(dump[:n]), "\n\n") {
		all = append(all, parseGoroutine(entry))
	}
	if n == len(dump) {
		all = append(all, Goroutine{state: "not examined"})
	}
	return all
}

// Current returns the caller's ID.
func Current() GoroutineID {
	var head [64]byte
	return parseGoroutine(string(head[:runtime.Stack(head[:], false)])).ID
}

func parseGoroutine(entry string) (g Goroutine) {
	head, stack, _ := strings.Cut(entry, "\n")
	_, _ = fmt.Sscanf(head, "goroutine %d", &g.ID) // what cannot be read counts as able to act
	_, g.state, _ = strings.Cut(head, "[")
	if end := strings.IndexAny(g.state, ",]"); end >= 0 {
		g.state = g.state[:end]
	}
	if g.stack = stack; strings.Contains(stack, "\ncreated by ") {
		_, _ = fmt.Sscanf(stack[strings.LastIndex(stack, " in goroutine ")+1:], "in goroutine %d", &g.Parent)
	}
	return g
}

const (
	weft     = "github.com/weftmpi/weft/"
	internal = weft + "internal/"
)

// harmless are frames that show a goroutine to be Weft's own, or blocked in one of its calls.
var harmless = []string{
	internal + "engine.(*Engine).wait(", internal + "engine.(*Engine).Finalize(",
	"created by " + internal + "progress.", "created by " + internal + "job.", "created by " + internal + "startup.",
	"os/signal.loop(",
}

// inert are the states that only another goroutine can end.
var inert = []string{"semacquire", "sync.", "chan send", "chan receive (nil chan)", "select (no cases)", "coroutine", "finalizer wait", "cleanup wait"}

// TakeCensus examines goroutines.
func TakeCensus(goroutines []Goroutine) (c Census) {
	c.Timer = timerCall()
	for _, g := range goroutines {
		switch {
		case slices.ContainsFunc(harmless, func(frame string) bool { return strings.Contains(g.stack, frame) }):
		case slices.ContainsFunc(inert, func(state string) bool { return strings.HasPrefix(g.state, state) }):
		case slices.Contains([]string{"sleep", "IO wait", "chan receive", "select"}, g.state):
			c.Dormant = g.String()
		default:
			c.Working = g.String()
		}
	}
	return c
}

// String gives the state, and the innermost line outside the standard library.
func (g Goroutine) String() string {
	lines, place := strings.Split(g.stack, "\n"), ""
	for i := 0; i+1 < len(lines); i += 2 {
		place, _, _ = strings.Cut(strings.TrimSpace(lines[i+1]), " +0x")
		if root, _, nested := strings.Cut(lines[i], "/"); strings.HasPrefix(root, "main.") || nested && strings.Contains(root, ".") {
			break
		}
	}
	return fmt.Sprintf("goroutine %d (%s) at %s", g.ID, g.state, filepath.Base(place))
}
