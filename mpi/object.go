package mpi

import (
	"github.com/weftmpi/weft/internal/datatype"
	"github.com/weftmpi/weft/internal/engine"
)

// SendObject sends any value that [encoding/gob] can encode, as one message. A value that would lose
// data, as in an unexported field, is an error. Encoding is far slower than a copy, so use [Send] for numbers.
func SendObject[T any](c *Comm, v T, dest, tag int) error {
	_, err := IsendObject(c, v, dest, tag).Wait()
	return err
}

// IsendObject starts a [SendObject]. The value may be changed as soon as it returns.
func IsendObject[T any](c *Comm, v T, dest, tag int) Request {
	encoded, err := encode(v)
	if err != nil {
		return Request(c.core().Failed(err))
	}
	return Request(c.core().Isend(encoded, datatype.Encoded, dest, tag, engine.Standard, nil))
}

// RecvObject receives a value from [SendObject]. The status counts its encoded bytes.
func RecvObject[T any](c *Comm, source, tag int) (v T, status Status, err error) {
	status, err = IrecvObject(c, &v, source, tag).Wait()
	return v, status, err
}

// IrecvObject starts a [RecvObject], of any size. The call that completes the request sets *v.
func IrecvObject[T any](c *Comm, v *T, source, tag int) Request {
	if v == nil {
		return Request(c.core().Failed(engine.Invalid("the pointer is nil")))
	}
	o := &incomingObject[T]{into: v}
	return Request(c.core().Irecv(nil, datatype.Encoded, source, tag, o, o))
}

type incomingObject[T any] struct {
	engine.Allocation[byte]
	into *T
}

func (o *incomingObject[T]) Finish(status engine.Status, err error) (engine.Status, error) {
	if err == nil && status.Source != ProcNull {
		*o.into, err = decode[T](o.Allocation, status.Source)
	}
	return status, err
}

// BcastObject returns the root's v, or a copy of it, on every rank.
func BcastObject[T any](c *Comm, v T, root int) (T, error) {
	var encoded []byte
	var refused error // the root goes on without an object, so that the others fail and do not hang
	if c.Rank() == root {
		encoded, refused = encode(v)
	}
	length, err := BcastValue(c, len(encoded), root)
	if err != nil {
		return v, err
	}
	if c.Rank() != root {
		encoded = make([]byte, length)
	}
	if err = Bcast(c, encoded, root); err == nil && c.Rank() != root {
		v, err = decode[T](encoded, root)
	}
	if refused != nil {
		err = refused
	}
	return v, c.core().Fail(err)
}

// GatherObject returns a copy of every rank's v on the root, and nil elsewhere.
func GatherObject[T any](c *Comm, v T, root int) ([]T, error) {
	return gatherObjects(c, v, func(encoded []byte) ([]byte, []int, error) { return GatherAlloc(c, encoded, root) })
}

// AllgatherObject returns a copy of every rank's v.
func AllgatherObject[T any](c *Comm, v T) ([]T, error) {
	return gatherObjects(c, v, func(encoded []byte) ([]byte, []int, error) { return AllgatherAlloc(c, encoded) })
}

func gatherObjects[T any](c *Comm, v T, gather func([]byte) ([]byte, []int, error)) (all []T, err error) {
	encoded, refused := encode(v)
	flat, counts, err := gather(encoded)
	if refused != nil {
		err = refused
	}
	if err != nil {
		return nil, c.core().Fail(err)
	}
	for rank, part := range Parts(flat, counts) {
		if v, err = decode[T](part, rank); err != nil {
			return nil, c.core().Fail(err)
		}
		all = append(all, v)
	}
	return all, nil
}
