package bench

import (
	"fmt"
	"math"
	"os"
	"sync/atomic"
	"time"
	"unsafe"

	"golang.org/x/sys/unix"

	"github.com/weftmpi/weft/mpi"
)

// ProbeFileSize is the length of a Turn's probe file, which must start as zeros.
const ProbeFileSize = 4096

const (
	probeTime = 100 * time.Microsecond
	// probeTrips are timed together. The fastest such run counts, since an interrupt is no mood.
	probeTrips = 32
)

// A probe bounces a cache line between ranks 0 and 1, outside the library. The delay depends on where their
// cores are, and under a hypervisor that changes from one second to the next, and every timing with it.
//
// Rank 0 counts up and rank 1 echoes. An odd count ends a measurement.
type probe struct {
	page       []byte
	call, echo *atomic.Int64
	calling    bool
}

// openProbe returns nil, which measures nothing, for the ranks that take no part.
func openProbe(path string, world *mpi.Comm) (*probe, error) {
	if path == "" || world.Rank() > 1 || world.Size() == 1 {
		return nil, nil
	}
	f, err := os.OpenFile(path, os.O_RDWR, 0)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	if info, err := f.Stat(); err != nil || info.Size() != ProbeFileSize {
		return nil, fmt.Errorf("%s is not a probe file", path)
	}
	page, err := unix.Mmap(int(f.Fd()), 0, ProbeFileSize, unix.PROT_READ|unix.PROT_WRITE, unix.MAP_SHARED)
	if err != nil {
		return nil, os.NewSyscallError("mmap", err)
	}
	// A mapping is aligned, and stays until close.
	at := func(offset int) *atomic.Int64 { return (*atomic.Int64)(unsafe.Pointer(&page[offset])) }
	return &probe{page, at(0), at(128), world.Rank() == 0}, nil
}

func (p *probe) close() {
	if p != nil {
		_ = unix.Munmap(p.page) // it is mapped
	}
}

// delay returns, on rank 0, the seconds of one way.
func (p *probe) delay() float64 {
	if p == nil {
		return 0
	}
	count := p.echo.Load()
	if !p.calling {
		for {
			if call := p.call.Load(); call != count {
				count = call
				if p.echo.Store(count); count%2 == 1 {
					return 0
				}
			}
		}
	}
	trip := func(by int64) {
		count += by
		p.call.Store(count)
		for p.echo.Load() != count { //nolint:revive // spinning is the measurement
		}
	}
	trip(2 - count%2)
	best, start := math.Inf(1), time.Now()
	// One trip at first: two ranks on one core take a time slice for each.
	for trips, elapsed := 1, time.Duration(0); elapsed < probeTime; trips = probeTrips {
		for range trips {
			trip(2)
		}
		before := elapsed
		if elapsed = time.Since(start); trips > 1 || elapsed >= probeTime {
			best = min(best, (elapsed-before).Seconds()/float64(2*trips))
		}
	}
	trip(1)
	return best
}
