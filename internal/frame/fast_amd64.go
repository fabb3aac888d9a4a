package frame

import (
	"crypto/cipher"
	"encoding/binary"

	"github.com/klauspost/cpuid/v2"
)

// The standard library's GCM and CRC are built for long inputs, and on one frame they spend most of
// their time getting started. This file computes the same values, which the tests compare.

var accelerated = cpuid.CPU.Supports(cpuid.AESNI, cpuid.CLMUL, cpuid.SSE42)

// The checksum runs over three thirds of its input at once, in steps of 16 bytes from each.
const (
	step     = 3 * 16
	maxSteps = 1368 // 64 KiB at a time
)

// shifts[i] is the factor that moves a CRC past i times 16 bytes: x^(128i-33), modulo the polynomial.
var shifts = func() (table [2*maxSteps + 1]uint32) {
	if accelerated {
		var zeros [16]byte
		table[1] = crcThirds(1, zeros[:8], 0, 0, 0) // 1 stands for x^31
		for i := 2; i < len(table); i++ {
			table[i] = crcThirds(table[i-1], zeros[:], 0, 0, 0)
		}
	}
	return table
}()

// crcThirds updates a CRC register with src, which has at least steps steps.
// one and two move a CRC past one and two thirds.
//
//go:noescape
func crcThirds(crc uint32, src []byte, steps int, one, two uint32) uint32

// wide tells whether carry-less multiplication takes 256 bits. It then keeps up with the CRC instruction,
// and has a unit of its own.
var wide = accelerated && cpuid.CPU.Supports(cpuid.AVX2, cpuid.VPCLMULQDQ)

const wideStep = 2 * 96

// folds has the factors that move the two words of a 16-byte remainder past 32, 64 and 96 bytes.
var folds = func() (table [3][2]uint64) {
	for i := 0; wide && i < len(table); i++ {
		var zeros [8]byte
		high := shifts[2*(i+1)]
		table[i] = [2]uint64{uint64(crcThirds(high, zeros[:], 0, 0, 0)), uint64(high)}
	}
	return table
}()

// crcWide is like crcThirds, for at least two wide steps. It folds the first half of them by
// multiplication, while it runs over the thirds of the second.
//
//go:noescape
func crcWide(crc uint32, src []byte, steps int, folds *[3][2]uint64, shifts *uint32) uint32

// checksum is a faster plainChecksum.
func checksum(crc uint32, data []byte) uint32 {
	if !accelerated {
		return plainChecksum(crc, data)
	}
	for crc = ^crc; len(data) > 0; {
		block := data[:min(len(data), maxSteps*step)]
		if steps := len(block) / step; wide && len(block) >= 2*wideStep {
			crc = crcWide(crc, block, len(block)/wideStep, &folds, &shifts[0])
		} else {
			crc = crcThirds(crc, block, steps, shifts[steps], shifts[2*steps])
		}
		data = data[len(block):]
	}
	return ^crc
}

// element is a member of POLYVAL's field, low word first. RFC 8452, appendix A, relates it to GHASH.
type element [2]uint64

// headerKey is what GMAC needs for a message that is exactly one header.
type headerKey struct {
	rounds       [11][16]byte
	cube, square element // of the hash key, for the header's two blocks
	lengths      element // the last block's share of the hash
}

//go:noescape
func expandKey(rounds *[11][16]byte, key *[16]byte)

//go:noescape
func gmac(k *headerKey, header *[HeaderLen]byte, tag *[TagLen]byte)

func newHeaderKey(key []byte, block cipher.Block) *headerKey {
	if !accelerated {
		return nil
	}
	k := new(headerKey)
	expandKey(&k.rounds, (*[16]byte)(key))
	var b [16]byte
	block.Encrypt(b[:], b[:])
	low, high := binary.BigEndian.Uint64(b[8:]), binary.BigEndian.Uint64(b[:])
	carry := -(high >> 63)
	h := element{low<<1 ^ carry&1, high<<1 ^ low>>63 ^ carry&(0xc2<<56)} // times x
	k.square = dot(h, h)
	k.cube = dot(k.square, h)
	k.lengths = dot(element{0, 8 * HeaderLen}, h)
	return k
}

// dot returns a times b over x^128, in constant time.
func dot(a, b element) (r element) {
	for i := range 128 {
		add := -(a[i/64] >> (i % 64) & 1)
		low, high := r[0]^b[0]&add, r[1]^b[1]&add
		r = element{low>>1 | high<<63, high>>1 ^ -(low&1)&(0xe1<<56)}
	}
	return r
}
