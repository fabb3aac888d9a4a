package engine

import (
	"cmp"
	"sync/atomic"

	"github.com/weftmpi/weft/internal/datatype"
	"github.com/weftmpi/weft/internal/fifo"
	"github.com/weftmpi/weft/transport"
)

// Window is memory that the ranks of a communicator open to each other.
type Window struct {
	comm    *Comm // its own
	typ     *datatype.Type
	local   []byte
	targets []target
	epoch   atomic.Uint32
	pending int // operations and errors that a flush has to see to, over all targets

	keys      []transport.Key // of local, by carrier
	allocated bool            // the memory is the window's, not the program's
	mapping   []byte          // the block that holds the parts of this host's ranks
	keeper    bool            // this rank allocated that block
	retired   int             // on rank 0: how many ranks have freed the window

	// The lock on local, where it is not in shared memory.
	holders  lockCount
	claimers fifo.Queue[claimer]
}

// target is one rank's part of a window, as this rank sees it.
type target struct {
	memory []byte // nil unless it can be reached by loads and stores
	count  int    // of elements
	held   atomic.Uint32
	guard  *guard // nil unless all the ranks share memory

	operand [32]byte // belongs to the holder of the guard

	window     *Window
	peer       transport.Peer
	key        transport.Key
	pending    int
	issued     uint64
	flushes    []*flush
	spareFlush *flush
	err        error // of an operation without a request; Flush returns it
}

// Comm returns the window's own communicator, which is seen as its parent was.
func (w *Window) Comm() *Comm {
	if w == nil {
		return nil
	}
	return w.comm
}

// Memory returns a rank's part if this rank can load and store it, and else nil.
func (w *Window) Memory(rank int) []byte {
	if w == nil || w.comm.core.freed.Load() || uint(rank) >= uint(len(w.targets)) {
		return nil
	}
	return w.targets[rank].memory
}

// ready is the first step of every call. It needs no lock.
func (w *Window) ready() error {
	if w == nil {
		return Invalid("the window is nil")
	}
	if w.comm.core.freed.Load() {
		return Invalid("the window has been freed")
	}
	return w.comm.ready()
}

// Free completes this rank's operations, and waits for nobody's call. The program's own buffer is then
// closed to the others; memory that the window allocated stays open until all have freed it.
func (w *Window) Free() error {
	if w == nil {
		return nil
	}
	core := w.comm.core
	e := core.engine
	live, err := core.free()
	if !live {
		return w.comm.fail(Invalid("the window has been freed already"))
	}
	if e.lock() != nil {
		return nil // it has gone with the engine
	}
	defer e.unlock()
	if err = cmp.Or(w.drain(), err); e.halt != nil {
		return nil
	}
	if w.allocated && (e.inUse(w.local) || e.inUse(w.mapping)) {
		return w.comm.fail(Invalid("an unfinished operation is using the window's memory")) // which stays, then
	}
	if w.allocated {
		e.tell(e.peer(core.members.peers[0]), header{word: uint32(kindRetired), context: core.context})
	} else {
		w.doChore()
	}
	for rank := range w.targets {
		if w.targets[rank].held.Load() != unlocked {
			return w.comm.fail(Invalid("the window was freed with rank %d still locked", rank))
		}
	}
	return w.comm.Fail(err)
}

// retire counts a rank's Free. It runs on rank 0.
func (w *Window) retire() {
	core := w.comm.core
	if w.retired++; w.retired == len(w.targets) {
		for _, p := range core.members.peers {
			core.engine.tell(core.engine.peer(p), header{word: uint32(kindReleased), context: core.context})
		}
	}
}

// doChore closes the window's memory to the others.
func (w *Window) doChore() {
	core := w.comm.core
	e := core.engine
	delete(e.windows, core.context)
	for w.claimers.Len() > 0 {
		c := w.claimers.Pop()
		e.answer(c.peer, c.ticket, nil, false)
	}
	for i, key := range w.keys {
		e.Carriers[i].Deregister(key)
	}
	if w.mapping != nil {
		if block, _ := e.shared.Unmap(w.mapping); w.keeper {
			e.shared.Discard(block)
		}
	}
}
