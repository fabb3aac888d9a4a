package mpi

import (
	"encoding"
	"encoding/gob"
	"errors"
	"fmt"
	"reflect"
)

// survey finds what gob would get wrong without a word: fields that it drops, and cycles, on which it
// overflows the stack. The map holds the references on the path from the root.
type survey map[reference]bool

type reference struct {
	address uintptr
	typ     reflect.Type
	length  int
}

func (s survey) check(v reflect.Value) error {
	t := v.Type()
	if basic(t) || encodesItself(t) {
		return nil
	}
	switch v.Kind() {
	case reflect.Struct:
		return s.checkFields(v)
	case reflect.Pointer, reflect.Map, reflect.Slice:
		at := reference{address: v.Pointer(), typ: t}
		if v.Kind() == reflect.Slice {
			at.length = v.Len()
		}
		if v.IsNil() || v.Kind() != reflect.Map && basic(t.Elem()) {
			return nil
		}
		if s[at] {
			return errors.New("it contains itself")
		}
		s[at] = true
		defer delete(s, at)
	}
	return s.checkElements(v)
}

func (s survey) checkElements(v reflect.Value) error {
	switch v.Kind() {
	case reflect.Pointer, reflect.Interface:
		if !v.IsNil() {
			return s.check(v.Elem())
		}
	case reflect.Map, reflect.Slice, reflect.Array:
		for key, element := range v.Seq2() {
			if err := errors.Join(s.check(key), s.check(element)); err != nil {
				return err
			}
		}
	}
	return nil
}

func (s survey) checkFields(v reflect.Value) error {
	for field, value := range v.Fields() {
		if field.IsExported() && value.Kind() != reflect.Chan && value.Kind() != reflect.Func {
			if err := s.check(value); err != nil {
				return err
			}
		} else if !value.IsZero() {
			return fmt.Errorf("%v.%s would be lost, since gob leaves out unexported fields, channels and functions", v.Type(), field.Name)
		}
	}
	return nil
}

func basic(t reflect.Type) bool { return t.Kind() <= reflect.Complex128 || t.Kind() == reflect.String }

func encodesItself(t reflect.Type) bool {
	t = reflect.PointerTo(t)
	return t.NumMethod() > 0 && (t.Implements(reflect.TypeFor[gob.GobEncoder]()) || t.Implements(reflect.TypeFor[encoding.BinaryMarshaler]()))
}
