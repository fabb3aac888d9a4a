package ships_test

import (
	"bytes"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/weftmpi/weft/transport"
	"github.com/weftmpi/weft/transport/ships"
)

// Whatever the sizes, and however far one member runs ahead, a post stays intact until its reader has
// posted again; and a member is never made to wait for a step that it has not taken itself.
func TestPostsOutliveTheirReaders(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var boards [2]*ships.Board
		for i, end := range inProcessPair(t, nil) {
			defer end.Close()
			boards[i] = end.(*ships.Transport).OpenBoard([]transport.Peer{0, 1}, []ships.BoardSlot{0, 0}, 7)
		}
		writer, reader := boards[0], boards[1]
		var sizes []int
		check := func() {
			if step := int(reader.Last()); step > 0 {
				data, _, agreed := reader.Read(0)
				require.True(t, agreed && len(data) == sizes[step-1] && bytes.Count(data, []byte{byte(step)}) == len(data), "step %d", step)
			}
		}
		catchUp := func(step ships.Step) {
			for reader.Last() < step {
				check()
				reader.Prepare(0)
				reader.Post(ships.Label{}, 0)
			}
		}
		for range rapid.IntRange(1, 150).Draw(t, "steps") {
			n := rapid.OneOf(rapid.IntRange(0, 100), rapid.IntRange(0, writer.Capacity()), rapid.Just(writer.Capacity())).Draw(t, "size")
			if step := writer.Prepare(n); step != 0 {
				require.LessOrEqual(t, step, writer.Last())
				catchUp(step)
				writer.Cleared(step)
			}
			sizes = append(sizes, n)
			copy(writer.Space(), bytes.Repeat([]byte{byte(len(sizes))}, n))
			writer.Post(ships.Label{}, 0)
		}
		catchUp(writer.Last())
		check()
	})
}
