package binding

import (
	"cmp"
	"errors"
	"fmt"
	"runtime"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/weftmpi/weft/internal/engine"
)

// failure is an error on its way to an error handler.
type failure struct {
	code   int
	detail string
	owner  *object // overrides the function's
	quiet  bool    // no handler is to be called
}

func fail(class int, format string, args ...any) {
	panic(&failure{code: class, detail: fmt.Sprintf(format, args...)})
}

// must fails with an error of the engine's, if there is one.
func must(err error) { mustAs(MPI_ERR_OTHER, err) }

// mustAs is must with a class for what the engine calls invalid.
func mustAs(invalid int, err error) {
	if err != nil {
		panic(translate(err, invalid))
	}
}

func translate(err error, invalid int) *failure {
	f := &failure{code: invalid, detail: explain(err)}
	switch {
	case errors.Is(err, engine.ErrTruncated):
		f.code = MPI_ERR_TRUNCATE
	case errors.Is(err, engine.ErrMismatch):
		f.code = MPI_ERR_NOT_SAME
	case errors.Is(err, engine.ErrPeerLost):
		f.code = MPI_ERR_PROC_ABORTED
	}
	return f
}

// explain drops the Go call and source line with which the engine begins an error.
func explain(err error) string {
	if cause := errors.Unwrap(err); cause != nil && strings.HasPrefix(err.Error(), "mpi.") {
		err = cause
	}
	return err.Error()
}

const unsupportedText = "Weft does not support this function"

func unsupported(*Arguments) { fail(MPI_ERR_UNSUPPORTED_OPERATION, unsupportedText) }

// unsupportedTool serves the tool interface, whose errors the standard keeps from the handlers.
func unsupportedTool(*Arguments) {
	panic(&failure{code: MPI_ERR_UNSUPPORTED_OPERATION, detail: unsupportedText, quiet: true})
}

// raise hands what a call has thrown to the right handler, and returns the code.
func (f *function) raise(thrown any, a *Arguments) int {
	e, ok := thrown.(*failure)
	if !ok {
		panic(thrown)
	}
	if e.owner == nil && f.owner != nil {
		e.owner = f.owner(handle(a[f.ownerIndex]))
	}
	detail := f.name + ": " + e.detail
	codes.remember(e.code, detail)
	if !e.quiet {
		e.owner.report(e.code, detail)
	}
	return e.code
}

func commOwner(h handle) *object {
	if c := comms.find(h); c != nil {
		return &c.object
	}
	return nil
}

func windowOwner(h handle) *object {
	if w := windows.find(h); w != nil {
		return &w.object
	}
	return nil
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
	lastUsedCode.Store(MPI_ERR_LASTCODE)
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

// errorClass describes a predefined class.
type errorClass struct{ name, meaning string }

// codeBook holds the program's own classes and codes. Weft's codes are the predefined classes, and the
// string of each includes its latest occurrence.
type codeBook struct {
	mu      sync.Mutex
	classes map[int]int
	texts   map[int]string
}

var (
	codes        = codeBook{classes: map[int]int{}, texts: map[int]string{}}
	lastUsedCode atomic.Int32
)

func (b *codeBook) remember(code int, detail string) {
	if class, predefined := errorClasses[code]; predefined {
		b.mu.Lock()
		defer b.mu.Unlock()
		b.texts[code] = class.meaning + "; last in " + detail
	}
}

func (b *codeBook) class(code int) (class int, known bool) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if class, known = b.classes[code]; known {
		return class, true
	}
	_, known = errorClasses[code]
	return code, known || code == MPI_ERR_LASTCODE
}

func classOf(code int) int {
	class, known := codes.class(code)
	if !known {
		fail(MPI_ERR_ARG, "%d is no error code", code)
	}
	return class
}

func getErrorClass(code int, class integers) { class.set(classOf(code)) }

func errorString(code int, s address, length integers) {
	classOf(code)
	codes.mu.Lock()
	defer codes.mu.Unlock()
	length.set(putText(s, MPI_MAX_ERROR_STRING, cmp.Or(codes.texts[code], errorClasses[code].meaning)))
}

func addErrorClass(class integers) { class.set(codes.add(0)) }

func addErrorCode(class int, code integers) {
	if class == MPI_SUCCESS || classOf(class) != class {
		fail(MPI_ERR_ARG, "%d is no error class", class)
	}
	code.set(codes.add(class))
}

// add returns a new code, which is its own class if it is given none.
func (b *codeBook) add(class int) int {
	b.mu.Lock()
	defer b.mu.Unlock()
	code := int(lastUsedCode.Add(1))
	b.classes[code] = cmp.Or(class, code)
	return code
}

// edit changes what is known of one of the program's own codes.
func (b *codeBook) edit(code int, change func()) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if _, own := b.classes[code]; !own {
		fail(MPI_ERR_ARG, "%d is not a code that the program has added", code)
	}
	change()
}

func addErrorString(code int, s string) { codes.edit(code, func() { codes.texts[code] = s }) }

func removeErrorString(code int) { codes.edit(code, func() { delete(codes.texts, code) }) }

func removeErrorCode(code int) {
	codes.edit(code, func() {
		for other, class := range codes.classes {
			if class == code && other != code {
				fail(MPI_ERR_ARG, "error class %d still has code %d", code, other)
			}
		}
		delete(codes.classes, code)
		delete(codes.texts, code)
	})
}
