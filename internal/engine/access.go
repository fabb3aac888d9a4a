package engine

import (
	"errors"
	"slices"

	"github.com/weftmpi/weft/internal/datatype"
	"github.com/weftmpi/weft/internal/region"
	"github.com/weftmpi/weft/transport"
)

// Way is the direction of a one-sided transfer.
type Way bool

// The two directions.
const (
	Put Way = true
	Get Way = false
)

func (way Way) String() string {
	if way == Put {
		return "Put"
	}
	return "Get"
}

// quick is the usual case of [Window.target], in a form that is inlined.
func (w *Window) quick(rank int) *target {
	if w == nil || uint(rank) >= uint(len(w.targets)) {
		return nil
	}
	if core := w.comm.core; core.engine.stopped.Load() || core.freed.Load() {
		return nil
	}
	return &w.targets[rank]
}

// Move starts a transfer of the count elements in buf, which a flush completes.
func (w *Window) Move(way Way, buf []byte, count, rank, offset int) error {
	if recorder != nil {
		defer recorder.Record(begun(way.String(), len(buf), rank))
	}
	t, err := w.open(rank, offset, count)
	if t == nil {
		return w.Comm().Fail(err)
	}
	if offset *= w.typ.Size; t.memory != nil {
		way.copy(buf, t.memory[offset:])
		return nil
	}
	e := w.comm.engine
	if err := e.lock(); err != nil {
		return w.comm.fail(err)
	}
	t.transfer(nil, way, buf, offset)
	e.unlock()
	return nil
}

// Imove is Move with a request.
func (w *Window) Imove(way Way, buf []byte, count, rank, offset int) Request {
	if recorder != nil {
		defer recorder.Record(begun(way.String(), len(buf), rank))
	}
	t, err := w.open(rank, offset, count)
	if t != nil && t.memory != nil {
		way.copy(buf, t.memory[offset*w.typ.Size:])
		t = nil
	}
	r, _ := w.perform(t, err, Completion{Requested: true}, func(whole *op) { t.transfer(whole, way, buf, offset*w.typ.Size) })
	return r
}

// From 1 MiB on, Go's copy writes past the caches. Up to cachedBytes the data is better off in them.
const (
	cachedPiece = 512 << 10
	cachedBytes = 8 << 20
)

func (way Way) copy(buf, remote []byte) {
	dst, src := buf, remote[:len(buf)]
	if way == Put {
		dst, src = src, dst
	}
	for len(src) > cachedPiece && len(src) <= cachedBytes && !datatype.Overlap(dst, src) {
		copy(dst, src[:cachedPiece])
		dst, src = dst[cachedPiece:], src[cachedPiece:]
	}
	copy(dst, src)
}

func (t *target) holds(offset, count int) bool {
	return region.Within(uint64(offset), uint64(count), uint64(t.count))
}

// open returns the target of an operation on some elements; or nil, with no error if it is ProcNull.
func (w *Window) open(rank, offset, count int) (*target, error) {
	if t := w.quick(rank); t != nil && t.locked() && t.holds(offset, count) {
		return t, nil
	}
	t, err := w.target(rank)
	if t == nil {
		return nil, err
	}
	if !t.holds(offset, count) {
		return nil, Invalid("%d elements at offset %d are outside the %d that rank %d has in the window", count, offset, t.count, rank)
	}
	if err := t.admit(); err != nil {
		return nil, err
	}
	return t, nil
}

// Completion says how a caller learns of the end of a one-sided operation. The finisher may be nil.
type Completion struct {
	Requested bool // through the Request; otherwise that is zero, and a flush waits for the operation
	Finisher  Finisher
}

// perform has start issue the parts of an operation, unless there is no target because it is complete.
func (w *Window) perform(t *target, err error, done Completion, start func(whole *op)) (Request, error) {
	c := w.Comm()
	if t != nil {
		err = c.engine.lock()
	}
	if t == nil || err != nil {
		if done.Requested {
			return c.settled(NoStatus, err, done.Finisher), nil
		}
		if done.Finisher != nil {
			_, err = done.Finisher.Finish(NoStatus, err)
		}
		return Request{}, c.Fail(err)
	}
	e := c.engine
	whole := e.newOp(c, accessing, lent)
	whole.peer, whole.detached, whole.finisher, whole.parts = e.peer(t.peer), !done.Requested, done.Finisher, 1
	start(whole)
	r := Request{}
	if done.Requested {
		r = Request{e, whole, whole.generation}
	}
	whole.dropPart(nil)
	e.unlock()
	return r, nil
}

func (o *op) dropPart(err error) {
	if o.parts--; o.err == nil {
		o.err = err
	}
	if o.parts == 0 {
		o.comm.engine.complete(o, nil)
	}
}

// part returns an op that flushes wait for. The whole that it belongs to may be nil.
func (t *target) part(whole *op, s state, buf []byte) *op {
	e := t.window.comm.engine
	o := e.newOp(t.window.comm, accessing, s)
	o.peer, o.buf, o.target, o.parent, o.detached = e.peer(t.peer), buf, t, whole, true
	if whole != nil {
		whole.parts++
	}
	o.number = t.issued
	t.issued++
	t.pending++
	t.window.pending++
	return o
}

func (t *target) settle(part *op) {
	t.pending--
	for _, f := range t.flushes {
		if part.number < f.limit {
			f.left--
		}
	}
	if whole := part.parent; part.err != nil && t.err == nil && (whole == nil || whole.detached) {
		t.err = part.err
	} else {
		t.window.pending--
	}
	if part.parent != nil {
		part.parent.dropPart(part.err)
	}
}

// refusal explains why a target did not grant what the origin had checked.
func refusal(o *op, err error) error {
	if errors.Is(err, transport.ErrAccess) {
		return Invalid("rank %d has freed the window; let all ranks finish with it first, as with a Fence or a Barrier",
			slices.Index(o.comm.Peers(), o.peer.id))
	}
	return err
}

func (t *target) transfer(whole *op, way Way, buf []byte, offset int) {
	o := t.part(whole, lent, buf)
	at, token := transport.Remote{Key: t.key, Offset: uint64(offset)}, transport.Token(o.ticket())
	if way == Put {
		o.peer.transport.Put(t.peer, buf, at, token)
	} else {
		o.peer.transport.Get(t.peer, buf, at, token)
	}
}

// ask sends a request whose answer completes o.
func (t *target) ask(o *op, h header, data []byte) {
	core := t.window.comm.core
	o.peer, h.context, h.ticket = core.engine.peer(t.peer), core.context, o.ticket()
	if core.engine.enqueue(o.peer, outgoing{header: h, data: data}); o.peer.lost != nil {
		core.engine.complete(o, o.peer.lost)
	}
}
