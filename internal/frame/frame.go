// Package frame seals and opens the frames that every fabric sends; docs/links.md gives the format.
// It imports nothing else from Weft.
package frame

import (
	"crypto/aes"
	"crypto/cipher"
	"crypto/hkdf"
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"hash/crc32"
)

// Version is the wire version. It changes with any format that crosses a link.
const Version = 2

// A frame is a header, a payload and a tag.
const (
	HeaderLen = 28
	TagLen    = 16
	Overhead  = HeaderLen + TagLen
)

// MaxNode is the highest number of a source or destination.
const MaxNode = 1<<24 - 1

const (
	typeAt    = 1
	lengthAt  = 2
	nonceAt   = 4 // source, destination and counter
	counterAt = 8 // the counter is the low 48 bits of the word here
	seqAt     = 16
	ackAt     = 20
	crcAt     = 24
)

// The reasons to refuse a frame.
var (
	ErrShort    = errors.New("frame is cut short")
	errVersion  = errors.New("frame is of another wire version")
	ErrForged   = errors.New("frame is not authentic")
	errChecksum = errors.New("frame's payload is corrupt")
)

// plainChecksum extends a CRC32C. The table is made on first use, which most programs never reach.
func plainChecksum(crc uint32, data []byte) uint32 {
	return crc32.Update(crc, crc32.MakeTable(crc32.Castagnoli), data)
}

// Type says what a frame is for. Its meaning belongs to the layer above.
type Type uint8

// Header is what a frame says about itself. Source, Dest and Counter are the nonce: no two frames
// sealed under one secret and salt may agree in all three.
type Header struct {
	Counter      uint64 // 48 bits
	Source, Dest uint32 // 24 bits each
	Seq, Ack     uint32
	Type         Type
}

// Sealer holds a key. It is safe for concurrent use.
type Sealer struct {
	gcm     cipher.AEAD
	header  *headerKey // a faster way to the same tag, if the processor has one
	encrypt bool
}

// NewSealer derives a key from a secret, a salt and the name of its purpose. With encrypt, the seal
// covers and hides the payload; without, it covers the header, which has the payload's checksum.
func NewSealer(secret, salt []byte, purpose string, encrypt bool) (*Sealer, error) {
	mode := "weft clear "
	if encrypt {
		mode = "weft encrypted "
	}
	key, err := hkdf.Key(sha256.New, secret, salt, mode+purpose, 16)
	if err != nil {
		return nil, err
	}
	block, err := aes.NewCipher(key)
	if err != nil {
		return nil, err
	}
	gcm, err := cipher.NewGCM(block)
	return &Sealer{gcm, newHeaderKey(key, block), encrypt}, err
}

// Seal completes a frame, and returns its length. The payload is the n bytes at buf[HeaderLen:],
// followed by more, which Seal copies.
func (s *Sealer) Seal(buf []byte, h *Header, n int, more []byte) int {
	buf = buf[:Overhead+n+len(more)]
	header, payload := (*[HeaderLen]byte)(buf), buf[HeaderLen:len(buf)-TagLen]
	copy(payload[n:], more)
	h.put(header, len(payload))
	if s.encrypt {
		clear(header[crcAt:]) // a checksum would tell of the hidden payload
		s.gcm.Seal(payload[:0], header[nonceAt:seqAt], payload, header[:])
	} else {
		s.sign(header, checksum(0, payload), buf[len(buf)-TagLen:])
	}
	return len(buf)
}

// SealPieces is Seal for a frame in pieces, of which the first starts with room for the header and
// the last ends with room for the tag. An encrypted frame must be in one piece.
func (s *Sealer) SealPieces(pieces [][]byte, h *Header) int {
	first, last := pieces[0], pieces[len(pieces)-1]
	if len(pieces) == 1 {
		return s.Seal(first, h, len(first)-Overhead, nil)
	} else if s.encrypt {
		panic("frame: cannot encrypt in pieces")
	}
	crc, length := checksum(0, first[HeaderLen:]), len(first)+len(last)
	for _, piece := range pieces[1 : len(pieces)-1] {
		crc, length = checksum(crc, piece), length+len(piece)
	}
	header, tagAt := (*[HeaderLen]byte)(first), len(last)-TagLen
	h.put(header, length-Overhead)
	s.sign(header, checksum(crc, last[:tagAt]), last[tagAt:])
	return length
}

