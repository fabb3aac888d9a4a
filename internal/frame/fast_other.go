//go:build !amd64

package frame

import (
	"crypto/cipher"
	"hash/crc32"
)

// checksum extends a CRC32C by src, and copies src to dst unless that is empty.
func checksum(crc uint32, dst, src []byte) uint32 {
	copy(dst, src)
	return crc32.Update(crc, castagnoli, src)
}

// There is no header key here, so the standard library makes every tag.
type headerKey struct{}

func newHeaderKey([]byte, cipher.Block) *headerKey { return nil }

func gmac(*headerKey, *[HeaderLen]byte, *[tagLen]byte) { panic("frame: no header key") }
