package binding

import (
	"cmp"
	"fmt"
	"runtime"
)

// errhandler is an MPI_Errhandler.
type errhandler struct {
	holders
	handle   handle
	kind     objectKind
	function address // zero for the predefined
}

var errhandlers = table[errhandler]{kind: "error handler", class: MPI_ERR_ERRHANDLER}

func init() {
	for _, h := range []handle{MPI_ERRORS_ARE_FATAL, MPI_ERRORS_ABORT, MPI_ERRORS_RETURN} {
		errhandlers.put(h, &errhandler{handle: h})
	}
}

func createErrhandler(kind objectKind, function address, result *handle) {
	if function == 0 {
		fail(MPI_ERR_ARG, "the function is null")
	}
	h := &errhandler{kind: kind, function: function}
	h.handle = errhandlers.add(h)
	*result = h.handle
}

func (h *errhandler) release() {
	if h != nil && h.letGo() {
		errhandlers.remove(h.handle)
	}
}

func errhandlerFree(h *handle) {
	errhandlers.get(*h).release()
	*h = MPI_ERRHANDLER_NULL
}

func (o *object) errhandler() *errhandler {
	if o != nil {
		if h := o.handler.Load(); h != nil {
			return h
		}
	}
	return errhandlers.find(MPI_ERRORS_ARE_FATAL)
}

func (o *object) setErrhandler(h *errhandler) {
	if h.function != 0 && h.kind != o.kind {
		fail(MPI_ERR_ERRHANDLER, "the error handler is for another kind of object")
	}
	h.hold()
	o.handler.Swap(h).release()
}

func (o *object) getErrhandler(result *handle) {
	h := o.errhandler()
	h.hold()
	*result = h.handle
}

// report calls an object's error handler. An error without an object goes to MPI_COMM_SELF or, for the
// sake of programs from before MPI 4.0, to MPI_COMM_WORLD if MPI_COMM_SELF has never been given a handler.
func (o *object) report(code int, detail string) {
	if o == nil {
		if o = commOwner(MPI_COMM_SELF); o == nil || o.handler.Load() == nil {
			o = commOwner(MPI_COMM_WORLD)
		}
	}
	switch h := o.errhandler(); {
	case h.function != 0:
		arguments := &struct {
			object handle
			code   int32
		}{o.handle, int32(code)}
		callC(h.function, uintptr(addressOf(&arguments.object)), uintptr(addressOf(&arguments.code)))
		runtime.KeepAlive(arguments)
	case h.handle != MPI_ERRORS_RETURN:
		class, _ := codes.class(code)
		abortJob(class, fmt.Sprintf("%s (%s)", detail, cmp.Or(errorClasses[class].name, fmt.Sprint("error class ", class))))
	}
}

func (o *object) callErrhandler(code int) {
	o.report(code, "the program has raised error code "+fmt.Sprint(code))
}
