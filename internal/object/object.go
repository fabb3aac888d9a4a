// Package object turns Go values into bytes and back, for ranks that run the same program.
//
// It carries what encoding/gob carries, and knows the same registered types and marshalling methods. But
// it describes a type by a fingerprint alone, and copies numbers as they lie in memory, so that a slice
// of them costs a copy. It imports nothing else from Weft.
package object

import (
	"encoding/binary"
	"errors"
	"fmt"
	"reflect"
	"sync"
	"unsafe"
)

// An object is a byte that is 0 for a nil pointer and else 1, the fingerprint of its type, and its value.
// Pointers at the top are looked through, so a *T can be received as a T and the other way round.

const (
	// maxDepth keeps the longest chain of pointers, slices and maps well within a goroutine's stack.
	maxDepth = 200_000
	// watchedDepth is where the search for cycles begins, so that shallow values do not pay for it.
	watchedDepth = 12
)

var (
	errShort     = errors.New("it ends too soon")
	errMalformed = errors.New("it is malformed")
	errDeep      = fmt.Errorf("it is nested more than %d deep", maxDepth)
)

// Coder encodes and decodes in a buffer that it keeps. It serves one goroutine at a time.
type Coder struct {
	cell  any // points to a zero value of the last type
	codec *codec

	data  []byte
	depth int
	path  map[reference]bool // from watchedDepth to the value being encoded

	rest []byte // what is still to be decoded
	// unclaimed is how much of the input is not yet the least that the elements made so far must take.
	unclaimed int
}

type reference struct {
	address unsafe.Pointer
	length  int
	codec   *codec
}

var spare = sync.Pool{New: func() any { return new(Coder) }}

// NewCoder returns a coder that may have been used before.
func NewCoder() *Coder { return spare.Get().(*Coder) }

// Release ends the use of the coder, and of the bytes that it has returned.
func (c *Coder) Release() { spare.Put(c) }

// Buffer returns the coder's buffer, with the given length and any content.
func (c *Coder) Buffer(bytes int) []byte {
	if cap(c.data) < bytes {
		c.data = make([]byte, bytes)
	}
	return c.data[:bytes]
}

// cell returns a zero T on the heap, and its codec. Most programs use one type many times over.
func cell[T any](c *Coder) (*T, *codec) {
	p, ok := c.cell.(*T)
	if !ok {
		p = new(T)
		c.cell, c.codec = p, codecOf(reflect.TypeFor[T]())
	}
	return p, c.codec
}

// Encode returns the bytes of v, in the coder's buffer. It refuses a value that would not arrive whole.
func Encode[T any](c *Coder, v T) ([]byte, error) {
	var zero T
	p, t := cell[T](c)
	*p, c.data, c.depth, c.path = v, c.data[:0], 0, nil
	err := c.encodeObject(t, unsafe.Pointer(p))
	*p = zero
	return c.data, err
}

// Decode returns the value in data, which shares no memory with it. Whatever the data is, time and memory
// are in proportion to its length.
func Decode[T any](c *Coder, data []byte) (v T, err error) {
	var zero T
	p, t := cell[T](c)
	c.rest, c.unclaimed, c.depth = data, len(data), 0
	if err = c.decodeObject(t, unsafe.Pointer(p)); err == nil && len(c.rest) > 0 {
		err = errMalformed
	} else if err == nil {
		v = *p
	}
	*p, c.rest = zero, nil
	return v, err
}

func (c *Coder) encodeObject(t *codec, p unsafe.Pointer) error {
	for ; t.pointee != nil && p != nil; t = t.pointee {
		p = *(*unsafe.Pointer)(p)
	}
	if c.encodePresence(p != nil); p == nil {
		return nil
	}
	c.data = binary.LittleEndian.AppendUint64(c.data, t.print())
	return t.encode(c, p)
}

func (c *Coder) decodeObject(t *codec, p unsafe.Pointer) error {
	if present, err := c.decodePresence(); err != nil || !present && t.Kind() == reflect.Pointer {
		return err
	} else if !present {
		return errors.New("it is a nil pointer")
	}
	for ; t.pointee != nil; t = t.pointee {
		p = t.pointee.allocate(p)
	}
	fingerprint, err := c.take(8)
	if err != nil {
		return err
	}
	if binary.LittleEndian.Uint64(fingerprint) != t.print() {
		return errors.New("the two types differ in their kinds or in the names of their fields")
	}
	return t.decode(c, p)
}

func (c *Coder) take(n int) ([]byte, error) {
	if n > len(c.rest) {
		return nil, errShort
	}
	taken := c.rest[:n]
	c.rest = c.rest[n:]
	return taken, nil
}

// A length is stored as one more than it is, and zero stands for nil.

func (c *Coder) encodeLength(n int) { c.data = binary.AppendUvarint(c.data, uint64(n+1)) }

// decodeLength returns -1 for nil. It refuses more elements, of least bytes each, than the input can hold.
func (c *Coder) decodeLength(least int) (int, error) {
	stored, width := binary.Uvarint(c.rest)
	if width <= 0 || stored > 1<<48 {
		return -1, errMalformed
	}
	c.rest = c.rest[width:]
	n := int(stored) - 1
	if n > 0 && least > 0 {
		if n > c.unclaimed/least {
			return -1, errShort
		}
		c.unclaimed -= n * least
	}
	return n, nil
}

func (c *Coder) encodePresence(present bool) {
	if present {
		c.encodeLength(0)
	} else {
		c.encodeLength(-1)
	}
}

func (c *Coder) decodePresence() (bool, error) {
	n, err := c.decodeLength(0)
	if n > 0 {
		return false, errMalformed
	}
	return n == 0, err
}

func (c *Coder) encodeBytes(b []byte) {
	c.encodeLength(len(b))
	c.data = append(c.data, b...)
}

// decodeBytes returns a part of the input.
func (c *Coder) decodeBytes() ([]byte, error) {
	n, err := c.decodeLength(0)
	if err != nil || n < 0 {
		return nil, errMalformed
	}
	return c.take(n)
}

// encodeBelow encodes what a reference leads to.
func (c *Coder) encodeBelow(r reference, encode func() error) error {
	if c.depth++; c.depth > maxDepth {
		return errDeep
	}
	if c.depth >= watchedDepth {
		if c.path[r] {
			return errors.New("it contains itself")
		} else if c.path == nil {
			c.path = map[reference]bool{}
		}
		c.path[r] = true
		defer delete(c.path, r)
	}
	err := encode()
	c.depth--
	return err
}

// decodeBelow decodes what a reference leads to.
func (c *Coder) decodeBelow(decode func() error) error {
	if c.depth++; c.depth > maxDepth {
		return errDeep
	}
	err := decode()
	c.depth--
	return err
}
