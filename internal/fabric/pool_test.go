package fabric

import (
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"
)

func TestPoolBuffersFitAndWasteAThirdAtMost(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var p pool
		size := rapid.IntRange(minBuffer, 1<<17).Draw(t, "size")
		buf := p.get(size)
		require.True(t, size <= cap(buf) && 2*cap(buf) <= 3*size, "%d for %d", cap(buf), size)
		p.put(buf)
		require.Same(t, &buf[:1][0], &p.get(size)[:1][0])
	})
}
