// Package callsite finds out which call of Weft's the program made, and where. Reading that off the
// stack when it is needed keeps it off the fast path. It imports nothing else from Weft.
package callsite

import (
	"fmt"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
)

const (
	module   = "github.com/weftmpi/weft/"
	cBinding = module + "cmd/libmpi/internal/binding."
)

// Stack is the innermost frames of a goroutine.
type Stack [24]uintptr

// Capture records the caller's stack.
func (s *Stack) Capture() {
	clear(s[runtime.Callers(2, s[:]):])
}

// Site is a call of Weft's.
type Site struct {
	Call  string // such as "Recv"
	Place string // such as "main.go:42"; empty if no line of the program is on the stack
}

// Here returns the site of the call that the caller is part of.
func Here() Site {
	var s Stack
	s.Capture()
	return s.Site()
}

// Site returns the last function of Weft's on the stack before the program's own.
func (s *Stack) Site() (site Site) {
	for frames, more := runtime.CallersFrames(s[:]), true; more; {
		var f runtime.Frame
		f, more = frames.Next()
		switch _, name, inC := strings.Cut(f.Function, cBinding); {
		case inC && strings.HasPrefix(name, "MPI_"):
			site.Call, _, _ = strings.Cut(name, ".") // a C program's lines are not on this stack
		case inC:
		case strings.HasPrefix(site.Call, "MPI_"):
			return site
		case f.Function == "" || strings.HasPrefix(f.Function, "runtime.") || strings.HasPrefix(f.Function, "sync."):
		case !ours(f):
			site.Place = fmt.Sprintf("%s:%d", filepath.Base(f.File), f.Line)
			return site
		default:
			site.Call = exportedName(f.Function, site.Call)
		}
	}
	return site
}

// ours reports whether a frame is one of those that a call of Weft's goes through.
func ours(f runtime.Frame) bool {
	return !strings.HasSuffix(f.File, "_test.go") && slices.ContainsFunc(
		[]string{"mpi.", "collectives.", "internal/engine.", "internal/progress.", "internal/callsite."},
		func(pkg string) bool { return strings.HasPrefix(f.Function, module+pkg) })
}

// exportedName turns "path/mpi.(*Window[...]).Put.func1" into "Put".
func exportedName(function, otherwise string) string {
	for _, part := range strings.Split(strings.ReplaceAll(function, "[...]", ""), ".")[2:] {
		if part != "" && 'A' <= part[0] && part[0] <= 'Z' && part != "Main" {
			otherwise = part
		}
	}
	return otherwise
}
