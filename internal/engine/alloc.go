package engine

import (
	"slices"

	"github.com/weftmpi/weft/internal/datatype"
	"github.com/weftmpi/weft/transport/ships"
)

func checkAllocation(count int, t *datatype.Type) error {
	if t.Err != nil {
		return Invalid("%v", t.Err)
	}
	if count < 0 || count > machineMemory()/max(t.Size, 1) {
		return Invalid("cannot allocate %d elements of %d bytes on a machine with %d MiB", count, t.Size, machineMemory()>>20)
	}
	return nil
}

// Alloc returns count zeroed elements, which ranks on the same host can reach with one plain copy.
func (c *Comm) Alloc(count int, t *datatype.Type) ([]byte, error) {
	err := c.ready()
	if err == nil {
		err = checkAllocation(count, t)
	}
	if err != nil || count*t.Size == 0 {
		return nil, c.Fail(err)
	}
	e := c.engine
	if e.shared == nil {
		return make([]byte, count*t.Size), nil
	}
	block, err := e.shared.Allocate(count * t.Size)
	if err != nil {
		return nil, c.fail(err)
	}
	memory, err := e.mapBlock(block)
	return memory, c.Fail(err)
}

// mapBlock takes the lock.
func (e *Engine) mapBlock(b ships.Block) ([]byte, error) {
	if err := e.lock(); err != nil {
		return nil, err
	}
	defer e.unlock()
	return e.shared.Map(b)
}

func (e *Engine) inUse(memory []byte) bool {
	return slices.ContainsFunc(e.ops.all, func(o *op) bool {
		overlaps := func(buf []byte) bool { return datatype.Overlap(buf, memory) }
		return o.state != done &&
			(overlaps(o.buf) || o.scattered && overlaps(o.cursor.Buffer()) || o.task != nil && slices.ContainsFunc(o.task.uses[:], overlaps))
	})
}

// Release gives back what Alloc returned.
func (c *Comm) Release(buf []byte) error {
	if c == nil {
		return c.fail(c.ready())
	}
	e := c.engine
	if cap(buf) == 0 || e.shared == nil || e.lock() != nil {
		return nil
	}
	defer e.unlock()
	buf = buf[:cap(buf)]
	if e.inUse(buf) {
		return c.fail(Invalid("an unfinished operation is using the buffer"))
	}
	for _, w := range e.windows {
		if datatype.Overlap(w.local, buf) || datatype.Overlap(w.mapping, buf) {
			return c.fail(Invalid("the buffer is in a window"))
		}
	}
	block, found := e.shared.Unmap(buf)
	if !found {
		return c.fail(Invalid("the buffer is not from Alloc, or has been freed already"))
	}
	e.shared.Discard(block)
	return nil
}
