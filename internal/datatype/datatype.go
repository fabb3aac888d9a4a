// Package datatype derives from a Go element type what MPI calls a datatype, and views slices as bytes.
// It imports nothing else from Weft.
package datatype

import (
	"fmt"
	"reflect"
	"sync"
	"sync/atomic"
	"unsafe"
)

// Type describes an element.
type Type struct {
	Size  int
	Print Print
	Err   error // why values of this type cannot be sent
}

var (
	// Raw is the type of plain bytes.
	Raw = &Type{Size: 1, Print: Print(reflect.Uint8)}
	// Encoded is the type of the bytes of an encoded Go value.
	Encoded = &Type{Size: 1, Print: Print(reflect.Interface)}
)

// Count returns the number of elements in some bytes, and whether none are left over.
func (t *Type) Count(bytes int) (count int, whole bool) {
	switch t.Size {
	case 8: // the usual sizes are spared a division
		return int(uint(bytes) / 8), bytes&7 == 0
	case 1:
		return bytes, true
	case 0:
		return 0, bytes == 0
	}
	return bytes / t.Size, bytes%t.Size == 0
}

type described struct {
	Type
	id unsafe.Pointer
}

// Descriptions never change. The small table in front of the map makes the usual look-up two loads.
var (
	recent [256]atomic.Pointer[described]
	known  sync.Map // reflect.Type to *described
)

// Of describes T.
func Of[T any]() *Type {
	// The first word of an interface value points to the run-time type, which never moves.
	var boxed any = (*T)(nil)
	id := *(*unsafe.Pointer)(unsafe.Pointer(&boxed))
	slot := &recent[uint8(uintptr(id)>>5)]
	d := slot.Load()
	if d == nil || d.id != id {
		d = describe(reflect.TypeFor[T](), id)
		slot.Store(d)
	}
	return &d.Type
}

func describe(t reflect.Type, id unsafe.Pointer) *described {
	if d, ok := known.Load(t); ok {
		return d.(*described)
	}
	d := &described{Type{Size: int(t.Size())}, id}
	if runs, err := flatten(nil, t, 0, t.String()); err != nil {
		d.Err = fmt.Errorf("cannot send elements of type %v: %w", t, err)
	} else {
		d.Print = fingerprint(runs, t.Size())
	}
	known.Store(t, d)
	return d
}

// Bytes returns the memory of s, whose elements must hold no pointers if it is to be written.
func Bytes[T any](s []T) []byte {
	var element *T
	return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(s))), len(s)*int(unsafe.Sizeof(*element)))
}

// BytesOf returns the memory of one value, under the same condition.
func BytesOf[T any](p *T) []byte { return unsafe.Slice((*byte)(unsafe.Pointer(p)), unsafe.Sizeof(*p)) }

// Slice returns the whole elements in b. T must hold no pointers.
func Slice[T any](b []byte) []T {
	var element *T
	size := int(unsafe.Sizeof(*element))
	if size == 0 || len(b) < size {
		return nil
	}
	return unsafe.Slice((*T)(unsafe.Pointer(unsafe.SliceData(b))), len(b)/size)
}

// Offset returns how far part begins after the start of whole, which is negative if it begins before.
func Offset(whole, part []byte) int {
	return int(uintptr(unsafe.Pointer(unsafe.SliceData(part))) - uintptr(unsafe.Pointer(unsafe.SliceData(whole))))
}

// Overlap reports whether a and b share a byte.
func Overlap(a, b []byte) bool {
	offset := Offset(a, b)
	return offset < len(a) && -offset < len(b) && len(a) > 0 && len(b) > 0
}
