package diagnose

import (
	"context"
	"encoding/binary"
	"fmt"
	"path/filepath"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"sync"
	"time"
	"unsafe"
)

// A pending AfterFunc has no goroutine, and the runtime lists no timers. What can be known is whether the
// program has a call of one at all: its machine code shows that.

// ownTimers begin the names of functions whose timers run no code of the program, or only for a goroutine
// or a context that a survey sees.
var ownTimers = []string{"context.", "crypto/", "database/sql.", "internal/", "net.", "net/", "os/", "testing.", weft}

// timerCall returns the place of a call of time.AfterFunc or context.AfterFunc, or "" if the program has none.
var timerCall = sync.OnceValue(func() string {
	decode := callDecoders[runtime.GOARCH]
	if decode == nil {
		return "an unknown place"
	}
	afterFunc := reflect.ValueOf(time.AfterFunc)
	targets := []uintptr{afterFunc.Pointer(), reflect.ValueOf(context.AfterFunc).Pointer()}
	start, code := machineCode(afterFunc.UnsafePointer())
	for at := range len(code) - longestCall {
		pc := start + uintptr(at)
		if !slices.Contains(targets, decode(pc, code[at:])) {
			continue
		}
		caller := runtime.FuncForPC(pc)
		if !slices.ContainsFunc(ownTimers, func(prefix string) bool { return strings.HasPrefix(caller.Name(), prefix) }) {
			file, line := caller.FileLine(pc)
			return fmt.Sprintf("%s:%d", filepath.Base(file), line)
		}
	}
	return ""
})

const longestCall = 5

// callDecoders return the target of a direct call at pc, or 0 for any other instruction.
var callDecoders = map[string]func(pc uintptr, code []byte) uintptr{
	"amd64": func(pc uintptr, code []byte) uintptr {
		if code[0] != 0xE8 { // CALL rel32
			return 0
		}
		return pc + longestCall + uintptr(int32(binary.LittleEndian.Uint32(code[1:])))
	},
	"arm64": func(pc uintptr, code []byte) uintptr {
		word := binary.LittleEndian.Uint32(code)
		if pc%4 != 0 || word>>26 != 0b100101 { // BL imm26
			return 0
		}
		return pc + uintptr(int32(word<<6)>>4)
	},
}

// machineCode returns the Go code around a function. Every address that the runtime knows as a function's is
// in the text segment, which is readable and never changes; no step is long enough to leap a gap in the mapping.
func machineCode(function unsafe.Pointer) (start uintptr, code []byte) {
	reach := func(direction int) (offset int) {
		for step := 4096 * direction; step != 0; step /= 2 {
			for runtime.FuncForPC(uintptr(function)+uintptr(offset+step)) != nil {
				offset += step
			}
		}
		return offset
	}
	first, last := reach(-1), reach(1)
	return uintptr(function) + uintptr(first), unsafe.Slice((*byte)(unsafe.Add(function, first)), last-first)
}
