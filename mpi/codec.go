package mpi

import (
	"bytes"
	"encoding/binary"
	"encoding/gob"
	"reflect"
	"sync"

	"github.com/weftmpi/weft/internal/engine"
)

// A gob stream describes its types once, and building an encoder or a decoder for them takes far longer
// than a small value does. So an object's message has two parts: a primer, which is a stream up to and
// including a zero value, and the value that follows it. Each side keeps coders that are past the primer.

// boxed lets gob carry what it refuses at the top level: nil pointers, and interface values.
type boxed[T any] struct{ Value T }

// coders are those of one type.
type coders struct {
	// reusable is false if the type holds interfaces, whose values add to what a stream has described.
	reusable           bool
	encoders, decoders sync.Pool
}

var allCoders sync.Map // reflect.Type to *coders

func codersOf(t reflect.Type) *coders {
	c, ok := allCoders.Load(t)
	if !ok {
		c, _ = allCoders.LoadOrStore(t, &coders{reusable: !holdsInterface(t, map[reflect.Type]bool{})})
	}
	return c.(*coders)
}

func holdsInterface(t reflect.Type, seen map[reflect.Type]bool) bool {
	if seen[t] || encodesItself(t) {
		return false
	}
	seen[t] = true
	switch t.Kind() {
	case reflect.Struct:
		for field := range t.Fields() {
			if holdsInterface(field.Type, seen) {
				return true
			}
		}
	case reflect.Map:
		return holdsInterface(t.Key(), seen) || holdsInterface(t.Elem(), seen)
	case reflect.Pointer, reflect.Slice, reflect.Array:
		return holdsInterface(t.Elem(), seen)
	}
	return t.Kind() == reflect.Interface
}

type encoder struct {
	*gob.Encoder
	stream bytes.Buffer
	primer []byte // after its length
}

func newEncoder(zero any) *encoder {
	e := &encoder{}
	if e.Encoder = gob.NewEncoder(&e.stream); zero != nil && e.Encode(zero) != nil {
		return nil
	}
	e.primer = append(binary.AppendUvarint(nil, uint64(e.stream.Len())), e.stream.Bytes()...)
	return e
}

func encode[T any](v T) ([]byte, error) {
	box, c := &boxed[T]{v}, codersOf(reflect.TypeFor[T]())
	e, _ := c.encoders.Get().(*encoder)
	if e == nil && c.reusable {
		e = newEncoder(&boxed[T]{})
	}
	if e == nil {
		e = newEncoder(nil)
	} else {
		defer c.encoders.Put(e)
	}
	e.stream = *bytes.NewBuffer(e.primer[:len(e.primer):len(e.primer)])
	err := survey{}.check(reflect.ValueOf(box).Elem().Field(0))
	if err == nil {
		err = e.Encode(box)
	}
	if err != nil {
		return nil, engine.Invalid("cannot encode a %v: %v", reflect.TypeFor[T](), err)
	}
	return e.stream.Bytes(), nil
}

type decoder struct {
	*gob.Decoder
	stream bytes.Reader
	primer string
}

func decode[T any](encoded []byte, from int) (v T, err error) {
	length, n := binary.Uvarint(encoded)
	if n <= 0 || length > uint64(len(encoded)-n) {
		return v, engine.Mismatch("rank %d sent no object", from)
	}
	primer, value, c := encoded[n:][:length], encoded[n+int(length):], codersOf(reflect.TypeFor[T]())
	d, _ := c.decoders.Get().(*decoder)
	if d == nil || d.primer != string(primer) {
		d = &decoder{primer: string(primer)}
		d.stream.Reset(primer)
		if d.Decoder = gob.NewDecoder(&d.stream); length > 0 {
			err = d.DecodeValue(reflect.Value{}) // which discards it
		}
	}
	var box boxed[T]
	if d.stream.Reset(value); err == nil {
		err = d.Decode(&box)
	}
	if err != nil {
		return v, engine.Mismatch("rank %d sent an object that is no %v: %v", from, reflect.TypeFor[T](), err)
	}
	if length > 0 {
		c.decoders.Put(d)
	}
	return box.Value, nil
}
