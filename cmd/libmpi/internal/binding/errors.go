package binding

import (
	"errors"
	"fmt"
	"strings"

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

func nonNegative(what string, n int) int {
	if n < 0 {
		fail(MPI_ERR_ARG, "%s is %d, which is negative", what, n)
	}
	return n
}

func counted(n int) int {
	if n < 0 {
		fail(MPI_ERR_COUNT, "count %d is negative", n)
	}
	return n
}
