package binding

import (
	"slices"

	"github.com/weftmpi/weft/internal/datatype"
	"github.com/weftmpi/weft/internal/engine"
	"github.com/weftmpi/weft/mpi"
)

// window is an MPI_Win. To the engine it is a window of bytes.
type window struct {
	*engine.Window
	object
	parts []windowPart // by rank

	// The predefined attributes, to which the program gets pointers.
	base                address
	size                int
	unit, flavor, model int32
}

type windowPart struct{ size, unit int }

var windows = table[window]{kind: "window", class: MPI_ERR_WIN}

// newWindow has open make the engine's window, once the arguments have proved valid.
func (c *comm) newWindow(flavor int32, size, unit int, result *handle, open func() (*engine.Window, error)) *window {
	if size < 0 {
		fail(MPI_ERR_SIZE, "size %d is negative", size)
	}
	if unit < 1 {
		fail(MPI_ERR_DISP, "the displacement unit is %d, which is not positive", unit)
	}
	w := &window{object: object{kind: ofWindow}, size: size, unit: int32(unit), flavor: flavor, model: MPI_WIN_UNIFIED}
	var err error
	w.parts, err = mpi.AllgatherValue((*mpi.Comm)(c.Comm), windowPart{size, unit})
	must(err)
	w.Window, err = open()
	mustAs(MPI_ERR_NO_MEM, err)
	w.handle = windows.add(w)
	*result = w.handle
	return w
}

func (c *comm) winCreate(base address, size, unit int, _ *info, result *handle) {
	c.newWindow(MPI_WIN_FLAVOR_CREATE, size, unit, result, func() (*engine.Window, error) {
		return c.NewWindow(slice[byte](base, size), datatype.Raw)
	}).base = base
}

func (c *comm) winAllocate(flavor int32, size, unit int, hints *info, base address, result *handle) {
	to, packing := required[address](base), engine.Aligned
	if flavor == MPI_WIN_FLAVOR_SHARED {
		for rank := range c.Size() {
			if !c.SharesMemory(rank) {
				fail(MPI_ERR_RMA_SHARED, "rank %d shares no memory with rank %d; split by MPI_COMM_TYPE_SHARED first", c.Rank(), rank)
			}
		}
		if hints.value("alloc_shared_noncontig") != "true" {
			packing = engine.Contiguous
		}
	}
	w := c.newWindow(flavor, size, unit, result, func() (*engine.Window, error) { return c.AllocWindow(size, datatype.Raw, packing) })
	w.base = w.memory(c.Rank())
	*to = w.base
}

// memory returns the address of a rank's part, or null if it is empty or out of reach.
func (w *window) memory(rank int) address {
	if m := w.Memory(rank); len(m) > 0 {
		return startOf(m)
	}
	return 0
}

func (w *window) sharedQuery(rank int, size, unit integers, base address) {
	if rank == MPI_PROC_NULL {
		rank = max(0, slices.IndexFunc(w.parts, func(p windowPart) bool { return p.size > 0 }))
	}
	size.set(len(w.Memory(w.target(rank))))
	unit.set(w.parts[rank].unit)
	*required[address](base) = w.memory(rank)
}

func winFree(h *handle) {
	w := windows.get(*h)
	w.deleteAttributes()
	// No rank may free its memory while another can still reach for it.
	err := w.FlushAll()
	if err == nil {
		err = w.Comm().Barrier()
	}
	if err == nil {
		err = w.Free()
	}
	if err != nil {
		f := translate(err, MPI_ERR_RMA_SYNC)
		f.owner = &w.object
		panic(f)
	}
	w.handler.Load().release()
	windows.remove(*h)
	*h = MPI_WIN_NULL
}

func (w *window) getGroup(result *handle) { *result = newGroup((*mpi.Comm)(w.Comm()).Group()) }

func (w *window) getAttr(number int, result address, flag integers) {
	var value address
	switch number {
	case MPI_WIN_BASE:
		value = w.base
	case MPI_WIN_SIZE:
		value = addressOf(&w.size)
	case MPI_WIN_DISP_UNIT:
		value = addressOf(&w.unit)
	case MPI_WIN_CREATE_FLAVOR:
		value = addressOf(&w.flavor)
	case MPI_WIN_MODEL:
		value = addressOf(&w.model)
	default:
		w.object.getAttr(number, result, flag)
		return
	}
	*required[address](result) = value
	flag.setFlag(true)
}

func (w *window) target(rank int) int {
	if rank == MPI_PROC_NULL {
		return engine.ProcNull
	}
	if uint(rank) >= uint(len(w.parts)) {
		fail(MPI_ERR_RANK, "rank %d is not one of the window's %d", rank, len(w.parts))
	}
	return rank
}

// inEpoch is must for a call whose arguments are valid, so that the engine can object only to its timing.
func inEpoch(err error) { mustAs(MPI_ERR_RMA_SYNC, err) }

// checkAssertion is all that is done with one, since the engine needs no promises.
func checkAssertion(assertion, allowed int) {
	if assertion&^allowed != 0 {
		fail(MPI_ERR_ASSERT, "%d is no assertion for this call", assertion)
	}
}

func (w *window) fence(assertion int) {
	checkAssertion(assertion, MPI_MODE_NOCHECK|MPI_MODE_NOSTORE|MPI_MODE_NOPUT|MPI_MODE_NOPRECEDE|MPI_MODE_NOSUCCEED)
	inEpoch(w.Fence())
}

func (w *window) lock(kind, rank, assertion int) {
	checkAssertion(assertion, MPI_MODE_NOCHECK)
	switch kind {
	case MPI_LOCK_SHARED:
		inEpoch(w.Lock(w.target(rank), engine.Shared))
	case MPI_LOCK_EXCLUSIVE:
		inEpoch(w.Lock(w.target(rank), engine.Exclusive))
	default:
		fail(MPI_ERR_LOCKTYPE, "%d is neither MPI_LOCK_SHARED nor MPI_LOCK_EXCLUSIVE", kind)
	}
}

func (w *window) lockAll(assertion int) {
	checkAssertion(assertion, MPI_MODE_NOCHECK)
	inEpoch(w.LockAll())
}

func (w *window) unlock(rank int) { inEpoch(w.Unlock(w.target(rank))) }
func (w *window) unlockAll()      { inEpoch(w.UnlockAll()) }
func (w *window) flush(rank int)  { inEpoch(w.Flush(w.target(rank))) }
func (w *window) flushAll()       { inEpoch(w.FlushAll()) }
func (w *window) sync()           { inEpoch(w.Sync()) }
