package engine

import (
	"sync"

	"golang.org/x/sys/unix"
)

// machineMemory is the size of the memory and the swap space.
var machineMemory = sync.OnceValue(func() int {
	var info unix.Sysinfo_t
	_ = unix.Sysinfo(&info) // it fails only on a bad address
	return int((info.Totalram + info.Totalswap) * uint64(info.Unit))
})
