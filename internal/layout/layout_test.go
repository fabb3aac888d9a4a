package layout

import (
	"bytes"
	cryptorand "crypto/rand"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"
)

// drawn returns a layout, and the indexes that it should select.
func drawn(t *rapid.T) (l Layout, indexes []int) {
	small := func(low, high int) int { return rapid.IntRange(low, high).Draw(t, "n") }
	run := func(offset, n int) {
		for i := range n {
			indexes = append(indexes, offset+i)
		}
	}
	switch small(0, 2) {
	case 0:
		offset, count, block, stride := small(30, 40), small(0, 5), small(0, 4), small(-6, 6)
		for i := range count {
			run(offset+i*stride, block)
		}
		return Strided(offset, count, block, stride), indexes
	case 1:
		offsets, lengths := []int{}, []int{}
		for i := range small(0, 8) {
			offsets, lengths = append(offsets, small(0, 12)), append(lengths, small(0, 2))
			run(offsets[i], lengths[i])
		}
		return Indexed(offsets, lengths), indexes
	}
	var shape, start, size []int
	indexes = []int{0}
	for i := range small(1, 4) {
		shape = append(shape, small(1, 4))
		start = append(start, small(0, shape[i]))
		size = append(size, small(0, shape[i]-start[i]))
		outer := indexes
		indexes = nil
		for _, o := range outer {
			run(o*shape[i]+start[i], size[i])
		}
	}
	return Subarray(shape, start, size), indexes
}

func TestLayoutsMatchIndexLists(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		l, indexes := drawn(t)
		size, end, seen := rapid.SampledFrom([]int{1, 3, 4, 8, 16}).Draw(t, "size"), 0, map[int]bool{}
		for _, i := range indexes {
			end, seen[i] = max(end, i+1), true
		}
		require.Equal(t, len(indexes), l.Len())
		require.NoError(t, l.Check(end, false))
		require.Error(t, l.Check(end-1, false))
		require.Equal(t, len(seen) < len(indexes), l.Check(end, true) != nil)

		buf, want, scattered := make([]byte, end*size), []byte{}, make([]byte, end*size)
		for i := range buf {
			buf[i] = byte(i%251 + 1)
		}
		for _, i := range indexes {
			want = append(want, buf[i*size:][:size]...)
			copy(scattered[i*size:], buf[i*size:][:size])
		}
		packed, back, byRuns := make([]byte, len(want)), make([]byte, len(buf)), []byte{}
		l.Pack(packed, buf, size)
		l.Unpack(back, packed, size)
		var out, in Cursor
		pieces, piece := make([]byte, len(buf)), make([]byte, rapid.IntRange(1, 40).Draw(t, "piece"))
		out.Start(&l, buf, size)
		for in.Start(&l, pieces, size); in.Left() > 0; in.Unpack(piece) {
			out.Pack(piece)
		}
		require.True(t, bytes.Equal(scattered, pieces))
		for offset, n := range l.Runs() {
			byRuns = append(byRuns, buf[offset*size:][:n*size]...)
		}
		require.True(t, bytes.Equal(want, packed) && bytes.Equal(want, byRuns) && bytes.Equal(scattered, back))
	})
}

func TestRunsOfEveryWidthAreCopiedExactly(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		width, count := rapid.IntRange(1, 2100).Draw(t, "width"), rapid.IntRange(1, 300).Draw(t, "count")
		stride, offset := width+rapid.IntRange(1, 70).Draw(t, "gap"), 3
		buf := make([]byte, offset+count*stride)
		if rapid.Bool().Draw(t, "backwards") {
			offset, stride = offset+(count-1)*stride, -stride
		}
		_, _ = cryptorand.Read(buf)
		var want []byte
		only := make([]byte, len(buf))
		for i := range count {
			run := buf[offset+i*stride:][:width]
			want = append(want, run...)
			copy(only[offset+i*stride:], run)
		}
		l, packed, unpacked := Strided(offset, count, width, stride), make([]byte, len(want)), make([]byte, len(buf))
		l.Pack(packed, buf, 1)
		l.Unpack(unpacked, packed, 1)
		require.True(t, bytes.Equal(want, packed) && bytes.Equal(only, unpacked))
	})
}
