//go:build !linux

package startup

// here is the same for all ranks: without Linux they can only be goroutines of one process.
func here() place { return place{} }
