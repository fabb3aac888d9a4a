package object

import (
	"fmt"
	"hash/fnv"
	"reflect"
	"sync"
	"unsafe"
)

// codec is the program for one type. Its functions are given the address of a value of just that type,
// which is zero before it is decoded; that is what makes the casts in this package safe.
type codec struct {
	reflect.Type
	size           int
	encode, decode func(c *Coder, p unsafe.Pointer) error
	flat           bool   // a value is encoded as its memory
	least          int    // the fewest bytes that a value takes, not counting what it refers to
	pointee        *codec // of a pointer, unless it only ever leads to pointers
	print          func() uint64
}

var codecs sync.Map // reflect.Type to *codec

func codecOf(t reflect.Type) *codec {
	known, ok := codecs.Load(t)
	if !ok {
		known, _ = codecs.LoadOrStore(t, new(compiler).compile(t))
	}
	return known.(*codec)
}

// compiler makes the codecs that one type needs.
type compiler struct {
	made map[reflect.Type]*codec
	// later is what lies behind references. It waits until the codecs in hand are whole, as types may recur.
	later []func()
}

func (m *compiler) compile(t reflect.Type) *codec {
	m.made = map[reflect.Type]*codec{}
	root := m.codec(t)
	for len(m.later) > 0 {
		next := m.later[0]
		m.later = m.later[1:]
		next()
	}
	return root
}

func (m *compiler) codec(typ reflect.Type) *codec {
	if t := m.made[typ]; t != nil {
		return t
	}
	t := &codec{Type: typ, size: int(typ.Size()), least: 1}
	t.print = sync.OnceValue(func() uint64 { return shapes{}.print(typ, printedDepth) })
	m.made[typ] = t
	switch kind := typ.Kind(); {
	case marshalerOf(typ) != nil:
		t.setMarshaler(marshalerOf(typ))
	case kind <= reflect.Complex128:
		t.setFlat()
	case kind == reflect.String:
		t.encode, t.decode = encodeString, decodeString
	case kind == reflect.Interface:
		t.encode, t.decode = t.encodeInterface, t.decodeInterface
	case kind == reflect.Array:
		t.setArray(m.codec(typ.Elem()))
	case kind == reflect.Struct:
		t.setStruct(m)
	case kind == reflect.Pointer:
		m.later = append(m.later, func() { t.setPointer(m.codec(typ.Elem())) })
	case kind == reflect.Slice:
		m.later = append(m.later, func() { t.setSlice(m.codec(typ.Elem())) })
	case kind == reflect.Map:
		m.later = append(m.later, func() { t.setMap(m.codec(typ.Key()), m.codec(typ.Elem())) })
	default:
		t.encode = func(*Coder, unsafe.Pointer) error { return fmt.Errorf("a %v cannot leave its process", typ) }
		t.decode = t.encode
	}
	return t
}

// printedDepth is how many levels of a type its fingerprint covers. A recursive type has no last one.
const printedDepth = 100

type level struct {
	reflect.Type
	depth int
}

// shapes holds the fingerprints made so far, since the paths through some types are too many to follow.
type shapes map[level]uint64

// print hashes what two types must share in order to stand for each other. Their names are no part of it.
func (s shapes) print(t reflect.Type, depth int) uint64 {
	if known, ok := s[level{t, depth}]; ok || depth == 0 {
		return known
	}
	w := fnv.New64a()
	switch kind := t.Kind(); {
	case marshalerOf(t) != nil:
		fmt.Fprint(w, t) // nothing else says what its bytes mean
	case kind == reflect.Int:
		fmt.Fprint(w, reflect.Int64)
	case kind == reflect.Uint || kind == reflect.Uintptr:
		fmt.Fprint(w, reflect.Uint64)
	case kind == reflect.Struct:
		for field := range t.Fields() {
			if fmt.Fprintln(w, field.Name); carried(field) {
				fmt.Fprintln(w, s.print(field.Type, depth-1))
			}
		}
	case kind == reflect.Map:
		fmt.Fprint(w, kind, s.print(t.Key(), depth-1), s.print(t.Elem(), depth-1))
	case kind == reflect.Array:
		fmt.Fprint(w, kind, t.Len(), s.print(t.Elem(), depth-1))
	case kind == reflect.Pointer || kind == reflect.Slice:
		fmt.Fprint(w, kind, s.print(t.Elem(), depth-1))
	default:
		fmt.Fprint(w, kind)
	}
	s[level{t, depth}] = w.Sum64()
	return w.Sum64()
}

