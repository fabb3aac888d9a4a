// Package rig holds what tests across the module share: skipping, building, running, and private namespaces.
// Only tests import it.
package rig

import (
	"fmt"
	"os"
	"os/exec"
	"sync"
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

// Namespaces is for a test that makes user and network namespaces, as gorun --emulate and unshare do.
func Namespaces(t testing.TB) {
	t.Helper()
	if err := tryNamespaces(); err != nil {
		Missing(t, "needs user and network namespaces: %v", err)
	}
}

// isolatedVariable marks a process that Isolated has started.
const isolatedVariable = "WEFT_TEST_ISOLATED"

var tryNamespaces = sync.OnceValue(func() error {
	if os.Getenv(isolatedVariable) != "" {
		return nil
	}
	if output, err := exec.Command("unshare", "-Urn", "true").CombinedOutput(); err != nil {
		return fmt.Errorf("%w: %s", err, output)
	}
	return nil
})
