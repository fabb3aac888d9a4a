//go:build !amd64

package frame

import "crypto/cipher"

func checksum(crc uint32, dst, src []byte) uint32 { return plainChecksum(crc, dst, src) }

// There is no header key here, so the standard library makes every tag.
type headerKey struct{}

func newHeaderKey([]byte, cipher.Block) *headerKey { return nil }

func gmac(*headerKey, *[HeaderLen]byte, *[tagLen]byte) { panic("frame: no header key") }
