package hosts

import (
	"os"
	"slices"
	"strings"
)

// IsHere reports whether h is this machine and this user. It goes by the name alone: looking that up
// could hang, and its address says nothing about ssh's aliases.
func (h Host) IsHere(getenv func(string) string) bool {
	own, _ := os.Hostname() // without one, the other names still serve
	short, _, _ := strings.Cut(own, ".")
	names := []string{"localhost", "127.0.0.1", "::1", own, short, getenv("SLURMD_NODENAME")}
	return h.User == "" && slices.ContainsFunc(names, func(name string) bool { return strings.EqualFold(name, h.Name) })
}
