//go:build !linux

package doctor

import "runtime"

func systemFindings() []finding {
	return []finding{{"system", runtime.GOOS, "raw Ethernet, cross-memory attach and --emulate need Linux"}}
}
