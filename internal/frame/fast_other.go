//go:build !amd64

package frame

import "crypto/cipher"

func checksum(crc uint32, data []byte) uint32 { return plainChecksum(crc, data) }

// There is no header key here, so the standard library makes every tag.
type headerKey struct{}

func newHeaderKey([]byte, cipher.Block) *headerKey { return nil }

func gmac(*headerKey, *[HeaderLen]byte, *[TagLen]byte) { panic("frame: no header key") }
