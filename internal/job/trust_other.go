//go:build !linux

package job

func trustSiblings(int) {}
