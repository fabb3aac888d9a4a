package binding

import (
	"sync"
	"sync/atomic"
)

// object is what communicators, windows and datatypes have in common.
type object struct {
	handle  handle
	kind    objectKind
	handler atomic.Pointer[errhandler] // nil for the default

	mu         sync.Mutex
	name       string
	attributes []attribute
}

type objectKind uint8

const (
	ofComm objectKind = iota
	ofWindow
	ofDatatype
)

func (o *object) setName(name string) {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.name = name
}

func (o *object) getName(name address, length integers) {
	o.mu.Lock()
	defer o.mu.Unlock()
	length.set(putText(name, MPI_MAX_OBJECT_NAME, o.name))
}
