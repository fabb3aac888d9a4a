package rig

import (
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const module = "github.com/weftmpi/weft/"

// layers are those of docs/architecture.md, lowest first. A package is in the last that names it or a
// folder above it, and may import its own layer and lower ones.
var layers = [][]string{
	{"transport", "internal"},
	{"transport/link", "internal/frame", "internal/reliable", "internal/fabric"},
	{"transport/ships", "transport/slurpoe", "transport/clux", "transport/elbrus"},
	{"collectives"},
	{"internal/engine"},
	{"internal/startup", "internal/job", "internal/inprocess"},
	{"mpi"},
	{"launcher"},
	{"cmd", "bench", "examples", "docs", "internal/rig", "internal/trial", "internal/fabric/fabrictest"},
}

func layerOf(pkg string) int {
	for i, folders := range slices.Backward(layers) {
		if slices.ContainsFunc(folders, func(folder string) bool { return strings.HasPrefix(pkg+"/", module+folder+"/") }) {
			return i
		}
	}
	return -1
}

func list(t *testing.T, args ...string) []string {
	cmd := Command(t, Tool(t, "go"), append([]string{"list"}, args...)...)
	cmd.Dir = moduleRoot()
	r := Start(t, cmd)()
	require.Zero(t, r.Status, r.Stderr)
	return strings.Split(strings.TrimSpace(r.Stdout), "\n")
}

func TestImportsPointDownwards(t *testing.T) {
	for _, line := range list(t, "-f", `{{.ImportPath}} {{join .Imports " "}}`, "./...") {
		packages := strings.Fields(line)
		own := layerOf(packages[0])
		require.GreaterOrEqual(t, own, 0, "%s is in no layer", packages[0])
		for _, imported := range packages[1:] {
			assert.LessOrEqual(t, layerOf(imported), own, "%s imports %s", packages[0], imported)
		}
	}
}

func TestProgramsLinkFewLibraries(t *testing.T) {
	modules := list(t, "-deps", "-f", `{{with .Module}}{{.Path}}{{end}}`, "./mpi")
	assert.Subset(t, []string{
		"github.com/weftmpi/weft", "golang.org/x/sys", "golang.org/x/net", "golang.org/x/sync",
		"github.com/klauspost/cpuid/v2", "github.com/mdlayher/packet", "github.com/mdlayher/socket",
	}, modules)
}
