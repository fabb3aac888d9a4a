package shell

import (
	"os/exec"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"
)

func TestQuotedWordsPassThroughAShell(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		words := rapid.SliceOfN(rapid.StringOf(rapid.SampledFrom([]rune("aé =-'\"$*~\\\n"))), 1, 6).Draw(t, "words")
		out, err := exec.Command("sh", "-c", `printf '%s|' `+Quote(words...)).Output()
		require.NoError(t, err)
		require.Equal(t, strings.Join(words, "|")+"|", string(out))
	})
}