func (t *codec) at(p unsafe.Pointer) reflect.Value { return reflect.NewAt(t.Type, p).Elem() }

// allocate makes the pointer at p point to a new value, and returns that.
func (t *codec) allocate(p unsafe.Pointer) unsafe.Pointer {
	fresh := reflect.New(t.Type).UnsafePointer()
	*(*unsafe.Pointer)(p) = fresh
	return fresh
}

func memory(p unsafe.Pointer, bytes int) []byte { return unsafe.Slice((*byte)(p), bytes) }

func (t *codec) setFlat() {
	t.flat, t.least = true, t.size
	t.encode = func(c *Coder, p unsafe.Pointer) error { return t.encodeRow(c, p, 1) }
	t.decode = func(c *Coder, p unsafe.Pointer) error { return t.decodeRow(c, p, 1) }
}

// encodeRow encodes n consecutive values.
func (t *codec) encodeRow(c *Coder, p unsafe.Pointer, n int) (err error) {
	if t.flat {
		c.data = append(c.data, memory(p, n*t.size)...)
		return nil
	}
	for i := 0; i < n && err == nil; i++ {
		err = t.encode(c, unsafe.Add(p, i*t.size))
	}
	return err
}

func (t *codec) decodeRow(c *Coder, p unsafe.Pointer, n int) (err error) {
	if t.flat {
		data, err := c.take(n * t.size)
		copy(memory(p, n*t.size), data)
		return err
	}
	for i := 0; i < n && err == nil; i++ {
		err = t.decode(c, unsafe.Add(p, i*t.size))
	}
	return err
}

func encodeString(c *Coder, p unsafe.Pointer) error {
	s := *(*string)(p)
	c.encodeBytes(unsafe.Slice(unsafe.StringData(s), len(s)))
	return nil
}

func decodeString(c *Coder, p unsafe.Pointer) error {
	data, err := c.decodeBytes()
	*(*string)(p) = string(data)
	return err
}

func (t *codec) setArray(element *codec) {
	n := t.Len()
	t.flat, t.least = element.flat || n == 0, n*element.least
	t.encode = func(c *Coder, p unsafe.Pointer) error { return element.encodeRow(c, p, n) }
	t.decode = func(c *Coder, p unsafe.Pointer) error { return element.decodeRow(c, p, n) }
}

// carried says whether a field travels. One that does not has to be zero.
func carried(f reflect.StructField) bool {
	if f.Anonymous && marshalerOf(f.Type) != nil {
		return true
	}
	return f.IsExported() && f.Type.Kind() != reflect.Chan && f.Type.Kind() != reflect.Func
}

func (t *codec) setStruct(m *compiler) {
	type field struct {
		*codec
		offset uintptr
	}
	var fields []field
	flat := true
	t.least = 0
	for f := range t.Fields() {
		part := field{leftOut(t.Type, f), f.Offset}
		if carried(f) {
			part.codec = m.codec(f.Type)
		}
		fields, flat, t.least = append(fields, part), flat && part.flat, t.least+part.least
	}
	if flat {
		t.setFlat()
		return
	}
	t.encode = func(c *Coder, p unsafe.Pointer) (err error) {
		for i := 0; i < len(fields) && err == nil; i++ {
			err = fields[i].encode(c, unsafe.Add(p, fields[i].offset))
		}
		return err
	}
	t.decode = func(c *Coder, p unsafe.Pointer) (err error) {
		for i := 0; i < len(fields) && err == nil; i++ {
			err = fields[i].decode(c, unsafe.Add(p, fields[i].offset))
		}
		return err
	}
}

// leftOut is the codec of a field that is not carried. It takes a byte, so that the input bounds their number.
func leftOut(owner reflect.Type, f reflect.StructField) *codec {
	t := &codec{Type: f.Type, least: 1}
	t.encode = func(c *Coder, p unsafe.Pointer) error {
		if c.encodePresence(false); f.Name != "_" && !t.at(p).IsZero() {
			return fmt.Errorf("%v.%s would be lost, since unexported fields, channels and functions are left out", owner, f.Name)
		}
		return nil
	}
	t.decode = func(c *Coder, _ unsafe.Pointer) error {
		_, err := c.take(1)
		return err
	}
	return t
}
