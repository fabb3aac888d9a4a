package ships_test

import (
	"bytes"
	"errors"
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
		boards, closeAll := boardPair(t)
		defer closeAll()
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

// However two members interleave, and whichever posts they read, each reads what the other wrote in that step.
func TestPairsReadTheRightStep(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		boards, closeAll := boardPair(t)
		defer closeAll()
		content := func(member int, step ships.Step) []byte {
			return bytes.Repeat([]byte{byte(step)*2 + byte(member)}, []int{0, 8, 32, 0, 100}[(int(step)+member*int(step/7))%5])
		}
		for range rapid.IntRange(1, 400).Draw(t, "moves") {
			self := rapid.IntRange(0, 1).Draw(t, "member")
			own, other := boards[self], boards[1-self]
			if own.Last() > 0 && rapid.Bool().Draw(t, "reads") {
				require.Equal(t, other.Last() >= own.Last(), own.Arrives(1-self))
				if other.Last() >= own.Last() {
					data, _, _ := own.Read(1 - self)
					require.Equal(t, content(1-self, own.Last()), data)
				}
			} else if own.Last() < other.Last()+16 {
				data := content(self, own.Last()+1)
				own.Cleared(min(own.Last(), other.Last()))
				require.Zero(t, own.Prepare(len(data)))
				copy(own.Space(), data)
				own.Post(ships.Label{}, 0)
			}
		}
	})
}

func boardPair(t *rapid.T) (boards [2]*ships.Board, closeAll func()) {
	ends := pair(t, ships.InProcess(), nil)
	for i, end := range ends {
		boards[i] = end.(*ships.Transport).OpenBoard([]transport.Peer{0, 1}, []ships.BoardSlot{0, 0}, 7)
	}
	return boards, func() { require.NoError(t, errors.Join(ends[0].Close(), ends[1].Close())) }
}
