package engine

import (
	"slices"

	"github.com/weftmpi/weft/internal/datatype"
	"github.com/weftmpi/weft/transport"
	"github.com/weftmpi/weft/transport/ships"
)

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
