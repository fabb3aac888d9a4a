//go:build !amd64 || purego

package kernel

// vectors leaves all the work to the portable loops.
func vectors[T any](_ operation, dst, a, b []T) (dstLeft, aLeft, bLeft []T) { return dst, a, b }
