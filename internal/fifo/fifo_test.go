package fifo_test

import (
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/weftmpi/weft/internal/fifo"
)

func TestQueueBehavesAsASlice(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var q fifo.Queue[int]
		var model []int
		for i, step := range rapid.SliceOfN(rapid.IntRange(0, 2), 0, 200).Draw(t, "steps") {
			if step == 0 && len(model) > 0 {
				require.Equal(t, model[0], q.Pop())
				model = model[1:]
			} else {
				q.Push(i)
				model = append(model, i)
			}
		}
		require.Equal(t, len(model), q.Len())
		for i, want := range model {
			require.Equal(t, want, *q.At(i))
		}
	})
}
