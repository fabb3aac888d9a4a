package trial

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"strings"
	"syscall"
)

// Usage is what a process holds. Memory is in KiB.
type Usage struct {
	Heap        int // live objects
	Private     int // resident memory that no other process shares
	Shared      int // the pages of its host's segment, whether this process has them mapped or not
	Descriptors int
	Goroutines  int
}

// Measure collects the garbage, and returns the usage of this process. It needs Linux.
func Measure() (Usage, error) {
	runtime.GC() // a sync.Pool is empty only after two collections
	debug.FreeOSMemory()
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	descriptors, _ := filepath.Glob("/proc/self/fd/*") // the pattern is valid
	u := Usage{Heap: int(stats.HeapAlloc >> 10), Descriptors: len(descriptors), Goroutines: runtime.NumGoroutine()}
	for _, path := range descriptors {
		var file syscall.Stat_t
		if name, _ := os.Readlink(path); strings.HasPrefix(name, "/memfd:") && syscall.Stat(path, &file) == nil {
			u.Shared += int(file.Blocks / 2)
		}
	}
	status, err := os.ReadFile("/proc/self/status")
	if err == nil {
		_, rest, _ := strings.Cut(string(status), "RssAnon:")
		_, err = fmt.Sscan(rest, &u.Private)
	}
	return u, err
}
