package engine

import (
	"bytes"

	"github.com/weftmpi/weft/internal/datatype"
	"github.com/weftmpi/weft/internal/progress"
	"github.com/weftmpi/weft/internal/region"
)

// AtomicOp is an update of elements in a window.
type AtomicOp uint8

// The updates. The operand of CompareAndSwap is two elements: the expected one, and its replacement.
const (
	NoOp AtomicOp = iota
	Replace
	Sum
	Prod
	Min
	Max
	And
	Or
	Xor
	CompareAndSwap
	atomicOps
)

var opNames = [atomicOps]string{"NoOp", "Replace", "Sum", "Prod", "Min", "Max", "And", "Or", "Xor", "CompareAndSwap"}

func (op AtomicOp) String() string { return opNames[op%atomicOps] }

// Update is an atomic operation on consecutive elements of a primitive type.
type Update struct {
	Op      AtomicOp
	Type    *datatype.Type
	Operand []byte // empty for NoOp
	Result  []byte // receives the old values, unless it is empty
}

// length is the number of bytes at the target.
func (u *Update) length() int {
	if u.Op == CompareAndSwap {
		return len(u.Operand) / 2
	}
	return max(len(u.Operand), len(u.Result))
}

// cut removes and returns the part that concerns the first n bytes at the target.
func (u *Update) cut(n int) Update {
	first := *u
	if n < u.length() {
		first.Operand, first.Result = u.Operand[:min(n, len(u.Operand))], u.Result[:min(n, len(u.Result))]
	}
	u.Operand, u.Result = u.Operand[len(first.Operand):], u.Result[len(first.Result):]
	return first
}

// guardedPiece bounds the time for which an update keeps the others out.
const guardedPiece = 16 << 10

// Atomic starts an update. Each element is updated atomically, and one rank's updates stay in order.
// Where all ranks share the window's memory the origin makes it, under a lock; otherwise the target does.
func (w *Window) Atomic(u Update, rank, offset int, done Completion) (Request, error) {
	if recorder != nil {
		defer recorder.Record(begun("Atomic", u.length(), rank))
	}
	t, err := w.openAtomic(u.Op, u.Type, rank, offset, u.length())
	if t != nil {
		offset *= w.typ.Size
	}
	if t != nil && t.guard != nil {
		for rest := t.memory[offset:][:u.length()]; len(rest) > 0; {
			piece := u.cut(guardedPiece)
			n := piece.length()
			t.guard.enter()
			apply(piece.Op, piece.Type.Print, rest[:n], piece.Operand, piece.Result)
			t.guard.leave()
			rest = rest[n:]
		}
		if t = nil; done == (Completion{}) {
			return Request{}, nil
		}
	}
	return w.perform(t, err, done, func(whole *op) {
		for u.length() > 0 {
			piece := u.cut(whole.peer.fragment)
			h := header{word: uint32(kindAtomic), tag: int32(u.Op), print: u.Type.Print, size: uint64(offset), length: uint32(piece.length())}
			if len(piece.Result) > 0 {
				h.call = 1
			}
			t.ask(t.part(whole, moving, piece.Result), h, piece.Operand)
			offset += piece.length()
		}
	})
}

func (w *Window) openAtomic(op AtomicOp, typ *datatype.Type, rank, offset, bytes int) (*target, error) {
	if !supported(op, typ.Print) {
		return nil, Invalid("atomic operation %d is not defined on %v", op, typ.Print)
	}
	if w == nil {
		return nil, w.ready()
	}
	count, _ := w.typ.Count(bytes)
	return w.open(rank, offset, count)
}

func (g *guard) enter() {
	for !g.updating.CompareAndSwap(false, true) {
		progress.Yield()
	}
}

func (g *guard) leave() { g.updating.Store(false) }

// AtomicNow is Atomic that returns when the update is complete.
func (w *Window) AtomicNow(u Update, rank, offset int) error {
	t := w.quick(rank)
	r, err := w.Atomic(u, rank, offset, Completion{Requested: t == nil || t.guard == nil})
	if err == nil {
		_, err = r.Wait()
	}
	return err
}

func (w *Window) serveAtomic(h *header, operand []byte) (old []byte, ok bool) {
	op, n := AtomicOp(h.tag), int(h.length)
	want := n
	switch op {
	case NoOp:
		want = 0
	case CompareAndSwap:
		want = 2 * n
	}
	if !supported(op, h.print) || len(operand) != want || n > maxCredit || !region.Within(h.size, uint64(n), uint64(len(w.local))) {
		return nil, false
	}
	if h.call != 0 {
		old = make([]byte, n)
	}
	apply(op, h.print, w.local[h.size:][:n], operand, old)
	return old, true
}

func apply(op AtomicOp, p datatype.Print, memory, operand, old []byte) {
	copy(old, memory)
	switch op {
	case NoOp:
	case Replace:
		copy(memory, operand)
	case CompareAndSwap:
		if bytes.Equal(memory, operand[:len(memory)]) {
			copy(memory, operand[len(memory):])
		}
	default:
		arithmetic[p][op].Reduce(memory, memory, operand)
	}
}

func supported(op AtomicOp, p datatype.Print) bool {
	return op == NoOp || op == Replace || op == CompareAndSwap || Arithmetic(op, p) != nil
}
