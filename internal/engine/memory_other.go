//go:build !linux

package engine

// machineMemory is far above any machine's, and far below where sums of sizes overflow.
func machineMemory() int { return 1 << 44 }
