package mpi

import (
	"reflect"

	"github.com/weftmpi/weft/internal/datatype"
	"github.com/weftmpi/weft/internal/engine"
	"github.com/weftmpi/weft/internal/object"
)

// SendObject sends a Go value with all that it refers to, as one message. A slice of numbers in it costs
// a copy at each end. The rules are those of [encoding/gob]: types in interface values need
// [encoding/gob.Register], and a type may encode itself. But a value that would lose data, as in an
// unexported field, is an error, and the methods of an embedded field encode that field alone.
func SendObject[T any](c *Comm, v T, dest, tag int) error {
	coder := object.NewCoder()
	encoded, err := encode(coder, v)
	if err != nil {
		return c.core().Fail(err)
	}
	return recycle(coder, c.core().Send(encoded, datatype.Encoded, dest, tag, engine.Standard))
}

// IsendObject starts a [SendObject]. The value may be changed as soon as it returns.
func IsendObject[T any](c *Comm, v T, dest, tag int) Request {
	coder := object.NewCoder()
	encoded, err := encode(coder, v)
	if err != nil {
		return Request(c.core().Failed(err))
	}
	return Request(c.core().Isend(encoded, datatype.Encoded, dest, tag, engine.Standard, outgoingObject{coder}))
}

// RecvObject receives a value from [SendObject], whose type must have the same kinds and field names as T,
// pointers at the top aside. The status counts its encoded bytes.
func RecvObject[T any](c *Comm, source, tag int) (v T, _ Status, _ error) {
	coder := object.NewCoder()
	status, err := c.core().Recv(nil, datatype.Encoded, source, tag, coder)
	if err == nil && source != ProcNull {
		v, err = decode[T](coder, coder.Buffer(status.Count), status.Source)
	}
	return v, Status(status), c.core().Fail(recycle(coder, err))
}

// IrecvObject starts a [RecvObject], of any size. The call that completes the request sets *v.
func IrecvObject[T any](c *Comm, v *T, source, tag int) Request {
	if v == nil {
		return Request(c.core().Failed(engine.Invalid("the pointer is nil")))
	}
	o := incomingObject[T]{object.NewCoder(), v}
	return Request(c.core().Irecv(nil, datatype.Encoded, source, tag, o.Coder, o))
}

type outgoingObject struct{ *object.Coder }

func (o outgoingObject) Finish(status engine.Status, err error) (engine.Status, error) {
	return status, recycle(o.Coder, err)
}

type incomingObject[T any] struct {
	*object.Coder
	into *T
}

func (o incomingObject[T]) Finish(status engine.Status, err error) (engine.Status, error) {
	if err == nil && status.Source != ProcNull {
		*o.into, err = decode[T](o.Coder, o.Buffer(status.Count), status.Source)
	}
	return status, recycle(o.Coder, err)
}

// recycle releases a coder, unless its transfer has failed: then a transport may still have the buffer.
func recycle(coder *object.Coder, err error) error {
	if err == nil {
		coder.Release()
	}
	return err
}

func encode[T any](coder *object.Coder, v T) ([]byte, error) {
	encoded, err := object.Encode(coder, v)
	if err != nil {
		return nil, engine.Invalid("cannot encode a %v: %v", reflect.TypeFor[T](), err)
	}
	return encoded, nil
}

func decode[T any](coder *object.Coder, encoded []byte, from int) (T, error) {
	v, err := object.Decode[T](coder, encoded)
	if len(encoded) == 0 {
		err = engine.Mismatch("rank %d sent no object", from)
	} else if err != nil {
		err = engine.Mismatch("rank %d sent an object that is no %v: %v", from, reflect.TypeFor[T](), err)
	}
	return v, err
}

// BcastObject returns the root's v, or a copy of it, on every rank.
func BcastObject[T any](c *Comm, v T, root int) (T, error) {
	coder := object.NewCoder()
	var encoded []byte
	var refused error // the root goes on without an object, so that the others fail and do not hang
	if c.Rank() == root {
		encoded, refused = encode(coder, v)
	}
	length, err := BcastValue(c, len(encoded), root)
	if err != nil {
		return v, err
	}
	if c.Rank() != root {
		encoded = coder.Buffer(length)
	}
	if err = Bcast(c, encoded, root); err == nil && c.Rank() != root {
		v, err = decode[T](coder, encoded, root)
	}
	if refused != nil {
		err = refused
	}
	return v, c.core().Fail(recycle(coder, err))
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
	coder := object.NewCoder()
	encoded, refused := encode(coder, v)
	flat, counts, err := gather(encoded)
	if refused != nil {
		err = refused
	}
	if err != nil {
		return nil, c.core().Fail(err)
	}
	for rank, part := range Parts(flat, counts) {
		if v, err = decode[T](coder, part, rank); err != nil {
			return nil, c.core().Fail(err)
		}
		all = append(all, v)
	}
	coder.Release()
	return all, nil
}
