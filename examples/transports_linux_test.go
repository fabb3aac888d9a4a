package examples_test

import (
	"regexp"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/weftmpi/weft/internal/rig"
)

// elapsed is the one thing in a NAS kernel's output that differs between runs.
var elapsed = regexp.MustCompile(`[0-9.]+ s\n`)

// An example's output has every bit of its result, and must not depend on the transport.
func TestSameBitsOnEveryTransport(t *testing.T) {
	for example, args := range map[string][]string{
		"cg": nil, "ft": nil, "pi": nil, "ep": nil, "heat": {"-size", "48", "-steps", "50"},
		"matmul": {"-size", "96"}, "sort": {"-keys", "20000"}, "farm": {"-digits", "5"}, "counter": {"-tickets", "200"},
	} {
		t.Run(example, func(t *testing.T) {
			t.Parallel()
			outputs := map[string][]string{}
			for _, transport := range []string{"ships", "slurpoe", "clux", "elbrus"} {
				r := rig.Gorun(t, append([]string{"-n", "3", "--transport", transport, rig.Build(t, "examples/"+example)}, args...)...)
				require.Zero(t, r.Status, "%s: %s", transport, r.Stderr)
				require.NotEmpty(t, r.Stdout)
				result := elapsed.ReplaceAllString(r.Stdout, "")
				outputs[result] = append(outputs[result], transport)
			}
			require.Len(t, outputs, 1)
		})
	}
}
