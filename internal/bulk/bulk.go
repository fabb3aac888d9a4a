// Package bulk copies data that another core is about to read. Of Weft it imports only the clock.
//
// Between cores that share a cache, ordinary stores are best. Between those that do not, such as on two
// dies, each line has to be taken from the reader's cache and then fetched back, and it can be twice as
// fast to write past the caches to memory. No table says which case holds, and under a hypervisor that
// changes from second to second. So a Writer times both ways now and then.
package bulk

import (
	"sync/atomic"
	"time"
	"unsafe"

	"github.com/weftmpi/weft/internal/clock"
)

const (
	line = 64
	// minBytes is the shortest copy for which the wait for memory can pay.
	minBytes = 3 << 10
	// period is the number of copies between two comparisons.
	period = 32
	// maxLead is how many comparisons in a row it takes to change a settled choice.
	maxLead = 2
)

// Writer copies for one reader, or set of readers. It serves one goroutine at a time. The zero value is ready.
type Writer struct {
	copies uint
	lead   int           // by how many comparisons bypassing is ahead
	cached time.Duration // for a MiB, at the last ordinary copy that was timed
	fence  atomic.Uint32
}

// Copy copies src to the start of dst, which it does not overlap. Its stores come before any later one.
func (w *Writer) Copy(dst, src []byte) {
	if len(src) < minBytes || !canBypass {
		copy(dst, src)
		return
	}
	switch w.copies++; w.copies % period {
	case period - 2:
		w.cached = w.timed(dst, src, false)
	case period - 1:
		w.judge(w.timed(dst, src, true))
	default:
		move(dst, src, w.lead > 0)
	}
}

// Ordinary reports whether the next Copy of so many bytes would be a plain one. If so it counts as made,
// and the caller fills the memory in any way it likes.
func (w *Writer) Ordinary(bytes int) bool {
	if bytes < minBytes || !canBypass {
		return true
	}
	if w.lead > 0 || (w.copies+1)%period >= period-2 {
		return false
	}
	w.copies++
	return true
}

// judge asks for a clear gain, since the reader too pays for going to memory.
func (w *Writer) judge(bypassed time.Duration) {
	if bypassed+bypassed/4 < w.cached {
		w.lead = min(w.lead+1, maxLead)
	} else {
		w.lead = max(w.lead-1, 1-maxLead)
	}
}

func (w *Writer) timed(dst, src []byte, bypass bool) time.Duration {
	w.fence.Add(1)
	start := clock.Now()
	move(dst, src, bypass)
	w.fence.Add(1)
	return (clock.Now() - start) << 20 / time.Duration(len(src))
}

func move(dst, src []byte, bypass bool) {
	if !bypass {
		copy(dst, src)
		return
	}
	dst = dst[:len(src)]
	start := int(-uintptr(unsafe.Pointer(&dst[0])) % line)
	end := start + (len(src)-start)&^(line-1)
	copy(dst[:start], src)
	copy(dst[end:], src[end:])
	bypassCaches(dst[start:end], src[start:end])
}
