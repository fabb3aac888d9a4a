//go:build !linux

package job

func trustSiblings(int) {}

func errorOutputPending() bool { return false }
