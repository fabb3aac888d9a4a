package frame

import (
	"bytes"
	"crypto/rand"
	"hash/crc32"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"
)

func TestChecksumIsCRC32CAndCopiesExactly(t *testing.T) {
	src := make([]byte, 9400)
	_, _ = rand.Read(src)
	dst := make([]byte, len(src)+16)
	for n := range len(src) - 8 {
		part, start := src[n%8:][:n], uint32(n)*0x9e3779b9
		want := crc32.Update(start, crc32.MakeTable(crc32.Castagnoli), part)
		clear(dst)
		if checksum(start, nil, part) != want || checksum(start, dst[1:][:n], part) != want ||
			!bytes.Equal(dst[1:][:n], part) || dst[0] != 0 || !bytes.Equal(dst[1+n:][:16], make([]byte, 16)) {
			t.Fatalf("wrong for %d bytes", n)
		}
	}
}

func TestTheTagIsTheStandardLibrarysGMAC(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		fast, err := NewSealer(rapid.SliceOfN(rapid.Byte(), 32, 32).Draw(t, "secret"), nil, "test", false)
		require.NoError(t, err)
		plain := &Sealer{gcm: fast.gcm}
		h := rapid.Make[Header]().Draw(t, "header")
		payload := rapid.SliceOf(rapid.Byte()).Draw(t, "payload")
		got, want := make([]byte, Overhead+len(payload)), make([]byte, Overhead+len(payload))
		fast.Seal(got, &h, 0, payload)
		plain.Seal(want, &h, 0, payload)
		require.Equal(t, want, got)
		_, err = plain.Open(got, &h)
		require.NoError(t, err)
	})
}

func BenchmarkChecksum(b *testing.B) {
	src := make([]byte, 1428)
	for name, dst := range map[string][]byte{"read": nil, "copy": make([]byte, len(src))} {
		b.Run(name, func(b *testing.B) {
			b.SetBytes(int64(len(src)))
			for b.Loop() {
				checksum(0, dst, src)
			}
		})
	}
}
