package frame_test

import (
	"bytes"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/weftmpi/weft/internal/frame"
)

func sealer(t require.TestingT, secret, salt, purpose string, encrypt bool) *frame.Sealer {
	s, err := frame.NewSealer([]byte(secret), []byte(salt), purpose, encrypt)
	require.NoError(t, err)
	return s
}

func seal(s *frame.Sealer, h frame.Header, payload []byte) []byte {
	buf := make([]byte, frame.Overhead+len(payload))
	return buf[:s.Seal(buf, &h, copy(buf[frame.HeaderLen:], payload[:len(payload)/3]), payload[len(payload)/3:])]
}

func TestAFrameOpensPaddedButNotAltered(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		s := sealer(t, "secret", "salt", "test", rapid.Bool().Draw(t, "encrypt"))
		node := rapid.Uint32Max(frame.MaxNode)
		want := frame.Header{
			Counter: rapid.Uint64Max(1<<48-1).Draw(t, "counter"), Source: node.Draw(t, "source"), Dest: node.Draw(t, "dest"),
			Seq: rapid.Uint32().Draw(t, "seq"), Ack: rapid.Uint32().Draw(t, "ack"), Type: frame.Type(rapid.Byte().Draw(t, "type")),
		}
		payload := rapid.SliceOf(rapid.Byte()).Draw(t, "payload")
		sealed := seal(s, want, payload)

		var got frame.Header
		opened, err := s.Open(append(bytes.Clone(sealed), "padding"...), &got)
		require.NoError(t, err)
		require.Equal(t, want, got)
		require.True(t, bytes.Equal(payload, opened))

		_, err = s.Open(bytes.Clone(sealed[:rapid.IntRange(0, len(sealed)-1).Draw(t, "length")]), &got)
		require.ErrorIs(t, err, frame.ErrShort)
		for bit := range 8 * len(sealed) {
			altered := bytes.Clone(sealed)
			altered[bit/8] ^= 1 << (bit % 8)
			if _, err := s.Open(altered, &got); err == nil {
				t.Fatalf("a frame opened with bit %d flipped", bit)
			}
		}
	})
}

func TestAFrameIsTheSameWhenSealedInPieces(t *testing.T) {
	s := sealer(t, "secret", "salt", "test", false)
	rapid.Check(t, func(t *rapid.T) {
		parts := rapid.SliceOfN(rapid.SliceOf(rapid.Byte()), 1, 5).Draw(t, "parts")
		h := frame.Header{Counter: 7, Dest: 3, Type: 1}
		want := seal(s, h, bytes.Join(parts, nil))
		parts[0] = append(make([]byte, frame.HeaderLen), parts[0]...)
		parts[len(parts)-1] = append(parts[len(parts)-1], make([]byte, frame.TagLen)...)
		require.Equal(t, len(want), s.SealPieces(parts, &h))
		require.Equal(t, want, bytes.Join(parts, nil))

		length, ok := frame.Length(want[:frame.Overhead], 3)
		require.True(t, ok)
		require.Equal(t, len(want), length)
		_, ok = frame.Length(want, 4)
		require.False(t, ok)
	})
}

func TestEveryInputChangesTheKey(t *testing.T) {
	sealed := seal(sealer(t, "secret", "salt", "test", false), frame.Header{}, nil)
	for _, other := range []*frame.Sealer{
		sealer(t, "Secret", "salt", "test", false), sealer(t, "secret", "Salt", "test", false),
		sealer(t, "secret", "salt", "Test", false), sealer(t, "secret", "salt", "test", true),
	} {
		_, err := other.Open(sealed, new(frame.Header))
		assert.ErrorIs(t, err, frame.ErrForged)
	}
}

func TestReplayTakesEachRecentCounterOnce(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var r frame.Replay
		seen, top := map[uint64]bool{}, 0
		for _, step := range rapid.SliceOf(rapid.OneOf(rapid.IntRange(-70, 70), rapid.IntRange(-5000, 5000))).Draw(t, "steps") {
			counter := max(0, top+step)
			fresh := r.Fresh(uint64(counter))
			if seen[uint64(counter)] || top-counter < 1984 {
				require.Equal(t, !seen[uint64(counter)], fresh, "counter %d below %d", counter, top)
			}
			seen[uint64(counter)], top = true, max(top, counter)
		}
	})
}

func FuzzOpen(f *testing.F) {
	sealers := map[bool]*frame.Sealer{}
	for _, encrypt := range []bool{false, true} {
		sealers[encrypt] = sealer(f, "secret", "salt", "test", encrypt)
		sealed := seal(sealers[encrypt], frame.Header{Counter: 1, Dest: 2}, []byte("payload"))
		f.Add(sealed, encrypt)
		f.Add(sealed[:frame.Overhead], encrypt)
	}
	f.Fuzz(func(t *testing.T, buf []byte, encrypt bool) {
		var h frame.Header
		if payload, err := sealers[encrypt].Open(bytes.Clone(buf), &h); err == nil {
			require.True(t, bytes.HasPrefix(buf, seal(sealers[encrypt], h, payload)), "it opened, but is not what was sealed")
		}
	})
}
