package contest

import (
	"cmp"
	"runtime"
	"runtime/debug"

	"github.com/klauspost/cpuid/v2"
	"golang.org/x/sys/unix"

	"github.com/weftmpi/weft/bench/record"
)

// ThisMachine describes the machine and this executable.
func ThisMachine() record.Machine {
	var name unix.Utsname
	_ = unix.Uname(&name) // fails only for a bad pointer
	m := record.Machine{
		Processor: cmp.Or(cpuid.CPU.BrandName, runtime.GOARCH), Cores: runtime.NumCPU(), Go: runtime.Version(),
		System: unix.ByteSliceToString(name.Sysname[:]) + " " + unix.ByteSliceToString(name.Release[:]),
	}
	if info, ok := debug.ReadBuildInfo(); ok {
		m.Weft = info.Main.Version
	}
	return m
}
