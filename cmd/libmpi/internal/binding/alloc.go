package binding

import (
	"math/bits"
	"os"
	"strconv"
	"sync"

	"github.com/weftmpi/weft/internal/datatype"
)

const (
	// worthSharing is the size from which memory that the host's other ranks can map repays its system calls.
	worthSharing = 64 << 10
	cacheLine    = 64
)

// allocations holds what MPI_Alloc_mem has returned: the engine's memory, or nil for the C heap's.
var allocations sync.Map

func allocMem(size int, hints *info, result address) {
	if size < 0 {
		fail(MPI_ERR_ARG, "size %d is negative", size)
	}
	alignment, all := cacheLine, world()
	if asked, _ := strconv.Atoi(hints.value("mpi_minimum_memory_alignment")); bits.OnesCount(uint(asked)) == 1 {
		alignment = max(alignment, asked)
	}
	to := required[address](result)
	// The C heap is asked first in any case, since it refuses a size that would end the Go runtime.
	at := address(C.Allocate(max(size, 1), alignment))
	if at == 0 {
		fail(MPI_ERR_NO_MEM, "cannot allocate %d bytes", size)
	}
	var shared []byte
	if size >= worthSharing && alignment <= os.Getpagesize() {
		C.Free(uintptr(at))
		var err error
		shared, err = all.Alloc(size, datatype.Raw)
		mustAs(MPI_ERR_NO_MEM, err)
		at = startOf(shared)
	}
	allocations.Store(at, shared)
	*to = at
}

func freeMem(at address) {
	found, ok := allocations.LoadAndDelete(at)
	switch shared, _ := found.([]byte); {
	case shared != nil:
		mustAs(MPI_ERR_BASE, world().Release(shared))
	case ok:
		C.Free(uintptr(at))
	case at != 0:
		fail(MPI_ERR_BASE, "the address is not from MPI_Alloc_mem, or has been freed already")
	}
}
