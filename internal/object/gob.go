package object

import (
	"bytes"
	"encoding"
	"encoding/gob"
	"reflect"
	"sync"
	"unsafe"
)

// marshaler is a pair of methods by which a type encodes itself.
type marshaler struct {
	marshal   func(v any) ([]byte, error)
	unmarshal func(v any, data []byte) error
}

type (
	gobMethods interface {
		gob.GobEncoder
		gob.GobDecoder
	}
	binaryMethods interface {
		encoding.BinaryMarshaler
		encoding.BinaryUnmarshaler
	}
)

func methods[I any](t reflect.Type, marshal func(I) ([]byte, error), unmarshal func(I, []byte) error) *marshaler {
	if !reflect.PointerTo(t).Implements(reflect.TypeFor[I]()) {
		return nil
	}
	return &marshaler{
		func(v any) ([]byte, error) { return marshal(v.(I)) },
		func(v any, data []byte) error { return unmarshal(v.(I), data) },
	}
}

// marshalerOf returns nil for a type that does not encode itself.
func marshalerOf(t reflect.Type) *marshaler {
	if m := methods(t, gobMethods.GobEncode, gobMethods.GobDecode); m != nil {
		return m
	}
	return methods(t, binaryMethods.MarshalBinary, binaryMethods.UnmarshalBinary)
}

// setMarshaler spares the methods a zero value, which not all of them can take.
func (t *codec) setMarshaler(m *marshaler) {
	t.encode = func(c *Coder, p unsafe.Pointer) error {
		v := reflect.NewAt(t.Type, p)
		if c.encodePresence(!v.Elem().IsZero()); v.Elem().IsZero() {
			return nil
		}
		data, err := m.marshal(v.Interface())
		c.encodeBytes(data)
		return err
	}
	t.decode = func(c *Coder, p unsafe.Pointer) error {
		if present, err := c.decodePresence(); !present {
			return err
		}
		data, err := c.decodeBytes()
		if err != nil {
			return err
		}
		return m.unmarshal(reflect.NewAt(t.Type, p).Interface(), bytes.Clone(data))
	}
}

// An interface value is the name of its type, and an object. Only gob knows the types given to
// [gob.Register], so a name is gob's encoding of an empty value of the type.
var (
	names sync.Map // reflect.Type to []byte
	named sync.Map // string to *codec
)

func nameOf(t reflect.Type) ([]byte, error) {
	if name, ok := names.Load(t); ok {
		return name.([]byte), nil
	}
	var name bytes.Buffer
	sample := filled(t).Interface()
	if err := gob.NewEncoder(&name).Encode(&sample); err != nil {
		return nil, err
	}
	names.Store(t, name.Bytes())
	return name.Bytes(), nil
}

// filled is a zero value, but for the nil pointers that gob refuses.
func filled(t reflect.Type) reflect.Value {
	v := reflect.New(t).Elem()
	if t.Kind() == reflect.Pointer && !endless(t) {
		v.Set(filled(t.Elem()).Addr())
	}
	return v
}

func codecNamed(name []byte) (*codec, error) {
	if t, ok := named.Load(string(name)); ok {
		return t.(*codec), nil
	}
	var sample any
	if err := gob.NewDecoder(bytes.NewReader(name)).Decode(&sample); err != nil {
		return nil, err
	} else if sample == nil {
		return nil, errMalformed
	}
	t := codecOf(reflect.TypeOf(sample))
	named.Store(string(name), t)
	return t, nil
}

func (t *codec) encodeInterface(c *Coder, p unsafe.Pointer) error {
	v := t.at(p).Elem()
	if c.encodePresence(v.IsValid()); !v.IsValid() {
		return nil
	}
	name, err := nameOf(v.Type())
	if err != nil {
		return err
	}
	c.encodeBytes(name)
	held := reflect.New(v.Type())
	held.Elem().Set(v)
	return c.encodeBelow(reference{p, 1, t}, func() error { return c.encodeObject(codecOf(v.Type()), held.UnsafePointer()) })
}

func (t *codec) decodeInterface(c *Coder, p unsafe.Pointer) error {
	if present, err := c.decodePresence(); !present {
		return err
	}
	name, err := c.decodeBytes()
	if err != nil {
		return err
	}
	dynamic, err := codecNamed(name)
	if err != nil {
		return err
	} else if !dynamic.AssignableTo(t.Type) {
		return errMalformed
	}
	held := reflect.New(dynamic.Type)
	err = c.decodeBelow(func() error { return c.decodeObject(dynamic, held.UnsafePointer()) })
	t.at(p).Set(held.Elem())
	return err
}
