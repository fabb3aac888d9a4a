package binding

import (
	"sync"
	"sync/atomic"
)

// handle is the value of an MPI_Comm or its like. It is a small number, so its _toint form is the same.
type handle int

// firstHandle follows the values that the standard reserves.
const firstHandle = 4096

// table gives handles to the objects of one kind. Looking one up takes no lock.
type table[T any] struct {
	kind  string
	class int // of the error for an invalid handle

	slots atomic.Pointer[[]atomic.Pointer[T]]
	mu    sync.Mutex
	used  int
	free  []handle
}

// find returns nil for an invalid handle.
func (t *table[T]) find(h handle) *T {
	if slots := t.slots.Load(); slots != nil && uint(h) < uint(len(*slots)) {
		return (*slots)[h].Load()
	}
	return nil
}

func (t *table[T]) get(h handle) *T {
	object := t.find(h)
	if object == nil {
		t.reject()
	}
	return object
}

func (t *table[T]) reject() {
	if t.class == MPI_ERR_COMM {
		needRunning()
	}
	fail(t.class, "the %s is null, freed or invalid", t.kind)
}

func (t *table[T]) add(object *T) (h handle) {
	t.mu.Lock()
	if last := len(t.free) - 1; last >= 0 {
		h, t.free = t.free[last], t.free[:last]
	} else {
		h = handle(firstHandle + t.used)
		t.used++
	}
	t.put(h, object)
	t.mu.Unlock()
	return h
}

// put needs the lock, unless the handle is predefined and the program has no other yet.
func (t *table[T]) put(h handle, object *T) {
	slots := t.slots.Load()
	if slots == nil || int(h) >= len(*slots) {
		grown := make([]atomic.Pointer[T], 2*h)
		for i := 0; slots != nil && i < len(*slots); i++ {
			grown[i].Store((*slots)[i].Load())
		}
		slots = &grown
		t.slots.Store(slots)
	}
	(*slots)[h].Store(object)
}

// remove leaves a predefined handle alone.
func (t *table[T]) remove(h handle) {
	if h >= firstHandle {
		t.mu.Lock()
		t.put(h, nil)
		t.free = append(t.free, h)
		t.mu.Unlock()
	}
}

// holders counts those who keep an object alive besides the first.
type holders struct{ others atomic.Int32 }

func (h *holders) hold() { h.others.Add(1) }

func (h *holders) letGo() (last bool) { return h.others.Add(-1) < 0 }
