package startup

import (
	"hash/fnv"
	"math/big"
	"os"

	"golang.org/x/sys/unix"
)

// here falls back on the host's name where /proc is hidden.
func here() (p place) {
	id, err := os.ReadFile("/proc/sys/kernel/random/boot_id")
	if err != nil {
		name, _ := os.Hostname()
		id = []byte(name)
	}
	hash := fnv.New64a()
	hash.Write(id)
	p.Machine = hash.Sum64()

	var namespace unix.Stat_t
	if unix.Stat("/proc/self/ns/net", &namespace) == nil {
		p.Network = namespace.Ino
	}

	var allowed unix.CPUSet
	var mask big.Int
	_ = unix.SchedGetaffinity(0, &allowed) // without an answer the machine counts as crowded, which is safe
	for core, left := 0, allowed.Count(); left > 0; core++ {
		if allowed.IsSet(core) {
			mask.SetBit(&mask, core, 1)
			left--
		}
	}
	p.Cores = mask.Bytes()
	return p
}
