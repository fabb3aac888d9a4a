package binding

import (
	"errors"
	"fmt"
	"os"
	"runtime"
	"strconv"
	"sync/atomic"

	"github.com/weftmpi/weft/internal/control"
	"github.com/weftmpi/weft/internal/engine"
	"github.com/weftmpi/weft/mpi"
)

var process struct {
	initialised, finalized atomic.Bool
	threadLevel            int
	mainThread             uintptr
}

func needRunning() {
	switch {
	case process.finalized.Load():
		fail(MPI_ERR_OTHER, "MPI_Finalize has been called")
	case !process.initialised.Load():
		fail(MPI_ERR_OTHER, "MPI_Init has not been called")
	}
}

func world() *comm { return comms.get(MPI_COMM_WORLD) }

func initialise(level int) {
	if process.initialised.Load() {
		fail(MPI_ERR_OTHER, "MPI_Init has been called already")
	}
	C.Prepare()
	started, err := mpi.Init()
	must(err)
	all := (*engine.Comm)(started.Recoverable())
	comms.put(MPI_COMM_WORLD, &comm{Comm: all, object: object{handle: MPI_COMM_WORLD, name: "MPI_COMM_WORLD"}})
	comms.put(MPI_COMM_SELF, &comm{Comm: all.Self(), object: object{handle: MPI_COMM_SELF, name: "MPI_COMM_SELF"}})
	infos.get(MPI_INFO_ENV).set("maxprocs", strconv.Itoa(all.Size()))
	process.threadLevel, process.mainThread = level, C.Thread()
	process.initialised.Store(true)
}

func initThread(wanted int, provided integers) {
	initialise(min(max(wanted, MPI_THREAD_SINGLE), MPI_THREAD_MULTIPLE))
	queryThread(provided)
}

func queryThread(provided integers) {
	needRunning()
	provided.set(process.threadLevel)
}

func isThreadMain(flag integers) {
	needRunning()
	flag.setFlag(C.Thread() == process.mainThread)
}

func initialized(flag integers) { flag.setFlag(process.initialised.Load()) }

func finalized(flag integers) { flag.setFlag(process.finalized.Load()) }

func finalize() {
	all := world()
	comms.get(MPI_COMM_SELF).deleteAttributes()
	all.deleteAttributes()
	processPool.abandon()
	all.pool.abandon()
	err := mpi.Finalize()
	process.finalized.Store(true)
	// Other libraries overlook requests and messages that are left over, and working programs rely on that.
	if errors.Is(err, engine.ErrInvalid) && !errors.Is(err, engine.ErrMismatch) {
		fmt.Fprintf(os.Stderr, "weft: warning: MPI_Finalize on rank %d: %s\n", all.Rank(), explain(err))
	} else {
		must(err)
	}
	comms.put(MPI_COMM_WORLD, nil)
	comms.put(MPI_COMM_SELF, nil)
}

func abort(code int) { abortJob(code, "") }

func abortJob(code int, reason string) {
	C.Flush()
	if c := comms.find(MPI_COMM_WORLD); c != nil && !process.finalized.Load() {
		c.Abort(code, reason)
	}
	if reason != "" {
		fmt.Fprintln(os.Stderr, "weft:", reason)
	}
	os.Exit(control.ExitStatus(code))
}

func getVersion(major, minor integers) {
	major.set(MPI_VERSION)
	minor.set(MPI_SUBVERSION)
}

func abiGetVersion(major, minor integers) {
	major.set(MPI_ABI_VERSION)
	minor.set(MPI_ABI_SUBVERSION)
}

func abiGetInfo(result *handle) {
	*result = infos.add(&info{entries: []entry{{"mpi_aint_size", "8"}, {"mpi_count_size", "8"}, {"mpi_offset_size", "8"}}})
}

func getLibraryVersion(version address, length integers) {
	length.set(putText(version, MPI_MAX_LIBRARY_VERSION_STRING,
		fmt.Sprintf("Weft, MPI %d.%d standard ABI, %s", MPI_VERSION, MPI_SUBVERSION, runtime.Version())))
}

func getProcessorName(name address, length integers) {
	host, err := os.Hostname()
	must(err)
	length.set(putText(name, MPI_MAX_PROCESSOR_NAME, host))
}
