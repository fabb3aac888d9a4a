// Package region is the table of registered memory that every transport uses.
// It imports only package transport.
package region

import (
	"fmt"
	"math/rand/v2"

	"github.com/weftmpi/weft/transport"
)

// A key is a slot number below a tag. Tags are a secret permutation of a counter, so none returns
// within 2^38 registrations.
const (
	slotBits = 26
	tagBits  = 64 - slotBits
	tagMask  = 1<<tagBits - 1
)

// Table maps keys to memory. The zero value is empty and ready. It is not safe for concurrent use.
type Table struct {
	slots   []entry
	free    []uint32
	counter uint64
	secret  [3]uint64
}

type entry struct {
	key    transport.Key
	buf    []byte
	access transport.Access
}

// Slot returns the small number that a key occupies while it is registered.
func Slot(key transport.Key) int { return int(key & (1<<slotBits - 1)) }

// Register adds buf under a new key.
func (t *Table) Register(buf []byte, access transport.Access) transport.Key {
	if t.slots == nil {
		t.slots = make([]entry, 1, 16) // slot 0 stays empty, so that no key is zero
		t.secret = [...]uint64{rand.Uint64(), rand.Uint64(), rand.Uint64()}
	}
	slot := len(t.slots)
	if last := len(t.free) - 1; last >= 0 {
		slot, t.free = int(t.free[last]), t.free[:last]
	} else if t.slots = append(t.slots, entry{}); slot >= 1<<slotBits {
		panic(fmt.Sprintf("weft: more than %d buffers are registered at once", slot-1))
	}
	t.counter++
	tag := t.counter
	for _, secret := range t.secret { // each step is a bijection on tagBits bits
		tag = (tag*(secret|1) + secret>>slotBits) & tagMask
		tag ^= tag >> (tagBits / 2)
	}
	key := transport.Key(tag<<slotBits | uint64(slot))
	t.slots[slot] = entry{key, buf, access}
	return key
}

// Deregister removes a region, and reports whether it was there.
func (t *Table) Deregister(key transport.Key) bool {
	e := t.find(key)
	if e == nil {
		return false
	}
	*e = entry{}
	t.free = append(t.free, uint32(Slot(key)))
	return true
}

// Resolve returns the n bytes at a remote position, if they lie in a region that grants access.
// It allocates nothing, so a peer's bad requests cost no memory.
func (t *Table) Resolve(at transport.Remote, n uint64, access transport.Access) ([]byte, bool) {
	e := t.find(at.Key)
	if e == nil || e.access&access != access || !Within(at.Offset, n, uint64(len(e.buf))) {
		return nil, false
	}
	return e.buf[at.Offset : at.Offset+n : at.Offset+n], true
}

// Within reports whether n bytes at offset fit in size bytes, without overflow.
func Within(offset, n, size uint64) bool { return offset <= size && n <= size-offset }

func (t *Table) find(key transport.Key) *entry {
	if slot := Slot(key); slot > 0 && slot < len(t.slots) && t.slots[slot].key == key {
		return &t.slots[slot]
	}
	return nil
}
