package agent

import (
	"fmt"
	"os"
	"runtime"
	"sync"
	"syscall"
	"unsafe"

	"golang.org/x/sys/unix"

	"github.com/weftmpi/weft/launcher/internal/child"
)

// lendRawSockets passes on CAP_NET_RAW, if gorun was granted it. Granted to the program's own file, it
// would stop the ranks from reading each other's memory.
func lendRawSockets(sys *syscall.SysProcAttr) {
	if os.Geteuid() != 0 && child.Permitted(unix.CAP_NET_RAW) {
		sys.AmbientCaps = []uintptr{unix.CAP_NET_RAW}
	}
}

// startOnCore starts a process on the nth core that this one may use, going round if there are fewer.
func startOnCore(c child.Command, n int) (*child.Process, error) {
	runtime.LockOSThread() // a child takes the affinity of the thread that starts it
	defer runtime.UnlockOSThread()
	var allowed unix.CPUSet
	if err := unix.SchedGetaffinity(0, &allowed); err != nil {
		return nil, fmt.Errorf("binding to a core: %w", err)
	}
	coresOnce.Do(func() { cores = groupByCore(&allowed) })
	if err := unix.SchedSetaffinity(0, &cores[n%len(cores)]); err != nil {
		return nil, fmt.Errorf("binding to a core: %w", err)
	}
	defer func() { _ = unix.SchedSetaffinity(0, &allowed) }() // it was this thread's a moment ago
	return child.Start(c)
}

var (
	coresOnce sync.Once
	cores     []unix.CPUSet
)

// groupByCore puts the hardware threads of each core together.
func groupByCore(allowed *unix.CPUSet) []unix.CPUSet {
	var groups []unix.CPUSet
	index := map[string]int{}
	for cpu := range int(unsafe.Sizeof(*allowed)) * 8 {
		if !allowed.IsSet(cpu) {
			continue
		}
		siblings, err := os.ReadFile(fmt.Sprintf("/sys/devices/system/cpu/cpu%d/topology/thread_siblings_list", cpu))
		if _, seen := index[string(siblings)]; !seen || err != nil {
			index[string(siblings)] = len(groups)
			groups = append(groups, unix.CPUSet{})
		}
		groups[index[string(siblings)]].Set(cpu)
	}
	return groups
}
