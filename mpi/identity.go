package mpi

import (
	"reflect"
	"runtime"
	"strings"
	"sync/atomic"

	"github.com/weftmpi/weft/internal/engine"
)

// Functions cannot be compared, so a built-in Op is known by the name of its code. One that cannot be told
// from a program's own counts as that, and is taken to agree with any.

type identified struct {
	code uintptr
	op   engine.AtomicOp
}

var recentOps [64]atomic.Pointer[identified]

// identify returns the engine's number for a built-in operation, or NoOp.
func identify[T any](op Op[T]) engine.AtomicOp {
	code := reflect.ValueOf(op).Pointer()
	slot := &recentOps[code>>5%uintptr(len(recentOps))]
	known := slot.Load()
	if known == nil || known.code != code {
		known = &identified{code, opNamed(runtime.FuncForPC(code).Name())}
		slot.Store(known)
	}
	return known.op
}

func opNamed(function string) engine.AtomicOp {
	name, _, _ := strings.Cut(function, "[")
	for op := engine.Sum; op <= engine.Xor; op++ {
		if name == reflect.TypeFor[Comm]().PkgPath()+"."+op.String() {
			return op
		}
	}
	return engine.NoOp
}
