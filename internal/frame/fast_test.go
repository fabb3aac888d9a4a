package frame

import (
	"bytes"
	"crypto/rand"
	"fmt"
	"hash/crc32"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"
)

func TestChecksumIsCRC32C(t *testing.T) {
	src := make([]byte, 1<<16)
	_, _ = rand.Read(src)
	for n := 0; n < len(src)-8; n += 1 + n/9400*96 {
		part, start := src[n%8:][:n], uint32(n)*0x9e3779b9
		if checksum(start, part) != crc32.Update(start, crc32.MakeTable(crc32.Castagnoli), part) {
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
	for _, c := range []struct{ size, within int }{{1428, 1428}, {16 << 10, 16 << 10}, {60 << 10, 60 << 10}, {60 << 10, 4 << 20}} {
		b.Run(fmt.Sprintf("%d in %d", c.size, c.within), func(b *testing.B) {
			src := bytes.Repeat([]byte{1}, c.within)
			b.SetBytes(int64(c.size))
			for i := 0; b.Loop(); i++ {
				checksum(0, src[i%(c.within/c.size)*c.size:][:c.size])
			}
		})
	}
}
