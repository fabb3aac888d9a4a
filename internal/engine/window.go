package engine

import (
	"slices"
	"sync/atomic"

	"github.com/weftmpi/weft/internal/datatype"
	"github.com/weftmpi/weft/internal/fifo"
	"github.com/weftmpi/weft/transport"
	"github.com/weftmpi/weft/transport/ships"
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

// maxCarriers bounds the transports of one job.
const maxCarriers = 8

// windowCard is what a rank tells the others about its part.
type windowCard struct {
	bytes int
	keys  [maxCarriers]transport.Key
}

// Packing says how the parts of an allocated window lie in a host's shared memory.
type Packing int

const (
	// Aligned starts each part on a cache line of its own.
	Aligned Packing = 64
	// Contiguous leaves no gaps.
	Contiguous Packing = 1
)

// NewWindow opens buf to the other ranks. Offsets count elements of type t.
func (c *Comm) NewWindow(buf []byte, t *datatype.Type) (*Window, error) {
	return c.makeWindow(t, func(w *Window, exchange exchanger) error {
		w.local = buf
		return w.publish(exchange)
	})
}

// AllocWindow is NewWindow on count zeroed elements, which ranks on the same host can load and store.
func (c *Comm) AllocWindow(count int, t *datatype.Type, packing Packing) (*Window, error) {
	if err := checkAllocation(count, t); err != nil {
		return nil, c.fail(err)
	}
	return c.makeWindow(t, func(w *Window, exchange exchanger) error {
		w.allocated = true
		if c.engine.shared == nil {
			w.local = make([]byte, count*t.Size)
		} else if err := w.share(count*t.Size, packing, exchange); err != nil {
			return err
		}
		return w.publish(exchange)
	})
}

// exchanger is an allgather in place.
type exchanger func(own, all []byte) error

func (c *Comm) makeWindow(t *datatype.Type, fill func(*Window, exchanger) error) (*Window, error) {
	if t.Size == 0 {
		return nil, c.fail(Invalid("a window's elements cannot be empty"))
	}
	g, err := c.Begin(NewCall(NewWindow, 0), uint64(t.Size), t)
	if err != nil {
		return nil, err
	}
	w := &Window{comm: c.derive(c.core.members, "a window"), typ: t, targets: make([]target, c.Size())}
	if err := c.End(fill(w, g.Allgather)); err != nil {
		return nil, err
	}
	return w, nil
}

// share puts the parts of each host's ranks in one block, which the first of them allocates.
func (w *Window) share(bytes int, packing Packing, exchange exchanger) error {
	core := w.comm.core
	e, peers, rank := core.engine, core.members.peers, core.rank()
	sizes, starts := make([]int, len(peers)), make([]int, len(peers))
	sizes[rank] = bytes
	if err := exchange(datatype.BytesOf(&sizes[rank]), datatype.Bytes(sizes)); err != nil {
		return err
	}
	total := len(peers) * guardBytes
	for i, p := range peers {
		if e.nearby(p) {
			starts[i] = total
			total += (sizes[i] + int(packing) - 1) &^ (int(packing) - 1)
		}
	}
	keeper, blocks := slices.IndexFunc(peers, e.nearby), make([]ships.Block, len(peers))
	var err error
	if w.keeper = keeper == rank; w.keeper {
		blocks[rank], err = e.shared.Allocate(total)
	}
	if err := exchange(datatype.BytesOf(&blocks[rank]), datatype.Bytes(blocks)); err != nil {
		return err
	}
	if err == nil && blocks[keeper].Size == 0 {
		err = Invalid("rank %d could not allocate %d bytes of shared memory", keeper, total)
	}
	if err == nil {
		w.mapping, err = e.mapBlock(blocks[keeper])
	}
	if err != nil {
		return err
	}
	for i, p := range peers {
		if e.nearby(p) {
			w.targets[i].memory = w.mapping[starts[i]:][:sizes[i]:sizes[i]]
		}
		if core.members.sharesMemory {
			w.targets[i].guard = &datatype.Slice[guard](w.mapping)[i]
		}
	}
	w.local = w.targets[rank].memory
	return nil
}

// publish registers the local part and learns of the others.
func (w *Window) publish(exchange exchanger) error {
	core := w.comm.core
	e, cards := core.engine, make([]windowCard, len(w.targets))
	if err := e.lock(); err != nil {
		return err
	}
	for _, c := range e.Carriers {
		w.keys = append(w.keys, c.Register(w.local, transport.Read|transport.Write))
	}
	e.windows[core.context] = w
	e.unlock()
	own := &cards[core.rank()]
	own.bytes = len(w.local)
	copy(own.keys[:], w.keys)
	if err := exchange(datatype.BytesOf(own), datatype.Bytes(cards)); err != nil {
		return err
	}
	for i, p := range core.members.peers {
		t := &w.targets[i]
		t.window, t.peer, t.count, t.key = w, p, cards[i].bytes/w.typ.Size, cards[i].keys[e.routes[p]]
	}
	if w.targets[core.rank()].memory = w.local; w.local == nil {
		w.targets[core.rank()].memory = []byte{}
	}
	return nil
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

// Free waits for nobody. The program's own buffer is closed to the others at once; memory that the
// window allocated stays open until all have freed it.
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
	if w.allocated && e.inUse(w.local) {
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

// serveWindow handles a request to this rank as a target.
func (e *Engine) serveWindow(p *peer, h *header, data []byte) {
	w := e.windows[h.context]
	switch k := h.kind(); {
	case w == nil:
		if h.ticket != 0 {
			e.answer(p, h.ticket, nil, false)
		}
	case k == kindLock:
		w.claimers.Push(claimer{p, h.ticket, LockMode(h.tag)})
		w.grant()
	case k == kindUnlock:
		w.holders = w.holders.without()
		w.grant()
	case k == kindAtomic:
		old, ok := w.serveAtomic(h, data)
		e.answer(p, h.ticket, old, ok)
	case k == kindGather || k == kindScatter:
		read, ok := w.serveExtents(data, k == kindScatter)
		e.answer(p, h.ticket, read, ok)
	case k == kindRetired:
		w.retire()
	case k == kindReleased:
		e.chores = append(e.chores, w)
	}
}

func (e *Engine) answer(p *peer, t ticket, data []byte, ok bool) {
	h := reply(kindAnswer, t)
	if !ok {
		h.tag, data = 1, nil
	}
	e.enqueue(p, outgoing{header: h, data: data})
}

func (e *Engine) hearAnswer(p *peer, h *header, data []byte) {
	o := e.redeem(ticket(h.context))
	if o == nil || o.peer != p || o.role != accessing {
		return
	}
	var err error
	if copy(o.buf, data); h.tag != 0 {
		err = transport.ErrAccess
	}
	e.complete(o, refusal(o, err))
}
