//go:build !linux

package fabric

func speedOf(string) int { return 0 }
