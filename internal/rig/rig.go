// Package rig holds what tests across the module share: skipping, and private network namespaces.
// Only tests import it.
package rig

import (
	"os"
	"os/exec"
	"testing"
)

// Missing skips a test that lacks a tool or a privilege. In CI, where nothing may be missing, it fails.
func Missing(t testing.TB, format string, args ...any) {
	t.Helper()
	if os.Getenv("CI") != "" {
		t.Fatalf(format, args...)
	}
	t.Skipf(format, args...)
}

// Tool returns the path of a program that the test needs.
func Tool(t testing.TB, name string) string {
	t.Helper()
	path, err := exec.LookPath(name)
	if err != nil {
		Missing(t, "needs %s: %v", name, err)
	}
	return path
}
