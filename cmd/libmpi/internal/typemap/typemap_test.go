package typemap

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"
)

// entry is one primitive of a type map, written out as the standard does.
type entry struct{ offset, size int }

var primitives = []*Type{Primitive(1, 1), Primitive(4, 4), Primitive(8, 8)}

func repeat(entries []entry, origin, count, stride int) (all []entry) {
	for i := range count {
		for _, e := range entries {
			all = append(all, entry{origin + i*stride + e.offset, e.size})
		}
	}
	return all
}

func draw(t *rapid.T, depth int) (*Type, []entry) {
	// Multiples of four often leave no gaps, which is what the short cuts look for.
	distance := func() int {
		return rapid.IntRange(-6, 6).Draw(t, "distance") * rapid.SampledFrom([]int{4, 4, 1}).Draw(t, "unit")
	}
	few := func() int { return rapid.IntRange(0, 3).Draw(t, "count") }
	switch kind := few(); {
	case depth == 0 || kind == 0:
		p := rapid.SampledFrom(primitives).Draw(t, "primitive")
		return p, []entry{{0, p.Size}}
	case kind == 1:
		inner, entries := draw(t, depth-1)
		return inner.Resized(distance(), distance()), entries
	}
	var entries []entry
	parts := make([]Part, few())
	for i := range parts {
		inner, one := draw(t, depth-1)
		p := Part{distance(), few(), distance(), few(), inner}
		parts[i], entries = p, append(entries, repeat(repeat(one, 0, p.Block, inner.Extent()), p.Offset, p.Count, p.Stride)...)
	}
	joined, err := Struct(parts...)
	require.NoError(t, err)
	return joined, entries
}

func bytesOf(entries []entry) (offsets []int) {
	for _, e := range entries {
		for i := range e.size {
			offsets = append(offsets, e.offset+i)
		}
	}
	return offsets
}

func TestATypeSelectsWhatItsMapLists(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		typ, one := draw(t, 3)
		count := rapid.IntRange(1, 3).Draw(t, "items")
		entries := repeat(one, 0, count, typ.Extent())
		offsets := bytesOf(entries)
		require.Len(t, offsets, count*typ.Size)
		if len(offsets) == 0 {
			return
		}
		first, end := typ.Span(count)
		require.Equal(t, [2]int{slices.Min(offsets), slices.Max(offsets) + 1}, [2]int{first, end})

		var runs []entry
		for offset, n := range typ.Runs(0, count) {
			runs = append(runs, entry{offset, n})
		}
		require.Equal(t, offsets, bytesOf(runs))
		if typ.Basic != nil {
			var listed []entry
			for offset, n := range typ.Arrays(0, count) {
				listed = append(listed, repeat([]entry{{0, typ.Basic.Size}}, offset, n, typ.Basic.Size)...)
			}
			require.Equal(t, entries, listed)
		}

		memory, packed := make([]byte, end-first), make([]byte, len(offsets))
		for i := range memory {
			memory[i] = byte(i%255 + 1)
		}
		typ.Pack(packed, memory, count)
		prefix := rapid.IntRange(0, len(entries)).Draw(t, "prefix")
		length := len(bytesOf(entries[:prefix]))
		got, want := make([]byte, len(memory)), make([]byte, len(memory))
		typ.Unpack(got, packed[:length], count)
		for i, offset := range offsets {
			require.Equal(t, memory[offset-first], packed[i])
			if i < length {
				want[offset-first] = packed[i]
			}
		}
		require.Equal(t, want, got)

		n, whole := typ.Primitives(length)
		require.True(t, whole)
		require.Equal(t, prefix, n)
		require.Equal(t, length, typ.Bytes(prefix))
	})
}

func TestBoundsSetByHandOverrideTheOthers(t *testing.T) {
	typ, err := Struct(Part{-100, 1, 0, 1, primitives[2]}, Part{8, 1, 0, 2, primitives[1].Resized(-3, 9)}, Part{100, 1, 0, 1, primitives[0]})
	require.NoError(t, err)
	assert.Equal(t, [4]int{5, 23, -100, 101}, [4]int{typ.Lower, typ.Upper, typ.First, typ.End})
}

func TestOverflowIsRefused(t *testing.T) {
	_, err := Join(Part{0, 1 << 40, 8, 1 << 40, primitives[2]})
	require.ErrorIs(t, err, errTooLarge)
	_, err = Array(primitives[2], slices.Repeat([]Axis{{1 << 32, 0, 1, 1 << 32}}, 2))
	require.ErrorIs(t, err, errTooLarge)
}