// put writes all of a header but its checksum.
func (h *Header) put(header *[HeaderLen]byte, payloadLen int) {
	binary.BigEndian.PutUint64(header[:],
		Version<<56|uint64(h.Type)<<48|uint64(payloadLen)<<32|uint64(h.Source<<8|h.Dest>>16))
	binary.BigEndian.PutUint64(header[counterAt:], uint64(h.Dest)<<48|h.Counter)
	binary.BigEndian.PutUint64(header[seqAt:], uint64(h.Seq)<<32|uint64(h.Ack))
}

// sign completes the header of a frame in the clear, and writes its tag.
func (s *Sealer) sign(header *[HeaderLen]byte, crc uint32, tag []byte) {
	binary.BigEndian.PutUint32(header[crcAt:], crc)
	if s.header != nil {
		gmac(s.header, header, (*[TagLen]byte)(tag))
	} else {
		s.gcm.Seal(tag[:0], header[nonceAt:seqAt], nil, header[:])
	}
}

// Length returns the length of the frame that buf seems to begin, if that is one for dest, and of a
// type other than zero. It proves nothing.
func Length(buf []byte, dest uint32) (int, bool) {
	if len(buf) < Overhead || buf[0] != Version || buf[typeAt] == 0 || binary.BigEndian.Uint32(buf[nonceAt+2:])&MaxNode != dest {
		return 0, false
	}
	return Overhead + int(binary.BigEndian.Uint16(buf[lengthAt:])), true
}

// authentic checks the tag at the end of a frame, and decrypts it if need be.
func (s *Sealer) authentic(buf []byte) bool {
	header, sealed := (*[HeaderLen]byte)(buf), buf[HeaderLen:]
	if !s.encrypt {
		if sealed = buf[len(buf)-TagLen:]; s.header != nil {
			var want [TagLen]byte
			gmac(s.header, header, &want)
			le := binary.LittleEndian // the comparison takes constant time
			return (le.Uint64(want[:])^le.Uint64(sealed))|(le.Uint64(want[8:])^le.Uint64(sealed[8:])) == 0
		}
	}
	_, err := s.gcm.Open(sealed[:0], header[nonceAt:seqAt], sealed, header[:])
	return err == nil
}

// Open checks a frame, which may be padded, fills in h and returns the payload. It decrypts in place.
func (s *Sealer) Open(buf []byte, h *Header) ([]byte, error) {
	if len(buf) < Overhead {
		return nil, ErrShort
	}
	header := buf[:HeaderLen]
	if header[0] != Version {
		return nil, errVersion
	}
	n := int(binary.BigEndian.Uint16(header[lengthAt:]))
	if len(buf) < Overhead+n {
		return nil, ErrShort
	}
	if !s.authentic(buf[:Overhead+n]) {
		return nil, ErrForged
	}
	payload := buf[HeaderLen : HeaderLen+n]
	if !s.encrypt && checksum(0, payload) != binary.BigEndian.Uint32(header[crcAt:]) {
		return nil, errChecksum
	}
	h.Type = Type(header[typeAt])
	h.Source = binary.BigEndian.Uint32(header[nonceAt:]) >> 8
	h.Dest = binary.BigEndian.Uint32(header[nonceAt+2:]) & MaxNode
	h.Counter = binary.BigEndian.Uint64(header[counterAt:]) & (1<<48 - 1)
	h.Seq = binary.BigEndian.Uint32(header[seqAt:])
	h.Ack = binary.BigEndian.Uint32(header[ackAt:])
	return payload, nil
}
