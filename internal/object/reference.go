package object

import (
	"reflect"
	"unsafe"
)

func (t *codec) setPointer(element *codec) {
	if !endless(t.Type) {
		t.pointee = element
	}
	t.encode = func(c *Coder, p unsafe.Pointer) error {
		p = *(*unsafe.Pointer)(p)
		if c.encodePresence(p != nil); p == nil {
			return nil
		}
		return c.encodeBelow(reference{p, 1, t}, func() error { return element.encode(c, p) })
	}
	t.decode = func(c *Coder, p unsafe.Pointer) error {
		if present, err := c.decodePresence(); !present {
			return err
		}
		if c.unclaimed -= element.least; c.unclaimed < 0 {
			return errShort
		}
		return c.decodeBelow(func() error { return element.decode(c, element.allocate(p)) })
	}
}

// endless reports whether a pointer type leads only to pointers, as "type P *P" does.
func endless(t reflect.Type) bool {
	seen := map[reflect.Type]bool{}
	for ; t.Kind() == reflect.Pointer && !seen[t]; t = t.Elem() {
		seen[t] = true
	}
	return seen[t]
}

// slice is how any slice lies in memory.
type slice struct {
	first            unsafe.Pointer
	length, capacity int
}

func (t *codec) setSlice(element *codec) {
	t.encode = func(c *Coder, p unsafe.Pointer) error {
		s := (*slice)(p)
		if s.first == nil {
			c.encodePresence(false)
			return nil
		}
		c.encodeLength(s.length)
		return c.encodeBelow(reference{s.first, s.length, t}, func() error { return element.encodeRow(c, s.first, s.length) })
	}
	t.decode = func(c *Coder, p unsafe.Pointer) error {
		n, err := c.decodeLength(element.least)
		if n < 0 {
			return err
		}
		s := (*slice)(p)
		if !element.flat {
			*s = slice{reflect.MakeSlice(t.Type, n, n).UnsafePointer(), n, n}
			return c.decodeBelow(func() error { return element.decodeRow(c, s.first, n) })
		}
		data, err := c.take(n * element.size)
		if err == nil {
			// Made this way the memory is not cleared first. It is aligned as well as its length is.
			elements := make([]byte, len(data))
			copy(elements, data)
			*s = slice{unsafe.Pointer(unsafe.SliceData(elements)), n, n}
		}
		return err
	}
}

func (t *codec) setMap(key, element *codec) {
	t.encode = func(c *Coder, p unsafe.Pointer) error {
		m := t.at(p)
		if m.IsNil() {
			c.encodePresence(false)
			return nil
		}
		c.encodeLength(m.Len())
		return c.encodeBelow(reference{m.UnsafePointer(), 1, t}, func() (err error) {
			k, v := reflect.New(key.Type), reflect.New(element.Type)
			for entries := m.MapRange(); err == nil && entries.Next(); {
				k.Elem().SetIterKey(entries)
				v.Elem().SetIterValue(entries)
				if err = key.encode(c, k.UnsafePointer()); err == nil {
					err = element.encode(c, v.UnsafePointer())
				}
			}
			return err
		})
	}
	t.decode = func(c *Coder, p unsafe.Pointer) error {
		n, err := c.decodeLength(key.least + element.least)
		if n < 0 {
			return err
		} else if n > 1 && key.least == 0 {
			return errMalformed
		}
		m := reflect.MakeMapWithSize(t.Type, n)
		t.at(p).Set(m)
		return c.decodeBelow(func() error { return c.decodeEntries(m, n, key, element) })
	}
}

func (c *Coder) decodeEntries(m reflect.Value, n int, key, element *codec) error {
	k, v := reflect.New(key.Type), reflect.New(element.Type)
	for range n {
		if err := key.decode(c, k.UnsafePointer()); err != nil {
			return err
		} else if !key.flat && key.Kind() != reflect.String && !k.Elem().Comparable() {
			return errMalformed
		}
		if err := element.decode(c, v.UnsafePointer()); err != nil {
			return err
		}
		m.SetMapIndex(k.Elem(), v.Elem())
		k.Elem().SetZero()
		v.Elem().SetZero()
	}
	if m.Len() != n {
		return errMalformed
	}
	return nil
}
