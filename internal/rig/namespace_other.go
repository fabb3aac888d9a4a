//go:build !linux

package rig

import "testing"

// Isolated skips the calling test: only Linux has network namespaces.
func Isolated(t *testing.T) bool {
	t.Helper()
	Missing(t, "needs Linux network namespaces")
	return false
}

// IsolatedEarly is Isolated.
func IsolatedEarly(t *testing.T) bool {
	t.Helper()
	return Isolated(t)
}
