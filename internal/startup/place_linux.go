package startup

import (
	"hash/fnv"
	"math/big"
	"os"

	"golang.org/x/sys/unix"

	"github.com/weftmpi/weft/internal/progress"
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

	var mask big.Int
	for _, core := range progress.AllowedCores() {
		mask.SetBit(&mask, core, 1)
	}
	p.Cores = mask.Bytes()
	return p
}
